"""Words, put together from letters. A name that was never seen is made of letters that were."""

import math
from functools import lru_cache
from io import BytesIO
from itertools import pairwise

import resvg_py
from PIL import Image, ImageChops, ImageDraw

from campaign.reports.maps.markup import FONT_FAMILY, FONT_FILES, element, font, measure, words
from campaign.reports.maps.painter.sprites import SHELF, Sprite
from campaign.reports.maps.svg import root

# Letters are kept this many times too wide, so that a word is spaced and squeezed more finely than by whole pixels.
FINE = 4
OVERHANGING = "FPTVWYΓΤΥГТУ"  # after other letters, kerning is too slight to see


@SHELF.keeps
def word_sprite(
    text: str, weight: int, size: float, length: int, colour: str, halo: tuple[str, float, float] | None
) -> Sprite:
    """From the start of its baseline. Lengths are in pixels; a halo is a colour, a radius and an opacity."""
    starts, end = [], 0.0
    for letter, following in pairwise(text + " "):
        starts.append(round(end))
        kerning = _kerning(letter, following, weight) if letter in OVERHANGING and following.isalpha() else 0
        end += (measure(letter, weight) + kerning) * size * FINE
    stretch = max(end, 1) / length
    radius = halo[1] if halo else 0
    side, above, below = (math.ceil(share * size + radius) + 1 for share in (0.1, 1, 0.3))
    margin, height = math.ceil(side * stretch), above + below

    def mask(radius: float) -> Image.Image:
        wide = Image.new("L", (math.ceil(end) + 2 * margin + 1, height))
        draw = ImageDraw.Draw(wide)
        for letter, start in zip(text, starts, strict=True):
            image, left, top = _letter(letter, weight, size, radius)
            draw.bitmap((margin + start + left, above + top), image, 255)
        span = margin - side * stretch, 0, margin + (length + side) * stretch, height
        return wide.resize((length + 2 * side, height), Image.Resampling.BOX, span)

    image = _inked(mask(0), colour)
    if halo:
        image = Image.alpha_composite(_inked(mask(radius), halo[0], halo[2]), image)
    box = image.getbbox() or (0, 0, 1, 1)
    return Sprite(image.crop(box), box[0] - side, box[1] - above)


@SHELF.keeps
def _letter(letter: str, weight: int, size: float, radius: float) -> Sprite:
    face, stroke = font(weight, size * FINE), radius * FINE
    left, top, right, bottom = map(round, face.getbbox(letter, anchor="ls", stroke_width=stroke))
    left, top, rows = left - 1, top // FINE - 1, (bottom - top) // FINE + 3
    image = Image.new("L", (right - left + 1, rows * FINE))
    ImageDraw.Draw(image).text((-left, -top * FINE), letter, 255, face, "ls", stroke_width=stroke)
    return Sprite(image.reduce((1, FINE)), left, top)


def _kerning(letter: str, following: str, weight: int) -> float:
    """At size 1. Pillow reads this font's kerning only with a library that not every machine has, so resvg is asked."""
    return _end(letter + following, weight) - _end(following, weight) - measure(letter, weight)


@lru_cache(maxsize=4096)
def _end(text: str, weight: int) -> float:
    """An SVG of no stated size ends where its drawing does."""
    set_in_type = element("text", words(text), x=100, y=-100, font_size=250, font_weight=weight)
    svg = root(element("path", d="M0 0H1V1Z"), set_in_type, font_family=FONT_FAMILY)
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=[FONT_FILES[weight]])
    return Image.open(BytesIO(png)).width / 250


def _inked(mask: Image.Image, colour: str, opacity: float = 1) -> Image.Image:
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask if opacity == 1 else ImageChops.multiply(mask, Image.new("L", mask.size, round(255 * opacity))))
    return image
