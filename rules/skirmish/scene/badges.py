"""Each type of unit from the side, in white on its owner's colour, for its tag and the legend."""

from functools import cache
from math import cos, sin, tau

from rules.kernel.scene import OWNER, Shape, Symbol
from rules.kernel.shapes import WHITE, box, disc, flat, oval, polygon, stroke


def _solid(path: str) -> Shape:
    return flat(path, WHITE)


def _drawn(path: str, width: float = 6) -> Shape:
    return stroke(path, width, WHITE)


def _wheels(*axles: int) -> Shape:
    return Shape("".join(disc(x, 15, 8) for x in axles), WHITE, OWNER, 3)


_TRACKS = _solid(box(-31, 8, 29, 22, 7))
_JEEP = _solid("M-29 -2L-12 -2L-8 4L4 4L6 -2L29 0L29 14L-29 14Z"), _wheels(-16, 17)
_STAR = polygon(
    (sin(tau * n / 10) * (10 if n % 2 else 26), 2 - cos(tau * n / 10) * (10 if n % 2 else 26)) for n in range(10)
)
_SIGNS = {
    "RIFLES": (_drawn("M-22 22L24 -22M22 22L-24 -22", 5), _drawn("M-22 21L-13 12M22 21L13 12", 11)),
    "SMG": (_drawn("M-27 -8L29 -8", 6), _solid(box(-18, -15, 14, -1)), _drawn("M7 -2L7 21M-13 -2L-18 12", 8)),
    "GRENADIERS": (_solid(oval(-2, 7, 15, 18) + box(-8, -22, 4, -8)), _drawn("M0 -20L13 -17L20 3", 5)),
    "MG": (_drawn("M-28 -6L31 -6M16 -6L7 19M16 -6L25 19", 5), _solid("M-31 -11L4 -13L4 0L-18 0L-31 7Z")),
    "FLAMERS": (
        _solid("M2 -27Q6 -12 15 -3Q27 20 0 25Q-25 21 -16 -2Q-13 -9 -10 -13Q-8 -5 -5 -4Q-6 -17 2 -27Z"),
        flat("M0 4Q13 19 0 22Q-11 19 0 4Z", OWNER),
    ),
    "BAZOOKAS": (
        _drawn("M-24 0L8 -4", 10),
        _solid("M6 -4L16 -16L34 -7L18 6ZM-33 -9L-20 0L-31 11Z"),
        _drawn("M-4 0L-3 17"),
    ),
    "MORTAR": (_drawn("M-14 17L12 -19", 11), _drawn("M-27 22L-3 22M6 -6L22 22", 5)),
    "HMG": (_solid(box(-26, -19, 12, -4, 2)), _drawn("M0 -12L31 -12M-6 -6L-24 21M-6 -6L12 21M-6 -6L-6 21", 5)),
    "SNIPER": (_drawn(disc(0, 0, 17) + "M-27 0L-9 0M9 0L27 0M0 -25L0 -9M0 9L0 25", 5), _solid(disc(0, 0, 3))),
    "LEADER": (_solid(_STAR),),
    "BIKES": (
        _drawn(disc(-19, 11, 10) + disc(19, 11, 10) + "M19 11L10 -17L2 -17", 5),
        _solid("M-22 -7L13 -9L2 12L-8 12Z"),
    ),
    "GUN": (_drawn("M-10 2L29 -18", 8), _drawn("M-4 8L-30 21"), Shape(disc(0, 10, 13), WHITE, OWNER, 3)),
    "JEEP": (*_JEEP, _drawn("M7 0L3 -15", 4)),
    "ATJEEP": (*_JEEP, _drawn("M-26 -14L30 -19M-8 -14L-8 0", 5)),
    "TRUCK": (_solid(box(-31, -20, 8, 13, 3) + "M11 -12L23 -12L31 1L31 13L11 13Z"), _wheels(-17, 19)),
    "APC": (_solid("M-30 -14L12 -14L30 4L-30 4Z"), _TRACKS),
    "CAR": (
        _solid("M-30 2L-20 -6L18 -6L31 5L28 14L-28 14Z" + box(-12, -20, 6, -8, 3)),
        _drawn("M4 -15L20 -15", 4),
        _wheels(-16, 17),
    ),
    "TANK": (_solid(box(-28, -4, 24, 5) + box(-17, -19, 7, -6, 5)), _drawn("M4 -13L31 -13", 5), _TRACKS),
    "ATLIGHT": (_solid("M-27 -16L-13 -16L-4 5L-27 5Z"), _drawn("M-12 -7L31 -7", 4), _TRACKS),
    "ATHEAVY": (_solid("M-30 5L-25 -16L0 -16L18 5Z"), _drawn("M0 -8L32 -8", 7), _TRACKS),
    "SPG": (_solid("M-30 5L-30 -12L-4 -12L6 5Z"), _drawn("M-8 -2L21 -21", 9), _TRACKS),
}


@cache
def badge(type: str) -> Symbol:
    return Symbol(f"badge-{type}", (flat(box(-37, -30, 37, 30, 9), OWNER), *_SIGNS[type]))
