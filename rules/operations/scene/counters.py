"""The art of the counters, and of the signs for battles and orders."""

import math
import re
from dataclasses import replace
from functools import cache

from rules.kernel.scene import OWNER, Lettering, Pen, Shape, Stroke, Symbol
from rules.kernel.shapes import INK, WHITE, box, disc, flat, inked, oval, polygon, rim, stroke
from rules.operations.scene.landscape import PLANE
from rules.operations.tables import UnitType

SCALE = 0.7
GOLD = "#ffd23f"
GREEN = "#17803d"

_CARD = box(-50, -50, 50, 50, 9)
_BOX = box(-33, -40, 33, 1)
_UNLETTERED = Lettering()
_CROSS = "M-33-40 33 1M-33 1 33-40"


def _piece(id: str, shapes: tuple[Shape, ...], lettering: Lettering = _UNLETTERED) -> Symbol:
    """Drawn from -50 to 50, with no arcs, and made small enough for a legend."""

    def shrunk(path: str) -> str:
        return re.sub(r"\d*\.?\d+", lambda number: f"{float(number[0]) * SCALE:.1f}", path)

    small = tuple(replace(shape, path=shrunk(shape.path), width=shape.width * SCALE) for shape in shapes)
    (x, y), size, width = lettering.at, lettering.size, lettering.width
    return Symbol(id, small, Lettering((x * SCALE, y * SCALE), size * SCALE, width * SCALE, lettering.colour))


def _boxed(*shapes: Shape) -> tuple[Shape, ...]:
    return flat(_BOX, WHITE), *shapes, stroke(_BOX, 3)


_SIGNS = {
    "infantry": _boxed(stroke(_CROSS, 4.5)),
    "armour": _boxed(stroke(box(-22, -30, 22, -9, 10.5), 4.5)),
    "artillery": _boxed(flat(oval(0, -19.5, 9), INK)),
    "recon": _boxed(stroke("M-33 1 33-40", 4.5)),
    "ambush": _boxed(stroke("M-18-7 0-32 18-7", 5)),
    "mine": _boxed(flat("".join(oval(x, -19.5, 6.5) for x in (-18, 0, 18)), INK)),
    "logistics": _boxed(stroke("M-33-11H33", 5)),
    "staff": _boxed(flat(box(-33, -40, 0, -20), INK)),
    "leader": (flat("M0-46 6-29 24-29 10-18 15-1 0-11-15-1-10-18-24-29-6-29Z", GOLD),),
    "fighter": (flat("M0-46 6-27 30-11V-5L6-10 5-4 13 2V5H-13V2L-5-4-6-10-30-5V-11L-6-27Z", WHITE),),
    "bomber": (
        flat(
            "M0-46Q6-45 6-31L14-30V-36H20V-29L42-25V-17H5L4-5 15-1V4"
            "H-15V-1L-4-5-5-17H-42V-25L-20-29V-36H-14V-30L-6-31Q-6-45 0-46Z",
            WHITE,
        ),
    ),
    "warship": (
        flat("M-42-15H-28V-22H-38V-25H-18V-15H-12V-30H-4V-44H1V-30H10V-15H17V-25H38V-22H27V-15H44L33 0H-35Z", WHITE),
    ),
    "transport": (flat("M-42-17H-34V-32H-28V-40H-20V-32H-14V-17H-9V-27H8V-17H12V-27H29V-17H43L34 0H-36Z", WHITE),),
    "land": _boxed(),
}
_BY_TRAIT = ("armour", "artillery", "mine", "ambush", "recon", "logistics")
UNKNOWN = {"land": "land", "air": "fighter", "sea": "warship"}


def sign_of(kind: UnitType) -> str:
    """From what the type can do, so that a scenario needs no art."""
    if kind.domain == "air":
        return "fighter" if "fighter" in kind.traits else "bomber"
    if kind.domain == "sea":
        return "warship" if kind.is_warship else "transport"
    if kind.kind == "leader":
        return "leader"
    others = "infantry" if kind.kind == "combat" and "booster" not in kind.traits else "staff"
    return next((trait for trait in _BY_TRAIT if trait in kind.traits), others)


@cache
def counter(sign: str, *, is_faded: bool = False) -> Symbol:
    veil = (flat(_CARD, WHITE, 0.5),) if is_faded else ()
    lettering = Lettering((0, 26), 42, 88, INK if is_faded else WHITE)
    return _piece(
        f"counter-{sign}{'-faded' * is_faded}", (rim(_CARD, 11), inked(_CARD), *_SIGNS[sign], *veil), lettering
    )


UNDER = _piece("under", (rim(_CARD, 11), inked(_CARD), flat(_CARD, INK, 0.25)))
COUNT = _piece("count", (inked(oval(0, 0, 24), WHITE),), Lettering((0, 0), 40, 38, INK))
WALLS = _piece("walls", (inked("M-60 66V22H-46V48H-30V54H-14V48H14V54H30V48H46V22H60V66Z", "#b9b2a4"),))
TRENCH = _piece("trench", (inked("M-56 44Q0 56 56 44L60 60Q0 74-60 60Z", "#a9803f"),))
SHORT = _piece("short", (inked("M0-27 28 21H-28Z", "#ff8a1e"), stroke("M0-10V4M0 13V13.5", 6)))


def _burst(outer: float, inner: float) -> str:
    turns = ((outer if n % 2 else inner, n * math.pi / 10) for n in range(20))
    return polygon((radius * math.cos(angle), radius * math.sin(angle)) for radius, angle in turns)


BATTLE = Symbol(
    "battle",
    (
        inked(_burst(48, 31), GOLD),
        flat(disc(0, 0, 27), OWNER),
        stroke("M-15-15 15 15M15-15-15 15M4 15 15 4M-4 15-15 4", 5, WHITE),
    ),
)
RAID = Symbol("raid", (inked(_burst(44, 28), GOLD), flat(PLANE, INK)))
COVER = Symbol("cover", (inked("M-27-26H27V4Q24 24 0 33-24 24-27 4Z"), flat(PLANE, WHITE)))
ASSAULT = Symbol(
    "assault", (Shape(disc(0, 0, 30), INK, WHITE, 4), stroke("M-9-19V19M9-19V19M-9-10H9M-9 0H9M-9 10H9", 4, WHITE))
)


def _head(id: str, colour: str) -> Symbol:
    return Symbol(id, (inked("M14 0-34-28-25 0-34 28Z", colour, 4),))


def _arrow(id: str, colour: str, width: float, dashes: tuple[float, ...] = ()) -> Pen:
    return Pen(id, (Stroke(INK, width + 0.08, dashes), Stroke(colour, width, dashes)), _head(f"{id}-head", colour))


MOVE = _arrow("move", WHITE, 0.15)
ATTACK = _arrow("attack", "#ff8a1e", 0.2)
EXPLOIT = _arrow("exploit", "#ff8a1e", 0.11, (0.2, 0.3))
VOYAGE = _arrow("voyage", "#7fe3ff", 0.13)
FLIGHT = _arrow("flight", GOLD, 0.07, (0.02, 0.22))
FALLBACK = _arrow("fallback", "#c9c4b8", 0.08, (0.14, 0.24))
SUPPLY = Pen("supply", (Stroke(WHITE, 0.2, (0.01, 0.24)), Stroke(GREEN, 0.14, (0.01, 0.24))))
