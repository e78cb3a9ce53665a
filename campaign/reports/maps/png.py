"""The picture that is mailed."""

import math
from dataclasses import replace
from io import BytesIO
from itertools import chain
from operator import itemgetter

from PIL import Image, ImageColor

from campaign.reports.maps.page import extent, page
from campaign.reports.maps.painter import paint
from rules.kernel.scene import Colour, Scene, Token

MOST_BYTES = 250_000
MOST_PIXELS = 2_000_000
COLOURS = 160
SAMPLED = 4.3  # pixels apart; a whole number could fall in step with the hatching
QUICK, THOROUGH = 2, 6  # zlib's levels
SQUEEZED = 0.86  # the share of a quick file that the thorough level leaves, in thrice the time
SHARPNESS = 2  # dots to the CSS pixel, as on a phone
ZOOM_STEP = 2 ** (-1 / 16)  # maps that must shrink come in few sizes, and so share their sprites
LEGIBLE = 1  # the least sharpness at which lettering can be read


def as_png(scene: Scene) -> bytes:
    """The scene's focus, as sharp as the size allowed for it permits."""
    box = scene.focus if scene.focus and not scene.is_mailed_whole else extent(scene)
    drawn, detailed = page(scene, box), True
    zoom = min(SHARPNESS, math.sqrt(MOST_PIXELS / (drawn.width * drawn.height)))
    banners = list(dict.fromkeys(side.colour for side in scene.sides))[: COLOURS // 5]
    while True:
        zoom = SHARPNESS * ZOOM_STEP ** math.ceil(math.log(zoom / SHARPNESS, ZOOM_STEP))
        if zoom < LEGIBLE and detailed:
            drawn, detailed = page(_overview(scene), box), False
        image = _with_palette(paint(drawn, max(1, round(drawn.width * zoom))), banners)
        png = _compressed(image, QUICK)
        if len(png) * SQUEEZED < MOST_BYTES <= len(png):
            png = _compressed(image, THOROUGH)
        if len(png) < MOST_BYTES:
            return png
        zoom *= min(0.99, (MOST_BYTES / (len(png) * SQUEEZED)) ** 0.8)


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


def _with_palette(image: Image.Image, banners: list[Colour]) -> Image.Image:
    """The commonest colours are the art's flat ones, so they are kept, and soft edges borrow from them.

    Pillow's own quantisers average colours, which turns a small banner's colour into its neighbour's.
    Only a sample is counted, which could miss a lone banner, so the sides' colours are always kept.
    """
    sample = image.resize([math.ceil(length / SAMPLED) for length in image.size], Image.Resampling.NEAREST)
    counts = sample.getcolors(sample.width * sample.height) or []
    kept: dict[tuple[int, ...], tuple[int, ...]] = {}
    commonest = map(itemgetter(1), sorted(counts, key=itemgetter(0), reverse=True))
    for colour in chain(map(ImageColor.getrgb, banners), commonest):
        assert isinstance(colour, tuple)
        kept.setdefault((colour[0] // 10, colour[1] // 10, colour[2] // 10), colour)
        if len(kept) == COLOURS:
            break
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for colour in kept.values() for channel in colour])
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def _compressed(image: Image.Image, level: int) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=level)
    return file.getvalue()
