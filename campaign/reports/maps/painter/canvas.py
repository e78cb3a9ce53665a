"""Each kind of mark, as the SVG would show it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import assert_never

from PIL import Image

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
from campaign.reports.maps.painter.geometry import dashed, inset, stripes
from campaign.reports.maps.painter.lettering import word_sprite
from campaign.reports.maps.painter.picture import Picture
from campaign.reports.maps.painter.symbols import symbol_sprite
from campaign.reports.maps.svg import shapes
from rules.kernel.scene import OWNER, Colour, Point

_BEFORE = {"start": 0, "middle": 0.5, "end": 1}


def paint(page: Page, width: int) -> Image.Image:
    zoom = width / page.width
    picture = Picture(Image.new("RGB", (width, max(1, round(page.height * zoom)))))
    Canvas(picture, 0, 0, zoom).draw(page.marks)
    return picture.finished()


@dataclass(slots=True)
class Canvas:
    """A picture, and where on it a group's origin lies. It lasts for one map."""

    picture: Picture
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
                    self._hatch(mark)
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

    def _colour(self, colour: Colour) -> str:
        return self.owner if colour == OWNER else colour

    def _stamp(self, mark: Stamp) -> None:
        symbol, (x, y) = mark.symbol, map(round, self._place(mark.at))
        if symbol.id not in self.markup:
            self.markup[symbol.id] = shapes(symbol)
        visible = -x, -y, self.picture.size[0] - x, self.picture.size[1] - y
        sprite = symbol_sprite(self.markup[symbol.id], self.owner, self.scale * mark.size, mark.bearing, visible)
        self.picture.paste(sprite, x, y)

    def _write(self, mark: Writing) -> None:
        colour, halo = self._colour(mark.colour), None
        if mark.halo:
            halo = self._colour(mark.halo.colour), _quarters(mark.halo.width / 2 * self.scale), mark.halo.opacity
        for text in mark.texts:
            size, length = _quarters(text.size * self.scale), round(text.length * self.scale)
            if size >= 1 and length >= 1:
                x, y = self._place(text.at)
                sprite = word_sprite(text.text, text.weight, size, length, colour, halo)
                self.picture.paste(sprite, round(x - length * _BEFORE[text.anchor]), round(y))

    def _trace(self, mark: Trace) -> None:
        scale, colour = self.scale * UNIT, self._colour(mark.stroke.colour)
        paths: Sequence[Path] = self._paths(mark.paths)
        if dashes := [dash * scale for dash in mark.stroke.dashes]:
            paths = [dash for path in paths for dash in dashed(path, dashes)]
        self.picture.stroke(paths, mark.stroke.width * scale, colour, mark.opacity)

    def _fill(self, mark: Fill) -> None:
        loops, colour = self._paths(mark.loops), self._colour(mark.colour)
        if mark.opacity == 1 and len(loops) == 1 and len(loops[0]) == 5:
            xs, ys = (sorted(set(each)) for each in zip(*loops[0], strict=True))
            if len(xs) == len(ys) == 2:
                self.picture.block((round(xs[0]), round(ys[0]), round(xs[1]), round(ys[1])), colour)
                return
        self.picture.fill(loops, colour, mark.opacity)

    def _hatch(self, mark: Hatching) -> None:
        """Stripes a whole number of pixels apart are all alike, which makes a smaller file."""
        gap = max(2, round(HATCH_GAP * self.scale))
        lines = list(stripes(self._paths(mark.loops), gap))
        self.picture.rule(lines, gap * HATCH_WIDTH / HATCH_GAP, NIGHT, HATCH_OPACITY)

    def _bands(self, mark: Bands) -> None:
        """SVG clips a line along the border. Here a line half as wide is moved inwards."""
        loops = self._paths(mark.loops)
        for depth, opacity in mark.depths:
            width = depth * self.scale * UNIT
            inner = [piece for loop in loops for piece in inset(loop, width / 2)]
            self.picture.rule(inner, width, self._colour(mark.colour), opacity)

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
        board = Picture(self.picture.finished().crop(cut))
        replace(self, picture=board, x=x, y=y, scale=unit / UNIT).draw(mark.marks)
        self.picture.finished().paste(board.finished(), cut)


def _quarters(pixels: float) -> float:
    return round(pixels * 4) / 4
