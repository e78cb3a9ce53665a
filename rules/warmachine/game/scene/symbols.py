"""The pieces as they are drawn: towns, armies, marks and arrows."""

import math

from rules.kernel.scene import OWNER, Lettering, Pen, Shape, Stroke, Symbol
from rules.kernel.shapes import INK, WHITE, disc, inked, rim

STONE, SHADE, TIMBER, STEEL = "#ddd8cc", "#a9a396", "#8a5a2e", "#eef1f4"
GOLD, BLOOD, FIRE = "#ffd75e", "#b3261e", "#f0762b"


# A town's roofs are its owner's colour, and the roundel at its gate holds its points.
_POINTS = Lettering((0, 20), 34, 26, INK)
_ROUNDEL = inked(disc(0, 20, 19), WHITE)
_HOUSES = "M-42 30V0H-14V30ZM14 30V-4H42V30ZM-13 20V-16H13V20Z"
_ROOFS = "M-47 0-28-21-9 0ZM9-4 28-25 47-4ZM-17-16 0-42 17-16Z"
TOWN = Symbol(
    "town",
    (
        rim(_HOUSES + _ROOFS),
        inked(_HOUSES, WHITE),
        inked(_ROOFS, OWNER),
        Shape("M-35 18V8H-27V18ZM27 15V5H35V15ZM-3-4V-11H3V-4Z", INK),
        _ROUNDEL,
    ),
    _POINTS,
)
_TOWERS = "M-48 34V-20H-41V-13H-36V-20H-30V-13H-25V-20H-19V34ZM48 34V-20H41V-13H36V-20H30V-13H25V-20H19V34Z"
_SPIRE = "M-18-18 0-45 18-18Z"
WALLED_TOWN = Symbol(
    "walled-town",
    (
        rim(_TOWERS + _SPIRE + "M-20 34V-18H20V34Z"),
        inked("M-13 10V-18H13V10Z", WHITE),
        inked(_SPIRE, OWNER),
        inked("M-20 34V-4H20V34Z", SHADE),
        inked(_TOWERS, STONE),
        inked("M-41-4H-26V19L-33.5 13-41 19ZM41-4H26V19L33.5 13 41 19Z", OWNER, 1.5),
        _ROUNDEL,
    ),
    _POINTS,
)


def _bridge(degrees: int) -> Symbol:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def path(*points: tuple[int, int]) -> str:
        return "M" + "L".join(f"{round(x * cos - y * sin)} {round(x * sin + y * cos)}" for x, y in points)

    parapets = [[(-28, 18 * side), (-19, 11 * side), (19, 11 * side), (28, 18 * side)] for side in (-1, 1)]
    deck = path(*parapets[0], *parapets[1][::-1]) + "Z"
    return Symbol(f"bridge-{degrees}", (Shape(deck, STONE), Shape("".join(path(*p) for p in parapets), None, INK, 5)))


BRIDGES = {degrees: _bridge(degrees) for degrees in (30, 90, 150)}  # by the bearing of the way across


def _soldiers(figure: str, arms: str, *places: int) -> tuple[Shape, ...]:
    """A rank that stands on a plate. Both paths are relative to a soldier's feet."""
    bodies, weapons = ("".join(f"M{x} 0{path}" for x in places) for path in (figure, arms))
    return (
        rim(bodies),
        Shape(weapons, None, WHITE, 9, 0.85),
        Shape(weapons, None, INK, 3.5),
        inked(bodies, OWNER, 2.5),
    )


_MAN = "m-11 0v-12q0-7 6-8a8 8 0 1 1 10 0q6 1 6 8v12Z"
_HORSE = "m-15 0q0-13 11-21l-9 2-6-6 12-12 1-6 6 4q18 4 17 39Z"
RANKS = {
    "foot": _soldiers(_MAN, "m14 0v-35m-3 5 3-8 3 8", -34, -2, 30),
    "missile": _soldiers(_MAN, "m16-2q17-18 0-36Z", -28, 16),
    "mounted": _soldiers(_HORSE, "m21 0 4-37", -24, 20),
}

# Nobody can tell an enemy's arms from afar: only its flags show.
_POLES, _CLOTHS = "M-30 2V-36M6 2V-36", "M-30-35h28l-7 9 7 9h-28ZM6-35h28l-7 9 7 9h-28Z"
_FLAGS = rim(_CLOTHS + _POLES), inked(_CLOTHS, OWNER, 2.5), Shape(_POLES, None, INK, 4)


def _army(id: str, is_own: bool, rank: tuple[Shape, ...] = ()) -> Symbol:
    """The viewer's own plates are the only golden ones, with dark letters: they stand out even in grey."""
    y, half = 17 if rank else 0, 54
    if is_own:
        plate = f"M{-half} {y - 17}H{half}v34H{-half}Z"
        return Symbol(id, (*rank, rim(plate), inked(plate, GOLD, 3.5)), Lettering((0, y), 31, 2 * half - 9, INK))
    plate = f"M{8 - half} {y - 17}H{half - 8}l8 17-8 17H{8 - half}l-8-17Z"
    return Symbol(id, (*rank, rim(plate), inked(plate, OWNER)), Lettering((0, y), 31, 2 * half - 15))


# By arm where there is room to show it, and under "" where there is not.
OWN_ARMIES = {arm: _army(f"own-army-{arm}", True, rank) for arm, rank in {"": (), **RANKS}.items()}
ARMIES = {arm: _army(f"army-{arm}", False, rank) for arm, rank in {"": (), **RANKS}.items()}
SIGHTED = _army("sighted", False, _FLAGS)

_BLADES = "M-23-23-13-21 14 9 9 14-21-13ZM23-23 13-21-14 9-9 14 21-13Z"
BATTLE = Symbol(
    "battle",
    (
        Shape(disc(0, 0, 31), BLOOD, WHITE, 4),
        Shape(_BLADES, STEEL, INK, 1.5),
        Shape("M5 18 18 5M12 12 20 20M-5 18-18 5M-12 12-20 20", None, GOLD, 4.5),
    ),
)
ASSAULT = Symbol(
    "assault",
    (Shape(disc(0, 0, 29), INK, WHITE, 4), Shape("M-9 20V-20M9 20V-20M-9-12H9M-9-1H9M-9 10H9", None, FIRE, 5)),
)
HUNGRY = Symbol(
    "hungry",
    (
        Shape(disc(0, 0, 27), WHITE, BLOOD, 5),
        inked("M-17-6H17Q16 8 7 11V15H-7V11Q-16 8-17-6Z", TIMBER, 2),
        Shape("M-18 18 18-18", None, BLOOD, 5),
    ),
)
TIRED = Symbol(
    "tired", (Shape(disc(0, 0, 27), "#43405e", WHITE, 4), Shape("M-17-4H-1L-17 14H-1M5-15H16L5-2H16", None, WHITE, 4))
)
SIEGE = Symbol(
    "siege",
    (Shape(disc(0, 0, 31), FIRE, WHITE, 4), inked("M-21 14 0-20 21 14Z", WHITE), Shape("M-7 14 0-3 7 14Z", INK)),
)

_HEAD = Symbol("march-head", (Shape("M-17-22 17 0-17 22Z", GOLD, INK, 5),))
_SMALL_HEAD = Symbol("later-head", (Shape("M-13-16 13 0-13 16Z", WHITE, INK, 4),))
MARCH = Pen("march", (Stroke(INK, 0.2), Stroke(GOLD, 0.11)), _HEAD)
LATER = Pen("later", (Stroke(INK, 0.16, (0.12, 0.24)), Stroke(WHITE, 0.08, (0.12, 0.24))), _SMALL_HEAD)
TRAIL = Pen("trail", (Stroke(WHITE, 0.17, (0.01, 0.22)), Stroke(OWNER, 0.11, (0.01, 0.22))))
