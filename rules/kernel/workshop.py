"""What a ruleset provides for its maps to be painted: a rectangle of signs, with pins stuck in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from rules.kernel.languages import Phrase
from rules.kernel.scene import Ground, Pen, Point, Symbol

Size = tuple[int, int]  # columns, rows
Signs = tuple[tuple[str, ...], ...]  # by row, then by column


@dataclass(frozen=True)
class Terrain:
    """What a cell can be."""

    sign: str  # as in a drawing, so without spaces
    name: str
    ground: Ground
    cover: Ground | None = None
    pen: Pen | None = None  # a line to each neighbour that has one too: a river, a road


@dataclass(frozen=True)
class Brush:
    name: str
    sample: str  # a sign
    turns: Mapping[str, str]  # each sign that it paints over, and what that becomes


@dataclass(frozen=True)
class PinKind:
    """Something that stands in a cell: a capital, or one side's infantry."""

    id: str  # letters only
    name: str
    plural: str
    symbol: Symbol
    help: str = ""


@dataclass(frozen=True)
class Palette:
    terrains: tuple[Terrain, ...]  # a blank map is made of the first
    brushes: tuple[Brush, ...]
    pins: tuple[PinKind, ...]


@dataclass(frozen=True)
class Cell:
    id: str
    centre: Point
    outline: tuple[Point, ...]


@dataclass(frozen=True)
class Pin:
    kind: str
    cell: str
    name: str = ""


@dataclass(frozen=True)
class Layout:
    signs: Signs
    pins: tuple[Pin, ...] = ()

    @property
    def size(self) -> Size:
        return len(self.signs[0]), len(self.signs)


@dataclass(frozen=True)
class Flaw:
    cause: str
    cells: tuple[str, ...] = ()
    is_fatal: bool = True  # no game can start with it


class Workshop(Protocol):
    table: str  # the scenario's table that holds the map: no option under it is asked for
    longest_side: int
    most_seats: int
    usual_size: Size
    styles: Mapping[str, Phrase]  # of the maps that it generates

    def palette(self) -> Palette:
        """In the language being spoken."""

    def cells(self, size: Size) -> Sequence[Cell]:
        """Row by row. A cell keeps its id when the map is resized."""

    def signs(self, drawing: str) -> Signs:
        """From one line a row, with spaces between signs. Raises ScenarioError, naming row and column."""

    def read(self, scenario: Any, seats: int, rng: Random) -> Layout:
        """The scenario's own map, or else one such as it generates. Raises ScenarioError."""

    def write(self, scenario: Any, layout: Layout) -> Mapping[str, object]:
        """The keys to change for the scenario to be played on the layout. None takes a key out."""

    def generate(self, rng: Random, seats: int, size: Size | None, style: str) -> Layout:
        """Raises ScenarioError."""

    def flaws(self, scenario: Any, layout: Layout) -> Iterable[Flaw]: ...

    def seats(self, layout: Layout) -> int | None:
        """How many the map is laid out for, if it says."""


def as_drawing(signs: Signs) -> str:
    width = max(len(sign) for row in signs for sign in row)
    return "".join(" ".join(sign.ljust(width) for sign in row).rstrip() + "\n" for row in signs)


def resized(workshop: Workshop, layout: Layout, size: Size) -> Layout:
    """Cut or extended at the right and at the bottom."""
    (columns, rows), blank = size, workshop.palette().terrains[0].sign
    signs = tuple((*row, *[blank] * columns)[:columns] for row in (*layout.signs, *[()] * rows)[:rows])
    kept = {cell.id for cell in workshop.cells(size)}
    return Layout(signs, tuple(pin for pin in layout.pins if pin.cell in kept))
