"""Words, put together from letters. A name that was never seen is made of letters that were."""

import math

from PIL import Image, ImageDraw

from campaign.reports.maps.markup import font, measure
from campaign.reports.maps.painter.sprites import SHELF, Sprite, inked

# Letters are kept this many times too wide, so that a word is spaced and squeezed more finely than by whole pixels.
FINE = 4


@SHELF.keeps
def word_sprite(
    text: str, weight: int, size: float, length: int, colour: str, halo: tuple[str, float, float] | None
) -> Sprite:
    """From the start of its baseline. Lengths are in pixels; a halo is a colour, a radius and an opacity."""
    starts, end = [], 0.0
    for letter in text:
        starts.append(round(end))
        end += measure(letter, weight) * size * FINE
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

    image = inked(mask(0), colour)
    if halo:
        image = Image.alpha_composite(inked(mask(radius), halo[0], halo[2]), image)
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
