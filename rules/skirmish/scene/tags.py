"""Each piece's tag, put where it hides least."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.boards import table as board
from rules.kernel.scene import Box, Point, Ring, Token
from rules.skirmish.scene import signs
from rules.skirmish.scene.badges import badge
from rules.skirmish.scene.table import SCALE, at
from rules.skirmish.tables import UNITS

# The side of a tag on which its unit lies, best first. A tag goes behind its unit, and leaves the way ahead clear.
_FACING_NORTH, _FACING_SOUTH = ((0, -1), (1, 0), (-1, 0), (0, 1)), ((0, 1), (-1, 0), (1, 0), (0, -1))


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
    def size(self) -> float:
        """Of its tag: a memory makes way for what is there."""
        return 1.15 if self.id else 0.88

    @property
    def radius(self) -> float:
        return max(0.16, UNITS[self.type].radius * SCALE * 1.1)

    @property
    def box(self) -> Box:
        return Box.around([at(figure) for figure in self.figures], self.radius)


def tags(pieces: Sequence[Piece], table: Box, clear: Sequence[Box] = ()) -> Iterator[Token]:
    """The last pieces choose first, and are drawn on top."""
    taken, tokens = [*clear, *(piece.box for piece in pieces)], list[Token]()
    for piece in reversed(pieces):
        sides = _FACING_SOUTH if 90 < piece.facing < 270 else _FACING_NORTH
        places = [_place(piece, side, slide) for slide in (0, -1, 1) for side in sides if not (slide and side[0])]
        best = min(places, key=lambda place: _hidden(place.box, taken, table))
        taken.append(best.box)
        tokens[:0] = _drawn(piece, best)
    yield from tokens


@dataclass(frozen=True)
class _Place:
    side: tuple[int, int]
    slide: int  # along a tag that is above or below its unit
    anchor: Point  # on the edge of the unit
    pin: Point
    box: Box


def _place(piece: Piece, side: tuple[int, int], slide: int) -> _Place:
    (right, below), points = side, [at(figure) for figure in piece.figures]
    # The figure nearest to the tag; in a level line, the first, which is in the middle.
    x, y = min(
        points, key=lambda point: round(2 * ((point[0] - points[0][0]) * right + (point[1] - points[0][1]) * below))
    )
    anchor = x - right * piece.radius, y - below * piece.radius
    width, height, stem = signs.tag_width(len(piece.label)) / 100, signs.TAG_HEIGHT / 100, signs.STEM / 100
    pin = slide * (width / 2 - signs.CORNER / 100) - right * (width / 2 + stem), -below * (height / 2 + stem)
    left, top = (pin[0] - width / 2) * piece.size, (pin[1] - height / 2) * piece.size
    box = Box(anchor[0] + left, anchor[1] + top, width * piece.size, height * piece.size)
    return _Place(side, slide, anchor, pin, box)


def _hidden(box: Box, taken: Sequence[Box], table: Box) -> float:
    off_table = box.width * box.height - _overlap(box, table)
    return round(sum(_overlap(box, other) for other in taken) + off_table, 2)


def _overlap(a: Box, b: Box) -> float:
    across = min(a.left + a.width, b.left + b.width) - max(a.left, b.left)
    down = min(a.top + a.height, b.top + b.height) - max(a.top, b.top)
    return across * down if across > 0 and down > 0 else 0


def _drawn(piece: Piece, place: _Place) -> list[Token]:
    symbol = signs.tag(piece.paper, len(piece.label), place.side, place.slide)
    plate = Token(piece.id, symbol, place.anchor, owner=piece.side, label=piece.label, size=piece.size, pin=place.pin)
    left = place.pin[0] + (signs.BADGE_WIDTH + 4 - signs.tag_width(len(piece.label))) / 200, place.pin[1]
    sign = replace(plate, symbol=badge(piece.type), label="", pin=left)
    return [plate, replace(sign, title=piece.title, details=piece.details, rings=piece.rings)]
