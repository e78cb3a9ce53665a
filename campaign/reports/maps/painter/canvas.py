"""Each kind of mark, as the SVG would show it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import assert_never

from PIL import Image, ImageDraw

from campaign.reports.maps.marks import (
    Bands,
    Fill,
    Group,
    Hatching,
    Mark,
    Page,
    Path,
    Stamp,
    Target,
    Trace,
    Window,
    Writing,
)
from campaign.reports.maps.markup import HATCH_GAP, HATCH_OPACITY, HATCH_WIDTH, NIGHT, UNIT
from campaign.reports.maps.painter.lettering import word_sprite
from campaign.reports.maps.painter.regions import Region
from campaign.reports.maps.painter.sprites import paste
from campaign.reports.maps.painter.strokes import dashed, stroke
from campaign.reports.maps.painter.symbols import symbol_sprite
from campaign.reports.maps.svg import shapes
from rules.kernel.scene import OWNER, Colour, Point

THIN = 3  # pixels
LARGE = 3  # units; the grid's line is enough to smooth the edge of a smaller area
_BEFORE = {"start": 0, "middle": 0.5, "end": 1}


def paint(page: Page, width: int) -> Image.Image:
    zoom = width / page.width
    picture = Image.new("RGB", (width, max(1, round(page.height * zoom))))
    Canvas(picture, 0, 0, zoom).draw(page.marks)
    return picture


@dataclass(slots=True)
class Canvas:
    """A picture, and where on it a group's origin lies. It lasts for one map."""

    picture: Image.Image
    x: float
    y: float
    scale: float
    owner: Colour = "#000000"
    markup: dict[str, str] = field(default_factory=dict)  # by symbol id

    def draw(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            match mark:
                case Stamp():
                    self._stamp(mark)
                case Target():
                    pass
                case Group():
                    x, y = self._place(mark.at)
                    scale, owner = self.scale * mark.size, mark.owner or self.owner
                    if scale > 0:
                        Canvas(self.picture, x, y, scale, owner, self.markup).draw(mark.marks)
                case Writing():
                    self._write(mark)
                case Trace():
                    self._trace(mark)
                case Fill():
                    self._fill(mark)
                case Hatching():
                    gap, width = HATCH_GAP * self.scale, HATCH_WIDTH * self.scale
                    self._inside(mark.outlines).hatch(self.picture, NIGHT, HATCH_OPACITY, gap, width)
                case Bands():
                    self._bands(mark)
                case Window():
                    self._window(mark)
                case _:
                    assert_never(mark)

    def _place(self, at: Point) -> Point:
        return self.x + at[0] * self.scale, self.y + at[1] * self.scale

    def _paths(self, paths: Sequence[Path]) -> list[list[Point]]:
        left, top, scale = self.x, self.y, self.scale * UNIT
        return [[(left + x * scale, top + y * scale) for x, y in path] for path in paths if len(path) > 1]

    def _inside(self, outlines: Sequence[Path]) -> Region:
        return Region.inside(self.picture.size, self._paths(outlines))

    def _colour(self, colour: Colour) -> str:
        return self.owner if colour == OWNER else colour

    def _stamp(self, mark: Stamp) -> None:
        symbol, (x, y) = mark.symbol, map(round, self._place(mark.at))
        if symbol.id not in self.markup:
            self.markup[symbol.id] = shapes(symbol)
        visible = -x, -y, self.picture.width - x, self.picture.height - y
        sprite = symbol_sprite(self.markup[symbol.id], self.owner, self.scale * mark.size, mark.bearing, visible)
        paste(self.picture, sprite, x, y)

    def _write(self, mark: Writing) -> None:
        colour, halo = self._colour(mark.colour), None
        if mark.halo:
            halo = self._colour(mark.halo.colour), _quarters(mark.halo.width / 2 * self.scale), mark.halo.opacity
        for text in mark.texts:
            size, length = _quarters(text.size * self.scale), round(text.length * self.scale)
            if size >= 1 and length >= 1:
                x, y = self._place(text.at)
                sprite = word_sprite(text.text, text.weight, size, length, colour, halo)
                paste(self.picture, sprite, round(x - length * _BEFORE[text.anchor]), round(y))

    def _trace(self, mark: Trace) -> None:
        scale, colour = self.scale * UNIT, self._colour(mark.stroke.colour)
        paths: Sequence[Path] = self._paths(mark.paths)
        if dashes := [dash * scale for dash in mark.stroke.dashes]:
            paths = [dash for path in paths for dash in dashed(path, dashes)]
        width = mark.stroke.width * scale
        if mark.opacity < 1 and width > THIN:
            Region.along(self.picture.size, paths, width).wash(self.picture, colour, mark.opacity)
            return
        for path in paths:
            stroke(self.picture, path, width, colour, mark.opacity)

    def _fill(self, mark: Fill) -> None:
        colour = self._colour(mark.colour)
        if mark.opacity < 1:
            self._inside(mark.outlines).wash(self.picture, colour, mark.opacity)
            return
        draw = ImageDraw.Draw(self.picture)
        for outline in self._paths(mark.outlines):
            draw.polygon(outline, colour)

    def _bands(self, mark: Bands) -> None:
        region = self._inside(mark.outlines)
        banded = self.picture.crop(region.box)
        replace(self, picture=banded, x=self.x - region.box[0], y=self.y - region.box[1]).draw(mark.traces)
        self.picture.paste(banded, region.box, region.mask)
        # The region's edge is hard, and a fine line along it smooths it.
        last = mark.traces[-1]
        for path in self._paths(last.paths):
            stroke(self.picture, path, 1.3, self._colour(last.stroke.colour), last.opacity)

    def _window(self, mark: Window) -> None:
        box, frame = mark.box, mark.frame
        left, top = self._place((frame.left, frame.top))
        right, bottom = self._place((frame.left + frame.width, frame.top + frame.height))
        cut = round(left), round(top), round(right), round(bottom)
        if cut[0] == cut[2] or cut[1] == cut[3]:
            return
        unit = min((right - left) / box.width, (bottom - top) / box.height)
        x = (left + right) / 2 - cut[0] - (box.left + box.width / 2) * unit
        y = (top + bottom) / 2 - cut[1] - (box.top + box.height / 2) * unit
        board = self.picture.crop(cut)
        replace(self, picture=board, x=x, y=y, scale=unit / UNIT).draw(mark.marks)
        self.picture.paste(board, cut)


def _quarters(pixels: float) -> float:
    return round(pixels * 4) / 4
