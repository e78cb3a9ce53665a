"""The models from above, facing north. They are a little larger than their bases, to be seen on a phone."""

from functools import cache

from rules.kernel.scene import OWNER, Shape, Symbol
from rules.kernel.shapes import INK, WHITE, box, disc, flat, inked, rim, stroke

_IRON, _STEEL, _GLASS = "#3c3f45", "#d5d9de", "#bfeaff"


def _barrel(start: int, end: int, width: float, x: int = 0) -> tuple[Shape, ...]:
    path = f"M{x} {start}L{x} {end}"
    return stroke(path, width + 3.5), stroke(path, width, _STEEL)


def _lit(path: str) -> tuple[Shape, ...]:
    return inked(path, OWNER, 2.5), flat(path, WHITE, 0.3)


def _wheeled(half: int, front: int, back: int, *axles: int) -> tuple[Shape, ...]:
    wheels = "".join(box(-half - 4, y - 6, half + 4, y + 6, 2) for y in axles)
    hull = box(-half, front, half, back, 5)
    return rim(hull + wheels, 7), flat(wheels, INK), inked(hull, OWNER, 2.5)


def _tracked(half: int, length: int) -> tuple[Shape, ...]:
    tracks = box(-half, -length, half, length, 4)
    return rim(tracks, 7), inked(tracks, _IRON, 2), inked(box(7 - half, 2 - length, half - 7, length - 2, 3), OWNER, 2)


_SOLDIER = rim(disc(0, 0, 12), 7), stroke("M6 0L6 -24", 5), inked(disc(0, 0, 12), OWNER, 2.5)
_TEAM = rim(disc(0, 0, 15), 6), *_barrel(0, -26, 3.5), inked(disc(0, 0, 15), OWNER, 2)
_JEEP = *_wheeled(14, -26, 26, -15, 16), flat(box(-11, -9, 11, -4), _GLASS)
_MODELS = {
    "MORTAR": _TEAM,
    "HMG": _TEAM,
    "SNIPER": (rim(disc(0, 0, 14), 6), stroke("M6 0L6 -34", 4), inked(disc(0, 0, 14), OWNER, 2)),
    "LEADER": (
        rim(disc(0, 0, 15), 6),
        stroke("M6 0L6 -22", 4.5),
        inked(disc(0, 0, 15)),
        flat(disc(0, 0, 5), "#ffd75e"),
    ),
    "BIKES": (rim(box(-7, -18, 7, 18, 6), 5), stroke("M0 -19L0 19M-9 -9L9 -9", 5), inked(disc(0, 2, 8), OWNER, 2)),
    "GUN": (
        rim("M-22 -12L22 -12L20 30L0 8L-20 30Z", 8),
        stroke("M0 0L-17 28M0 0L17 28", 6),
        flat(box(-25, -10, -16, 12, 3) + box(16, -10, 25, 12, 3), INK),
        inked("M-19 6L-14 -14L14 -14L19 6Z", OWNER, 2.5),
        *_barrel(6, -42, 5),
    ),
    "JEEP": _JEEP,
    "ATJEEP": (*_JEEP, *_barrel(18, -36, 4, 3)),
    "TRUCK": (
        *_wheeled(16, -34, 34, -22, 12, 26),
        flat(box(-12, -24, 12, -18), _GLASS),
        *_lit(box(-17, -11, 17, 34, 3)),
    ),
    "APC": (*_tracked(20, 31), inked(box(-8, -6, 8, 24, 2), _IRON, 1.5), flat(box(-9, -19, 9, -14), _GLASS)),
    "CAR": (*_wheeled(16, -30, 30, -19, 19), *_barrel(0, -28, 2.5), *_lit(disc(0, 3, 11))),
    "TANK": (*_tracked(23, 31), *_barrel(0, -46, 5), *_lit(disc(0, 3, 14))),
    "ATLIGHT": (*_tracked(20, 27), *_barrel(0, -48, 4), *_lit("M-12 16L-8 -10L8 -10L12 16Z")),
    "ATHEAVY": (*_tracked(24, 32), *_barrel(0, -56, 5), *_lit("M-16 22L-10 -16L10 -16L16 22Z")),
    "SPG": (*_tracked(24, 32), *_lit(box(-16, -4, 16, 28, 2)), *_barrel(12, -38, 9)),
}


@cache
def model(type: str) -> Symbol:
    return Symbol(f"model-{type}", _MODELS[type]) if type in _MODELS else Symbol("model-soldier", _SOLDIER)


@cache
def ghost(type: str) -> Symbol:
    """Where orders will leave it."""
    original = model(type)
    faded = (Shape(each.path, each.fill, each.stroke, each.width, each.opacity * 0.45) for each in original.shapes)
    return Symbol(f"ghost-{original.id}", tuple(faded))
