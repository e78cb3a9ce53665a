"""What a map shows, with no pixels in it.

Lengths are in units of about half a cell's width, which is what lettering and borders are sized to; y runs downwards.
A ruleset brings its own art as data. Every word is plain text, already in the language being spoken.
"""

from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
Colour = str  # "#rrggbb", or OWNER
Fog = Literal["sight", "remembered", "unknown"]

OWNER: Colour = "owner"  # takes the colour of the side that a token or an arrow belongs to


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @staticmethod
    def around(points: list[Point], margin: float = 0) -> "Box":
        xs, ys = [x for x, _ in points] or [0], [y for _, y in points] or [0]
        return Box(min(xs) - margin, min(ys) - margin, max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin)

    def holds(self, point: Point, margin: float = 0) -> bool:
        x, y = point[0] - self.left, point[1] - self.top
        return -margin <= x <= self.width + margin and -margin <= y <= self.height + margin


@dataclass(frozen=True)
class Shape:
    path: str  # SVG path data
    fill: Colour | None = None
    stroke: Colour | None = None
    width: float = 3
    opacity: float = 1


@dataclass(frozen=True)
class Lettering:
    """Where a symbol takes its token's label. A longer label is squeezed to fit."""

    at: Point = (0, 0)
    size: float = 32
    width: float = 60
    colour: Colour = "#ffffff"


@dataclass(frozen=True)
class Symbol:
    """A small drawing about the origin, in hundredths of a unit. Within a scene, one id is one drawing."""

    id: str
    shapes: tuple[Shape, ...]
    lettering: Lettering = Lettering()


@dataclass(frozen=True)
class Ground:
    id: str
    colour: Colour
    motifs: tuple[Symbol, ...] = ()  # each area shows one of them
    water: bool = False  # a shore is drawn where it meets other ground
    opacity: float = 1


@dataclass(frozen=True)
class Stroke:
    colour: Colour
    width: float
    dashes: tuple[float, ...] = ()
    opacity: float = 1


@dataclass(frozen=True)
class Pen:
    id: str
    strokes: tuple[Stroke, ...]  # the lowest first
    head: Symbol | None = None  # for arrows: it points along x


@dataclass(frozen=True)
class Side:
    id: str
    name: str
    colour: Colour
    emblem: Symbol
    initials: str
    is_viewer: bool = False


@dataclass(frozen=True)
class Area:
    """A hex, a square, a region. Neighbours share the points of their common edge, so that borders can be traced."""

    id: str
    outline: tuple[Point, ...]  # clockwise
    centre: Point
    ground: Ground
    cover: Ground | None = None  # laid over the ground, such as a forest
    label: str = ""
    label_at: Point | None = None  # the centre, if None
    title: str = ""  # all that is known of it, in words
    owner: str | None = None
    fog: Fog = "sight"
    seen: str = ""  # when a remembered area was last in sight, in a few letters
    details: tuple[str, ...] = ()  # for whoever taps it: how fresh the knowledge is, then a sentence each


@dataclass(frozen=True)
class Patch:
    """Terrain of any outline on an open table, which is one Area. It may overlap others."""

    outline: tuple[Point, ...]
    ground: Ground
    edge: Pen | None = None
    spots: tuple[Point, ...] = ()  # each shows one of the ground's motifs
    title: str = ""  # for whoever taps a point in it

    def holds(self, point: Point) -> bool:
        x, y = point
        edges = zip(self.outline, (*self.outline[1:], self.outline[0]), strict=True)
        crossed = (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0) for (x0, y0), (x1, y1) in edges if (y0 > y) != (y1 > y))
        return sum(crossed) % 2 == 1


@dataclass(frozen=True)
class Line:
    """A river, a road, a rule of a grid."""

    points: tuple[Point, ...]
    pen: Pen


@dataclass(frozen=True)
class Ring:
    """A distance that a screen draws while a token is selected."""

    centre: Point
    radius: float
    label: str
    sort: Literal["move", "weapon", "minimum"]


@dataclass(frozen=True)
class Token:
    id: str  # what an order calls it; empty if no order can
    symbol: Symbol
    at: Point
    area: str | None = None
    owner: str | None = None
    label: str = ""
    title: str = ""
    size: float = 1
    fixed: bool = False  # part of the scenery, such as a town: arrows pass over it
    details: tuple[str, ...] = ()
    bearing: int = 0  # of its symbol, in degrees clockwise; its label stays upright
    pin: Point | None = None  # makes it a tag: drawn this far from `at`, it stays small as a screen zooms in
    rings: tuple[Ring, ...] = ()


@dataclass(frozen=True)
class Caption:
    """Words on the map, such as the name of a town."""

    text: str
    at: Point
    area: str | None = None
    width: float = 1.6  # longer text is squeezed to fit
    strong: bool = False
    size: float = 1


@dataclass(frozen=True)
class Arrow:
    """An order, from where it starts to where it points."""

    token: str
    points: tuple[Point, ...]
    pen: Pen
    owner: str | None = None
    title: str = ""


@dataclass(frozen=True)
class Key:
    """A line of the legend. It is left out of a picture in which its sample does not appear."""

    text: str
    sample: Ground | Symbol | Pen | Side | Fog
    label: str = ""  # lettered on the sample


@dataclass(frozen=True)
class Ruler:
    """How orders measure an open table, so that a tap anywhere on it gives a point."""

    kind: str  # of the Thing that is a point
    origin: Point
    step: Point  # of one in x and in y; negative where orders count leftwards or upwards
    written: str = "{x},{y}"

    def id_of(self, point: Point) -> str:
        x, y = (round((point[axis] - self.origin[axis]) / self.step[axis]) for axis in (0, 1))
        return self.written.format(x=x, y=y)


@dataclass(frozen=True)
class Scene:
    title: str
    subtitle: str = ""
    areas: tuple[Area, ...] = ()
    lines: tuple[Line, ...] = ()
    tokens: tuple[Token, ...] = ()  # the lowest first
    captions: tuple[Caption, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    sides: tuple[Side, ...] = ()
    legend: tuple[Key, ...] = ()
    compass: tuple[str, ...] = ()  # evenly spaced, from north clockwise
    focus: Box | None = None  # what concerns the viewer; None for everything
    is_mailed_whole: bool = False  # the focus is then only where a screen opens
    ruler: Ruler | None = None
    label_size: float = 1  # of the areas' labels, for a map of small cells
    patches: tuple[Patch, ...] = ()  # the lowest first
