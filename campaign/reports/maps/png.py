"""The picture that is mailed."""

import math
from dataclasses import replace
from io import BytesIO

import resvg_py
from PIL import Image

from campaign.reports.maps.markup import FONT_FILES
from campaign.reports.maps.page import extent, page
from rules.kernel.scene import Scene, Token

MOST_BYTES = 250_000
MOST_PIXELS = 2_000_000
COLOURS = 160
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
        png = _with_palette(_render(drawn.svg, max(1, round(drawn.width * zoom))))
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


def _render(svg: str, width: int) -> Image.Image:
    # With the packaged font alone, every machine draws the same picture.
    png = resvg_py.svg_to_bytes(
        svg_string=svg, width=width, skip_system_fonts=True, font_files=list(FONT_FILES.values())
    )
    return Image.open(BytesIO(png)).convert("RGB")


def _with_palette(image: Image.Image) -> bytes:
    """The commonest colours are the art's flat ones, so they are kept, and soft edges borrow from them.

    Pillow's own quantisers average colours, which turns a small banner's colour into its neighbour's.
    """
    counts = image.getcolors(image.width * image.height) or []
    kept: dict[tuple[int, ...], tuple[int, ...]] = {}
    for _count, colour in sorted(counts, reverse=True):
        assert isinstance(colour, tuple)
        kept.setdefault(tuple(channel // 10 for channel in colour), colour)
        if len(kept) == COLOURS:
            break
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for colour in kept.values() for channel in colour])
    file = BytesIO()
    image.quantize(palette=palette, dither=Image.Dither.NONE).save(file, "PNG")
    return file.getvalue()
