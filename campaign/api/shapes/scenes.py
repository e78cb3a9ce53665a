"""A map as data. Each piece of art is given once, and named by its id wherever it is used."""

from typing import Any

from msgspec import Struct, convert

from rules.kernel import scene as kernel

Point = tuple[float, float]


class Box(Struct):
    left: float
    top: float
    width: float
    height: float


class Shape(Struct):
    """`path` is SVG path data. A colour is #rrggbb, or `owner` for that of the side."""

    path: str
    fill: str | None
    stroke: str | None
    width: float
    opacity: float


class Lettering(Struct):
    at: Point
    size: float
    width: float
    colour: str


class Symbol(Struct):
    """A drawing about the origin, in hundredths of a unit."""

    shapes: list[Shape]
    lettering: Lettering


class Ground(Struct):
    colour: str
    motifs: list[str]
    water: bool
    opacity: float


class Stroke(Struct):
    colour: str
    width: float
    dashes: list[float]


class Pen(Struct):
    strokes: list[Stroke]
    head: str | None


class Side(Struct):
    id: str
    name: str
    colour: str
    emblem: str
    initials: str
    is_viewer: bool


class Area(Struct):
    """A hex, a square or a region. `fog` is sight, remembered or unknown, and `title` all that is known of it."""

    id: str
    outline: list[Point]
    centre: Point
    ground: str
    cover: str | None
    label: str
    label_at: Point | None
    title: str
    owner: str | None
    fog: str
    seen: str


class Line(Struct):
    points: list[Point]
    pen: str


class MapToken(Struct):
    """`id` is what an order calls it; empty if no order can."""

    id: str
    symbol: str
    at: Point
    area: str | None
    owner: str | None
    label: str
    title: str
    size: float
    fixed: bool


class Caption(Struct):
    text: str
    at: Point
    area: str | None
    width: float
    strong: bool


class Arrow(Struct):
    """An order on your sheet."""

    token: str
    points: list[Point]
    pen: str
    owner: str | None
    title: str


class LegendKey(Struct):
    """`sample` is the id of something of that `kind`: ground, symbol, pen, side or fog."""

    text: str
    kind: str
    sample: str
    label: str


class Scene(Struct):
    """A unit is about half a cell's width, and y runs downwards. `focus` is the part that concerns the seat."""

    turn: int
    title: str
    subtitle: str
    areas: list[Area]
    lines: list[Line]
    tokens: list[MapToken]
    captions: list[Caption]
    arrows: list[Arrow]
    sides: list[Side]
    legend: list[LegendKey]
    compass: list[str]
    focus: Box | None
    symbols: dict[str, Symbol]
    grounds: dict[str, Ground]
    pens: dict[str, Pen]


_ART = {kernel.Symbol: "symbol", kernel.Ground: "ground", kernel.Pen: "pen"}


def scene_of(scene: kernel.Scene, turn: int) -> Scene:
    art: dict[str, dict[str, Any]] = {f"{kind}s": {} for kind in _ART.values()}

    def fields(part: object) -> dict[str, Any]:
        return {name: plain(value) for name, value in vars(part).items()}

    def plain(value: Any) -> Any:
        if kind := _ART.get(type(value)):
            if value.id not in art[f"{kind}s"]:
                art[f"{kind}s"][value.id] = fields(value)
            return value.id
        if isinstance(value, kernel.Key):
            if isinstance(value.sample, kernel.Side):
                return vars(value) | {"kind": "side", "sample": value.sample.id}
            return fields(value) | {"kind": _ART.get(type(value.sample), "fog")}
        if isinstance(value, tuple):
            return [plain(each) for each in value]
        return fields(value) if hasattr(value, "__dataclass_fields__") else value

    return convert({"turn": turn, **fields(scene), **art}, Scene)
