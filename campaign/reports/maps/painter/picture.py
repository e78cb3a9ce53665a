"""Pixels. aggdraw draws on a copy of them, so shapes wait, and are drawn together before the next sprite."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import Any

import aggdraw
from PIL import Image, ImageColor

from campaign.reports.maps.marks import Path
from campaign.reports.maps.painter.geometry import ACUTE, BLUNT, broken, lengthened
from campaign.reports.maps.painter.sprites import Sprite
from rules.kernel.scene import Point

HAIR, THIN = 1.5, 3.5  # pixels: the ends of a hairline cannot be seen, nor the shape of a thin line's
_DISC = [(math.cos(math.tau * n / 12), math.sin(math.tau * n / 12)) for n in range(12)]

Rectangle = tuple[int, int, int, int]


class Picture:
    def __init__(self, image: Image.Image) -> None:
        self._image, self.size = image, image.size
        self._waiting: list[tuple[Any, Any]] = []  # aggdraw's paths, each with its pen or brush
        self._touched: list[Point] = []

    def finished(self) -> Image.Image:
        if self._waiting:
            (xs, ys), (width, height) = zip(*self._touched, strict=True), self.size
            left, top = max(0, math.floor(min(xs))), max(0, math.floor(min(ys)))
            box = left, top, min(width, math.ceil(max(xs))), min(height, math.ceil(max(ys)))
            if left < box[2] and top < box[3]:
                part = self._image if box == (0, 0, width, height) else self._image.crop(box)
                draw = aggdraw.Draw(part)
                draw.settransform((-left, -top))
                for path, tool in self._waiting:
                    draw.path(path, tool)
                draw.flush()
                if part is not self._image:
                    self._image.paste(part, box)
            self._waiting, self._touched = [], []
        return self._image

    def paste(self, sprite: Sprite, x: int, y: int) -> None:
        self.finished().paste(sprite.image, (x + sprite.left, y + sprite.top), sprite.image)

    def block(self, box: Rectangle, colour: str) -> None:
        self.finished().paste(colour, box)

    def fill(self, loops: Sequence[Path], colour: str, opacity: float = 1) -> None:
        self._add(loops, aggdraw.Brush(ImageColor.getrgb(colour), round(255 * opacity)), 1)

    def rule(self, paths: Sequence[Path], width: float, colour: str, opacity: float) -> None:
        """With square ends and mitred corners."""
        self._add(paths, aggdraw.Pen(ImageColor.getrgb(colour), width, round(255 * opacity)), 2 * width + 1)

    def stroke(self, paths: Sequence[Path], width: float, colour: str, opacity: float = 1) -> None:
        """With round ends and corners, where these would show: discs are laid on them."""
        ends: list[Point] = []
        if width > THIN and opacity == 1:
            paths = [piece for path in paths for piece in broken(path, BLUNT)]
            ends = [end for path in paths for end in (path[0], path[-1])]
        elif width > HAIR:
            paths = [lengthened(piece, 0.4 * width) for path in paths for piece in broken(path, ACUTE)]
        self.rule(paths, width, colour, opacity)
        if ends:
            # A brush covers a quarter of a pixel more than its outline.
            disc = [(x * (width / 2 - 0.25), y * (width / 2 - 0.25)) for x, y in _DISC]
            self.fill([[(x + across, y + down) for across, down in disc] for x, y in dict.fromkeys(ends)], colour)

    def _add(self, paths: Sequence[Path], tool: object, margin: float) -> None:
        if not paths:
            return
        joined = aggdraw.Path()
        move, line = joined.moveto, joined.lineto
        for first, *others in paths:
            move(*first)
            for x, y in others:
                line(x, y)
        self._waiting.append((joined, tool))
        xs, ys = zip(*chain.from_iterable(paths), strict=True)
        self._touched += (min(xs) - margin, min(ys) - margin), (max(xs) + margin, max(ys) + margin)
