"""Each piece's tag, put where it hides least."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import inf
from typing import NamedTuple

from rules.boards import table as board
from rules.kernel.scene import Box, Point, Ring, Token
from rules.skirmish.scene import signs
from rules.skirmish.scene.badges import badge
from rules.skirmish.scene.table import SCALE, at
from rules.skirmish.tables import UNITS

# The side of a tag on which its unit lies, best first. A tag goes behind its unit, and leaves the way ahead clear.
_FACING_NORTH, _FACING_SOUTH = ((0, -1), (1, 0), (-1, 0), (0, 1)), ((0, 1), (-1, 0), (1, 0), (0, -1))
_TABLE_PER_SIZE = 19.5  # the width of a table whose tags are drawn at size 1
_LONG_STEM = 0.08  # as bad as hiding this share of something


@dataclass(frozen=True)
class Piece:
    """A unit, a contact or a lost one, as the map shows it."""

    id: str  # empty if no order can name it
    label: str
    type: str
    side: str
    figures: tuple[board.Point, ...]
    facing: int
    paper: str  # the colour of its tag
    title: str
    details: tuple[str, ...] = ()
    rings: tuple[Ring, ...] = ()

    @property
    def radius(self) -> float:
        return max(0.16, UNITS[self.type].radius * SCALE * 1.1)

    @property
    def box(self) -> Box:
        return Box.around([at(figure) for figure in self.figures], self.radius)


class _Place(NamedTuple):
    side: tuple[int, int]
    slide: int  # along a tag that is above or below its unit
    stem: int
    anchor: Point  # on the edge of the unit
    pin: Point
    box: Box


def tags(pieces: Sequence[Piece], table: Box, clear: Sequence[Box] = ()) -> Iterator[Token]:
    """The last pieces choose first, and are drawn on top."""
    taken, tokens = [*clear, *(piece.box for piece in pieces)], list[Token]()
    for piece in reversed(pieces):
        # A narrow table is shown larger, and a memory makes way for what is there.
        size = round(min(max(table.width / _TABLE_PER_SIZE, 0.8), 1.5) * (1 if piece.id else 0.77), 2)
        best, least = None, inf
        for place in _places(piece, size):
            if (cost := _hidden(place.box, taken, table) + _LONG_STEM * signs.STEMS.index(place.stem)) < least:
                best, least = place, cost
            if not least:
                break
        assert best
        taken.append(best.box)
        tokens[:0] = _drawn(piece, best, size)
    yield from tokens


def _places(piece: Piece, size: float) -> Iterator[_Place]:
    sides = _FACING_SOUTH if 90 < piece.facing < 270 else _FACING_NORTH
    anchors = {side: _anchor(piece, *side) for side in sides}
    width, height = signs.tag_width(len(piece.label)) / 100, signs.TAG_HEIGHT / 100
    for stem, slide, (right, below) in product(signs.STEMS, (0, -1, 1), sides):
        if not (slide and right):
            x, y = anchor = anchors[right, below]
            across = slide * (width / 2 - signs.CORNER / 100) - right * (width / 2 + stem / 100)
            down = -below * (height / 2 + stem / 100)
            box = Box(x + (across - width / 2) * size, y + (down - height / 2) * size, width * size, height * size)
            yield _Place((right, below), slide, stem, anchor, (across, down), box)


def _anchor(piece: Piece, right: int, below: int) -> Point:
    """On the figure nearest to the tag; in a level line, the first."""
    points = [at(figure) for figure in piece.figures]
    x0, y0 = points[0]
    x, y = min(points, key=lambda point: round(2 * ((point[0] - x0) * right + (point[1] - y0) * below)))
    return x - right * piece.radius, y - below * piece.radius


def _hidden(box: Box, taken: Sequence[Box], table: Box) -> float:
    """In shares of each thing, so that a lone figure counts for as much as a tag."""
    off_table = 1 - _share(box, table)
    return round(sum(_share(other, box) for other in taken) + off_table, 2)


def _share(box: Box, under: Box) -> float:
    across = min(box.left + box.width, under.left + under.width) - max(box.left, under.left)
    down = min(box.top + box.height, under.top + under.height) - max(box.top, under.top)
    return across * down / (box.width * box.height) if across > 0 and down > 0 else 0


def _drawn(piece: Piece, place: _Place, size: float) -> list[Token]:
    symbol = signs.tag(piece.paper, len(piece.label), place.side, place.slide, place.stem)
    plate = Token(piece.id, symbol, place.anchor, owner=piece.side, label=piece.label, size=size, pin=place.pin)
    left = place.pin[0] + (signs.BADGE_WIDTH + 4 - signs.tag_width(len(piece.label))) / 200, place.pin[1]
    sign = replace(plate, symbol=badge(piece.type), label="", pin=left)
    return [plate, replace(sign, title=piece.title, details=piece.details, rings=piece.rings)]
