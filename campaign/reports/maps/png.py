"""The picture that is mailed."""

import math
from dataclasses import replace
from io import BytesIO
from operator import itemgetter

from PIL import Image

from campaign.reports.maps.marks import Page
from campaign.reports.maps.page import extent, page
from campaign.reports.maps.painter import paint
from rules.kernel.scene import Scene, Token

MOST_BYTES = 250_000
MOST_PIXELS = 2_000_000
COLOURS = 160
QUICK, THOROUGH = 2, 6  # zlib's levels
SHARPNESS = 2  # dots to the CSS pixel, as on a phone
LEGIBLE = 1  # the least sharpness at which lettering can be read


def as_png(scene: Scene) -> bytes:
    """The scene's focus, as sharp as the size allowed for it permits."""
    box = scene.focus or extent(scene)
    drawn, detailed = page(scene, box), True
    zoom = min(SHARPNESS, math.sqrt(MOST_PIXELS / (drawn.width * drawn.height)))
    while True:
        if zoom < LEGIBLE and detailed:
            drawn, detailed = page(_overview(scene), box), False
        png = _compressed(_with_palette(_render(drawn, max(1, round(drawn.width * zoom)))))
        if len(png) < MOST_BYTES:
            return png
        zoom *= 0.95 * (MOST_BYTES / len(png)) ** 0.85


def _overview(scene: Scene) -> Scene:
    """Only the ground, the borders and a large emblem for each side: at this size the rest would be a blur."""
    areas = tuple(
        replace(area, ground=replace(area.ground, motifs=()), cover=None, label="", seen="") for area in scene.areas
    )
    emblems = []
    for side in scene.sides:
        if side.initials and (lands := [area for area in areas if area.owner == side.id]):
            emblems.append(
                Token("", side.emblem, lands[len(lands) // 2].centre, owner=side.id, label=side.initials, size=4)
            )
    return replace(scene, areas=areas, tokens=tuple(emblems), captions=())


def _render(drawn: Page, width: int) -> Image.Image:
    return paint(drawn, width)


def _with_palette(image: Image.Image) -> Image.Image:
    """The commonest colours are the art's flat ones, so they are kept, and soft edges borrow from them.

    Pillow's own quantisers average colours, which turns a small banner's colour into its neighbour's.
    """
    sample = image.resize((image.width // 3 + 1, image.height // 3 + 1), Image.Resampling.NEAREST)
    counts = sample.getcolors(sample.width * sample.height) or []
    kept: dict[tuple[int, ...], tuple[int, ...]] = {}
    for _count, colour in sorted(counts, key=itemgetter(0), reverse=True):
        assert isinstance(colour, tuple)
        kept.setdefault((colour[0] // 10, colour[1] // 10, colour[2] // 10), colour)
        if len(kept) == COLOURS:
            break
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for colour in kept.values() for channel in colour])
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def _compressed(image: Image.Image) -> bytes:
    """Quickly, unless only a harder effort can bring it under the limit."""
    for level in QUICK, THOROUGH:
        file = BytesIO()
        image.save(file, "PNG", compress_level=level)
        if not MOST_BYTES <= file.tell() < 1.2 * MOST_BYTES:
            break
    return file.getvalue()
