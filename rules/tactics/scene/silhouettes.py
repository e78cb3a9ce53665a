"""The twenty units, facing east. They keep above y = 26, where their tags begin."""

from functools import cache

from rules.kernel.scene import OWNER, Shape, Symbol
from rules.kernel.shapes import INK, WHITE, box, flat, haloed, oval, scaled, stroke
from rules.tactics.scene.drawing import GLASS, IRON, STEEL, YELLOW, shine, solid

_SKIN, _MIST = "#f6cfa0", "#eceef2"


def _tracks(left: int, right: int, wheels: int) -> tuple[Shape, ...]:
    pitch = (right - left - 16) / (wheels - 1)
    rollers = "".join(oval(round(left + 8 + pitch * n), 15, 4) for n in range(wheels))
    return solid(box(left, 7, right, 23, 8), IRON), flat(rollers, STEEL)


def _wheels(*axles: int, radius: int = 9) -> tuple[Shape, ...]:
    y = 24 - radius
    return (
        solid("".join(oval(x, y, radius) for x in axles), IRON),
        flat("".join(oval(x, y, radius / 2) for x in axles), STEEL),
    )


def _barrel(path: str, width: float) -> tuple[Shape, ...]:
    return stroke(path, width + 4), stroke(path, width, STEEL)


def _truck(*axles: int) -> tuple[Shape, ...]:
    return (
        solid("M-38 2L16 2L16 -11L31 -11L41 1L41 15L-38 15Z"),
        flat("M21 -7L29 -7L35 1L21 1Z", GLASS),
        *_wheels(*axles, radius=8),
    )


_WAKE = stroke("M-42 23Q-35 18 -28 23Q-21 27 -14 23Q-7 18 0 23Q7 27 14 23Q21 18 28 23Q35 27 42 23", 3.5, WHITE)

_DRAWINGS: dict[str, tuple[Shape, ...]] = {
    "INFANTRY": (
        solid("M-13 6L-19 24L-7 24L-2 14L3 24L15 24L8 6Z", IRON),
        solid(box(-15, -14, 11, 11, 7)),
        solid(oval(0, -20, 11, 10), _SKIN),
        solid("M-17 -20Q-17 -42 -1 -42Q14 -42 14 -27L19 -24Z"),
        shine("M-11 -27Q-10 -37 -1 -37L-4 -28Z"),
        flat(oval(6, -19, 2), INK),
        stroke("M-7 4L12 -2", 8),
        stroke("M10 -3L31 -10", 4.5),
        flat(oval(7, 2, 4), _SKIN),
    ),
    "BAZOOKA": (
        solid("M-14 8L-26 24L-6 24L-1 17L6 17L6 24L18 24L16 8Z", IRON),
        solid(box(-17, -10, 12, 13, 7)),
        solid("M-42 -25L-30 -21L24 -21L28 -25L36 -25L45 -15L36 -5L28 -5L24 -9L-30 -9L-42 -5Z", STEEL),
        solid("M28 -25L36 -25L45 -15L36 -5L28 -5Z", YELLOW),
        solid(oval(-3, -16, 10, 9), _SKIN),
        solid("M-18 -17Q-18 -37 -3 -37Q10 -37 10 -23L14 -20Z"),
        shine("M-13 -23Q-12 -32 -4 -32L-6 -24Z"),
        flat(oval(2, -15, 2), INK),
    ),
    "APC": (
        solid(box(-18, -33, 2, -24, 3), STEEL),
        solid("M-36 10L-36 -21Q-36 -26 -31 -26L16 -26L38 -2L38 10Z"),
        shine("M-32 -22L14 -22L17 -19L-32 -19Z"),
        flat("M11 -16L19 -16L29 -4L11 -4Z", GLASS),
        flat(box(-28, -14, -14, -1, 2) + box(-9, -14, 5, -1, 2), WHITE),
        *_tracks(-38, 39, 4),
    ),
    "RECON": (
        stroke("M-30 -6L-36 -36", 2.5),
        stroke("M-14 -6L-14 -22M-22 -23L2 -25", 5),
        solid("M3 -5L7 -19L13 -19L19 -5Z", GLASS),
        solid("M-35 12L-35 -9L-12 -9L-8 -2L2 -2L4 -7L31 -4L37 3L37 12Z"),
        shine("M7 -4L30 -1L32 2L6 0Z"),
        *_wheels(-20, 22, radius=11),
    ),
    "TANK": (
        *_barrel("M6 -12L36 -12", 3.5),
        solid("M-19 -2Q-21 -22 -4 -22Q13 -22 13 -2Z"),
        shine("M-14 -11Q-13 -18 -4 -18Q3 -18 5 -14Z"),
        solid("M-31 10L-27 -3L23 -3L31 10Z"),
        *_tracks(-32, 32, 4),
    ),
    "HEAVY": (
        *_barrel("M10 -21L38 -21", 7),
        solid(box(34, -29, 45, -13, 2), STEEL),
        solid(box(-24, -41, -6, -32, 2), IRON),
        solid("M-35 -8L-35 -33L8 -33L16 -27L16 -8Z"),
        stroke("M-24 -27L-17 -21L-24 -15M-12 -27L-5 -21L-12 -15", 4, WHITE),
        solid("M-43 10L-43 -9L32 -9L43 2L43 10Z"),
        shine("M-40 -6L31 -6L35 -2L-40 -2Z"),
        *_tracks(-44, 44, 6),
    ),
    "NEOTANK": (
        *_barrel("M8 -27L43 -27M8 -16L43 -16", 4),
        solid("M-43 6L-31 -12L-40 -40L-18 -31L4 -36L20 -27L20 -11L44 6L30 13L-32 13Z"),
        shine("M-33 -33L-18 -27L3 -32L9 -28L-18 -22L-30 -25Z"),
        solid("M-12 -17L13 -20L13 -10L-8 -10Z", YELLOW),
        solid("M-45 23L-38 4L-12 4L-5 23ZM5 23L12 4L38 4L45 23Z", IRON),
        stroke("M-34 15L-16 15M16 15L34 15", 5, GLASS),
    ),
    "FLAK": (
        *_barrel("M-8 -14L9 -41M3 -9L21 -37", 3.5),
        solid("M-33 -31Q-36 -17 -21 -16Z", WHITE),
        solid("M-22 -2L-22 -17L-4 -21L13 -9L13 -2Z"),
        solid(oval(-5, -10, 5), YELLOW),
        solid("M-32 10L-29 -3L25 -3L33 10Z"),
        *_tracks(-33, 34, 4),
    ),
    "SAM": (
        stroke("M-4 2L-10 -12", 6),
        solid("M-43 -12L-27 -18L-19 -8L-24 6Z"),
        solid("M-36 -9L1 -39L20 -44L11 -27L-27 2Z", WHITE),
        solid("M1 -39L20 -44L11 -27Z"),
        *_truck(-24, 26),
    ),
    "ROCKETS": (
        stroke("M-2 2L-4 -12", 6),
        solid("M3 -38L19 -39L8 -29L23 -30L12 -20L26 -21L13 -11Z", YELLOW),
        solid("M-43 -20L2 -39L14 -12L-33 5Z"),
        stroke("M-37 -13L2 -29M-34 -5L6 -21", 3, WHITE),
        *_truck(-27, -8, 28),
    ),
    "ARTILLERY": (
        *_barrel("M0 -8L38 -35", 5),
        solid("M-4 2L-42 16L-42 24L0 14Z"),
        solid("M-22 -1L8 -24L17 -11L-13 10Z"),
        shine("M-17 0L7 -19L9 -16L-15 3Z"),
        solid(oval(0, 9, 15), IRON),
        solid(oval(0, 9, 9)),
        flat(oval(0, 9, 3.5), WHITE),
    ),
    "TCOPTER": (
        stroke("M-25 -20L-25 -33M24 -12L24 -25M-45 -34L-5 -34M4 -26L44 -26", 4),
        solid(oval(-20, 16, 4) + oval(20, 16, 4), IRON),
        solid("M-37 -25L-17 -25L-12 -13L14 -13L17 -18L30 -18Q41 -6 41 4Q41 13 30 13L-26 13L-37 0Z"),
        flat("M26 -10L32 -10Q37 -4 37 2L26 2Z", GLASS),
        flat(oval(-19, -1, 4.5) + oval(-4, -1, 4.5) + oval(11, -1, 4.5), WHITE),
    ),
    "COPTER": (
        stroke("M6 -20L6 -31M-28 -32L42 -32", 4),
        stroke("M-2 8L-4 19M18 8L20 19M-12 19L30 19", 3.5),
        solid("M-44 -23L-37 -23L-31 -12L-10 -13Q-6 -22 8 -22Q28 -22 37 0Q38 9 24 9L0 9L-12 -2L-39 -4Z"),
        flat("M12 -17Q26 -16 31 -2L12 -4Z", GLASS),
        solid("M-6 1L14 1L22 5L14 9L-6 9Z", YELLOW),
    ),
    "FIGHTER": (
        solid("M-34 -13L-44 -8L-34 -3Z", YELLOW),
        solid("M46 -8L22 -15L8 -16L-20 -41L-28 -41L-20 -16L-36 -23L-33 -8L-36 7L-20 0L-28 25L-20 25L8 0L22 -1Z"),
        shine("M2 -17L-21 -37L-23 -37L-16 -17Z"),
        flat(oval(18, -8, 10, 3.5), GLASS),
    ),
    "BOMBER": (
        solid(box(4, -37, 23, -31, 3) + box(4, -27, 26, -21, 3) + box(4, 1, 26, 7, 3) + box(4, 11, 23, 17, 3), STEEL),
        solid("M-5 -45L9 -45L17 -10L9 25L-5 25L-9 -10ZM-43 -28L-34 -28L-27 -10L-34 8L-43 8Z"),
        solid("M-42 -13L-10 -18L30 -18Q43 -17 43 -10Q43 -3 30 -2L-10 -2L-42 -7Z"),
        flat("M30 -15Q39 -14 39 -10Q39 -6 30 -5Z", GLASS),
        flat(oval(2, -33, 4) + oval(2, 13, 4), WHITE),
    ),
    "LANDER": (
        solid(box(-38, -22, -18, 0, 2)),
        flat(box(-33, -17, -21, -10), GLASS),
        solid("M24 4L38 -22L45 -18L33 14Z", STEEL),
        solid("M-42 -3L30 -3L34 8L26 22L-38 22Z"),
        stroke("M-14 3L-14 15M0 3L0 15M14 3L14 15", 4, WHITE),
        _WAKE,
    ),
    "DESTROYER": (
        stroke("M-2 -14L-2 -38M-9 -30L5 -30", 3.5),
        stroke("M22 -1L33 -7", 4),
        solid("M-27 6L-30 -12L-20 -12L-16 6Z", IRON),
        solid("M-14 6L-11 -16L7 -16L13 6ZM16 6Q16 -4 22 -4Q28 -4 28 4Z", STEEL),
        flat(box(-6, -11, 6, -6), INK),
        solid("M-38 6L12 6L44 0L28 22L-34 22Z"),
        shine("M-34 9L13 9L37 5L35 8L13 12L-34 12Z"),
        _WAKE,
    ),
    "BATTLESHIP": (
        *_barrel("M20 -10L36 -30M27 -6L43 -25M-20 -10L-36 -30M-27 -6L-43 -25", 2.5),
        solid("M-12 2L-9 -22L-5 -22L-5 -41L5 -41L5 -22L9 -22L12 2Z", STEEL),
        solid(box(-11, -33, 11, -24, 2)),
        solid(box(13, -13, 33, 4, 5) + box(-33, -13, -13, 4, 5)),
        solid("M-45 0L46 -2L34 22L-38 22Z"),
        flat(oval(-22, 9, 3) + oval(-7, 9, 3) + oval(8, 9, 3) + oval(23, 9, 3), WHITE),
        _WAKE,
    ),
    "SUB": (
        stroke("M2 -16L2 -31L11 -31", 4),
        solid("M-45 -6L-32 6L-45 18Z", IRON),
        solid("M-12 -2L-9 -19L11 -19L14 -2Z"),
        solid("M-40 7Q-26 -6 0 -6L26 -6Q44 -5 44 7Q44 19 26 20L0 20Q-26 20 -40 7Z"),
        shine("M-22 1Q-10 -3 0 -3L26 -3Q35 -2 38 2Z"),
        flat(oval(1, -12, 3), GLASS),
        _WAKE,
    ),
    "CARRIER": (
        solid("M-39 2L42 2L30 22L-33 22Z"),
        stroke("M-14 -30L-14 -41", 3),
        solid(box(-25, -33, -3, -14, 2)),
        flat(box(-20, -28, -7, -23), GLASS),
        solid("M-37 -18L39 -18L46 5L-46 5Z", IRON),
        stroke("M-33 -6L-22 -6M-13 -6L-2 -6", 3.5, WHITE),
        flat("M34 -6L22 -8L13 -15L15 -8L9 -6L15 -4L13 3L22 -4Z", YELLOW),
        _WAKE,
    ),
}


@cache
def silhouette(type: str, faces_west: bool = False) -> Symbol:
    shapes = haloed(*_DRAWINGS[type])
    return Symbol(f"{type.lower()}-west", scaled(shapes, -1, 1)) if faces_west else Symbol(type.lower(), shapes)


@cache
def ghost(type: str) -> Symbol:
    """A unit that is not there, or may not be: a lost contact, a purchase."""
    drawn = [shape for shape in _DRAWINGS[type] if shape.stroke and shape is not _WAKE]
    edge = (Shape(shape.path, shape.fill and OWNER, OWNER, shape.width + 5) for shape in drawn)
    inside = (Shape(shape.path, shape.fill and _MIST, _MIST, shape.width - 2) for shape in drawn)
    return Symbol(f"{type.lower()}-ghost", (*edge, *inside))
