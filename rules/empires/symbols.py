"""The pieces as they are drawn: settlements, banners, markers and order arrows."""

from rules.kernel.scene import OWNER, Lettering, Pen, Shape, Stroke, Symbol
from rules.kernel.shapes import INK, WHITE, disc, inked, rim

STONE = "#e4dfd3"
SHADED = "#b4ada0"
TILES = "#c2553a"
THATCH = "#c98a3c"
GOLD = "#ffd75e"
FIRE = "#f0762b"
DEEP = "#17508f"


def _drawn(path: str, fill: str, width: float = 3.2) -> Shape:
    return inked(path, fill, width)


_HUTS = "M-30 26V4H-35L-16-16 3 4H-2V26Z", "M2 32V13H-3L16-6 35 13H30V32Z"
VILLAGE = Symbol(
    "village",
    (
        rim("".join(_HUTS)),
        _drawn("M-30 26V4H-2V26Z", WHITE),
        _drawn("M-35 4-16-16 3 4Z", THATCH),
        _drawn("M2 32V13H30V32Z", WHITE),
        _drawn("M-3 13 16-6 35 13Z", THATCH),
        Shape("M-20 26V13H-12V26ZM12 32V20H20V32Z", INK),
    ),
)

_KEEP = "M-25 36-20-8-26-14V-32H-15V-24H-6V-32H6V-24H15V-32H26V-14L20-8 25 36Z"
FORTRESS = Symbol(
    "fortress",
    (
        rim(_KEEP),
        Shape(_KEEP, "#b9bcc0"),
        Shape("M9-24H15V-32H26V-14L20-8 25 36H11Z", "#8b9097"),
        Shape(_KEEP + "M-20-8H20", None, INK, 3.2),
        Shape("M-8 36V22a8 8 0 0 1 16 0V36ZM-2.5 8V-2H2.5V8Z", INK),
    ),
)

CITY = Symbol(
    "city",
    (
        rim("M-41 36V8H-36V-8L-23-24-10-10V-18L1-41 12-18V-6L24-18 37-3V8H41V36Z"),
        _drawn("M-34 14V-8H-12V14ZM12 14V-3H35V14ZM-8 14V-18H10V14Z", WHITE),
        _drawn("M-37-8-23-24-9-8ZM10-3 24-18 38-3ZM-11-18 1-41 13-18Z", TILES),
        _drawn("M-41 36V8H-31V14H-22V8H-13V14H-5V8H5V14H13V8H22V14H31V8H41V36Z", STONE),
        Shape("M-7 36V28a7 7 0 0 1 14 0V36ZM-1.5-2V-11H3.5V-2Z", INK),
    ),
)

CAPITAL = Symbol(
    "capital",
    (
        rim("M-43 38V0H-47L-32-27-19-4V-20L-23-41-10-32 0-45 10-32 23-41 19-20V-4L32-27 47 0H43V38Z"),
        _drawn("M-22 38V10H22V38Z", SHADED),
        _drawn("M-16 38V-18H16V38ZM-43 38V0H-21V38ZM21 38V0H43V38Z", WHITE),
        _drawn("M-47 0-32-27-17 0ZM17 0 32-27 47 0Z", OWNER),
        _drawn("M-18-17-23-41-10-31 0-45 10-31 23-41 18-17Z", GOLD),
        Shape("M-8 38V23a8 8 0 0 1 16 0V38ZM-3 4V-8H3V4ZM-35 20V9H-29V20ZM29 20V9H35V20Z", INK),
    ),
)

_RUBBLE = "M-33 33V-6L-25-13-20-2-13 2-11 16H2L6 4 14 9 21-5 30 2V33Z"
RUINS = Symbol(
    "ruins",
    (
        rim(_RUBBLE),
        _drawn("M-14 20C-22-6-6-10-6-34 8-26 8-16 8-10 12-13 14-17 14-22 26-6 22 10 14 20Z", FIRE, 2.5),
        Shape("M-6 18C-10 4 0 0 0-10 10 0 10 10 6 18Z", GOLD),
        _drawn(_RUBBLE, "#57514c"),
        Shape("M-26 12H-19M-20 23H-9M8 24H20M18 14H25", None, SHADED, 2.5),
    ),
)

_DEAD_TREE = "M0 26V2L-4-16M0 12-15-2-17-12M-15-2-23-3M0 5 13-7 13-16M13-7 22-9"
BARREN = Symbol(
    "barren",
    (
        Shape("M-29 29Q-14 18 0 20 16 18 29 29 0 36-29 29Z", "#b79c6c", "#7a6342", 2),
        Shape(_DEAD_TREE, None, WHITE, 10, 0.7),
        Shape(_DEAD_TREE, None, "#634c30", 4.5),
    ),
)

SETTLEMENTS = {"village": VILLAGE, "fortress": FORTRESS, "city": CITY, "capital": CAPITAL, "barren": BARREN}

# The viewer's own banners and sails are the only golden ones, with dark letters: they stand out even in grey.
_PENNON = "M-26-21H26V13L0 24-26 13Z"
BANNER = Symbol(
    "banner",
    (Shape(_PENNON, GOLD), Shape("M-26-21H26V-16H-26ZM-26 13H26L0 24Z", OWNER), Shape(_PENNON, None, INK, 4)),
    Lettering((0, -1), 36, 44, INK),
)

_WAVES = "M-26 12q6.5-8 13 0 6.5-8 13 0 6.5-8 13 0 6.5-8 13 0V22H-26Z"
PASSENGER = Symbol(
    "passenger",
    (Shape("M-26-21H26V22H-26Z", GOLD), Shape(_WAVES, DEEP), Shape("M-26-21H26V22H-26Z", None, INK, 4)),
    Lettering((0, -6), 33, 44, INK),
)

_FLAG = "M-43-18H47L38 0 47 18H-43Z"
FOREIGN_BANNERS = Symbol(
    "foreign-banners",
    (
        Shape(_FLAG + "M-44-22V27", WHITE, WHITE, 9),
        _drawn(_FLAG, OWNER, 2.5),
        Shape("M-44-22V27", None, INK, 4.5),
    ),
    Lettering((-2, 0), 32, 74),
)


def _ship(id: str, half: int, cloth: str, letters: str) -> Symbol:
    sail = f"M{-half}-22H{half}Q{half + 5}-6 {half} 10H{-half}Q{-half + 3}-6 {-half}-22Z"
    hull = f"M{-half - 7} 9Q{-half} 15 {-half + 6} 15H{half - 6}Q{half} 15 {half + 8} 8L{half - 2} 27H{-half + 3}Z"
    shapes = (
        rim(sail + hull, 7),
        Shape("M0-28V16", None, INK, 4),
        _drawn(sail, cloth),
        _drawn(hull, "#8a5a2e"),
    )
    return Symbol(id, shapes, Lettering((1, -6), 31, 2 * half - 5, letters))


FLEET = _ship("fleet", 21, GOLD, INK)
FOREIGN_FLEETS = _ship("foreign-fleets", 39, OWNER, WHITE)

_PAVISE = "M-39-17H39V11Q20 21 0 22-20 21-39 11Z"
GARRISON = Symbol(
    "garrison", (Shape(_PAVISE, INK, INK, 7), Shape(_PAVISE, WHITE, OWNER, 3)), Lettering((0, 0), 32, 68, INK)
)

_STAKES = "M0-24V-17M17-17 12-12M24 0H17M17 17 12 12M0 24V17M-17 17-12 12M-24 0H-17M-17-17-12-12"
SIEGE = Symbol(
    "siege",
    (
        _drawn(disc(0, 0, 29), FIRE),
        Shape(_STAKES, None, INK, 4.5),
        _drawn("M-9 11V-11H-4V-6H4V-11H9V11Z", WHITE, 2.5),
    ),
)


def _clash(id: str, burst: str, blades: str, hilts: str) -> Symbol:
    shapes = (
        _drawn("M0-33 8-21 23-23 21-8 33 0 21 8 23 23 8 21 0 33-8 21-23 23-21 8-33 0-21-8-23-23-8-21Z", burst),
        Shape("M-16-16 16 16M16-16-16 16", None, blades, 5.5),
        Shape("M4 15 15 4M-4 15-15 4", None, hilts, 4.5),
    )
    return Symbol(id, shapes)


BATTLE = _clash("battle", "#c8281e", WHITE, GOLD)
BATTLE_DUE = _clash("battle-due", WHITE, INK, "#c8281e")

ALLY = Symbol(
    "ally",
    (_drawn(disc(0, 0, 22), "#2f7d3b"), Shape(disc(-6, 0, 9), None, WHITE, 4), Shape(disc(6, 0, 9), None, GOLD, 4)),
)


def _seal(id: str, *shapes: Shape) -> Symbol:
    """An order aimed at a hex. All are white on black, so that none is taken for something that is there."""
    return Symbol(id, (Shape(disc(0, 0, 28), INK, WHITE, 4), *shapes))


ASSAULT = _seal("assault", Shape("M-13 17-4-19M4 19 13-17M-10 8 6 11M-8-2 8 1M-6-12 11-9", None, WHITE, 4))
BUILD = _seal("build", Shape("M-13 14 5-4", None, WHITE, 6), Shape("M-7-12 1-20 20-1 12 7Z", WHITE))
PLOT = _seal(
    "plot",
    Shape("M-22-9Q-10-13 0-6 10-13 22-9 22 12 9 11L0 5-9 11Q-22 12-22-9Z", WHITE),
    Shape("M-17-3Q-9-6-4 2-13 7-17-3ZM17-3Q9-6 4 2 13 7 17-3Z", INK),
)
CAST = _seal("cast", Shape("M0-22 5-7 21-7 8 3 13 18 0 9-13 18-8 3-21-7-5-7Z", WHITE))
EMBASSY = _seal("embassy", Shape("M-17-12H17V12H-17Z", WHITE), Shape("M-17-12 0 3 17-12", None, INK, 3))

_HEAD = Symbol("march-head", (Shape("M-19-21 15 0-19 21-12 0Z", WHITE, INK, 5),))
_HOLLOW_HEAD = Symbol("otherwise-head", (Shape("M-14-15 12 0-14 15Z", INK, WHITE, 3),))
_EYE = Symbol("scout-head", (Shape(disc(0, 0, 15), WHITE, INK, 4), Shape(disc(0, 0, 6.5), INK)))
MARCH = Pen("march", (Stroke(INK, 0.2), Stroke(WHITE, 0.105)), _HEAD)
_PROW = Symbol("sail-head", (Shape("M-19-21 15 0-19 21-12 0Z", DEEP, WHITE, 4),))
_GOLD_HEAD = Symbol("deploy-head", (Shape("M-19-21 15 0-19 21-12 0Z", GOLD, INK, 5),))
SAIL = Pen("sail", (Stroke(WHITE, 0.19), Stroke(DEEP, 0.11)), _PROW)
SAIL_LATER = Pen("sail-later", (Stroke(WHITE, 0.16, (0.14, 0.22)), Stroke(DEEP, 0.09, (0.14, 0.22))), _PROW)
DEPLOY = Pen("deploy", (Stroke(INK, 0.16), Stroke(GOLD, 0.08)), _GOLD_HEAD)
LATER = Pen("later", (Stroke(INK, 0.16, (0.14, 0.22)), Stroke(WHITE, 0.08, (0.14, 0.22))), _HEAD)
OTHERWISE = Pen("otherwise", (Stroke(WHITE, 0.13), Stroke(INK, 0.07)), _HOLLOW_HEAD)
SCOUTING = Pen("scouting", (Stroke(INK, 0.14, (0.01, 0.17)), Stroke(WHITE, 0.07, (0.01, 0.17))), _EYE)
