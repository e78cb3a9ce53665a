"""Lines with smooth edges, which Pillow does not draw: each short stretch is drawn larger, and reduced."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise

from PIL import Image, ImageDraw

from campaign.reports.maps.painter.sprites import SHELF, Sprite, inked, paste
from rules.kernel.scene import Point

FINE = 3
STRETCH = 44 * FINE  # the longer, the more blank pixels there are in its box
STRAIGHT = 80 * FINE  # the longest stretch that is one straight piece

Dot = tuple[int, int]


def stroke(picture: Image.Image, path: Sequence[Point], width: float, colour: str, opacity: float = 1) -> None:
    """With round ends. Stretches overlap at theirs, which would show in a wide, translucent line."""
    fine = max(1, round(width * FINE))
    opacity = min(1, round(opacity * width * FINE / fine, 2)) if opacity < 1 or width * FINE < 1 else 1
    margin = fine // 2 + 1
    right, bottom = picture.width * FINE + margin, picture.height * FINE + margin
    for dots in _stretches([(math.floor(x * FINE), math.floor(y * FINE)) for x, y in path]):
        xs, ys = zip(*dots, strict=True)
        left, top = min(xs), min(ys)
        if left > right or top > bottom or max(xs) < -margin or max(ys) < -margin:
            continue
        column, row = (left - margin) // FINE, (top - margin) // FINE
        across, down = column * FINE, row * FINE
        within = tuple([(x - across, y - down) for x, y in dots])
        # The straight pieces of a grid repeat, and curves do not.
        sprite = (_straight if len(dots) == 2 else _drawn)(within, fine, colour, opacity)
        paste(picture, sprite, column, row)


def _stretches(dots: list[Dot]) -> Iterator[list[Dot]]:
    stretch, length = dots[:1], 0.0
    for start, end in pairwise(dots):
        step = math.dist(start, end)
        if length and length + step > STRETCH:
            yield stretch
            stretch, length = [start], 0
        if step > STRAIGHT:
            pieces, (x, y) = math.ceil(step / STRAIGHT), start
            cuts = [(x + (end[0] - x) * n // pieces, y + (end[1] - y) * n // pieces) for n in range(pieces + 1)]
            yield from map(list, pairwise(cuts))
            stretch = [end]
        else:
            stretch.append(end)
            length += step
    if len(stretch) > 1:
        yield stretch


def _drawn(dots: tuple[Dot, ...], width: int, colour: str, opacity: float) -> Sprite:
    xs, ys = zip(*dots, strict=True)
    mask = Image.new("L", [((max(each) + width // 2) // FINE + 1) * FINE for each in (xs, ys)])
    rough(ImageDraw.Draw(mask), dots, width)
    return Sprite(inked(mask.reduce(FINE), colour, opacity), 0, 0)


_straight = SHELF.keeps(_drawn)


def rough(draw: ImageDraw.ImageDraw, path: Sequence[Point], width: int) -> None:
    """On a mask, with hard edges."""
    draw.line(path, 255, width)
    if width > 3:
        before, after = (width - 1) // 2, width // 2
        # In a thin line, the notch outside a bend is too small to see.
        for x, y in path if width > 6 else (path[0], path[-1]):
            draw.ellipse((x - before, y - before, x + after, y + after), 255)


def dashed(path: Sequence[Point], dashes: Sequence[float]) -> Iterator[Sequence[Point]]:
    """As in SVG: the lengths are in turn drawn and skipped."""
    if not path or min(dashes, default=0) < 0 or sum(dashes) < 0.5:
        yield path
        return
    lengths = cycle(dashes)
    dash, is_drawn, left = [path[0]], True, next(lengths)
    for (x, y), end in pairwise(path):
        step, done = math.dist((x, y), end), 0.0
        while step - done > left:
            done += left
            cut = x + (end[0] - x) * done / step, y + (end[1] - y) * done / step
            if is_drawn:
                yield [*dash, cut]
            dash, is_drawn, left = [cut], not is_drawn, next(lengths)
        left -= step - done
        dash.append(end)
    if is_drawn:
        yield dash
