"""The description of a page, from which both the SVG and the PNG are made.

Outlines, paths and their strokes are in the Scene's units. Places and sizes of type are in hundredths of these.
A mark is never changed once made, but is not frozen: that would double the cost of the thousand that a map has.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules.kernel.scene import Area, Box, Colour, Point, Ruler, Stroke, Symbol

Path = Sequence[Point]


@dataclass(slots=True)
class Fill:
    loops: Sequence[Path]  # closed; clockwise, and the other way round a hole
    colour: Colour
    opacity: float = 1


@dataclass(slots=True)
class Hatching:
    loops: Sequence[Path]


@dataclass(slots=True)
class Trace:
    paths: Sequence[Path]
    stroke: Stroke
    opacity: float = 1


@dataclass(slots=True)
class Bands:
    """Colour along the inside of a border."""

    loops: Sequence[Path]  # closed, with the inside on their right
    colour: Colour
    depths: Sequence[tuple[float, float]]  # how far in each band reaches, and its opacity


@dataclass(slots=True)
class Stamp:
    symbol: Symbol
    at: Point = (0, 0)
    size: float = 1
    bearing: int = 0  # degrees clockwise


@dataclass(slots=True)
class Text:
    text: str
    at: Point  # on the baseline
    size: float
    length: float  # it is squeezed to this, so that it fits in any reader's font
    weight: int
    anchor: Literal["start", "middle", "end"]


@dataclass(frozen=True, slots=True)
class Halo:
    colour: Colour
    width: float
    opacity: float = 1


@dataclass(slots=True)
class Writing:
    texts: Sequence[Text]
    colour: Colour
    halo: Halo | None = None


@dataclass(slots=True)
class Target:
    """Unseen: it takes the taps on an area."""

    area: Area


@dataclass(slots=True)
class Group:
    marks: Sequence["Mark"]
    at: Point = (0, 0)
    size: float = 1
    owner: Colour | None = None  # what OWNER stands for inside it
    # The rest is for pages and their scripts, and changes nothing in the picture.
    title: str = ""
    details: Sequence[str] = ()
    hooks: Mapping[str, str | None] = field(default_factory=dict)


@dataclass(slots=True)
class Window:
    """A box of the scene, shown in a frame on the page."""

    marks: Sequence["Mark"]
    box: Box
    frame: Box
    focus: Box | None
    ruler: Ruler | None = None


Mark = Fill | Hatching | Trace | Bands | Stamp | Writing | Target | Group | Window


@dataclass(slots=True)
class Page:
    marks: Sequence[Mark]
    width: int
    height: int
    title: str
