"""Tags, markers and pens."""

from functools import cache
from math import cos, sin, tau

from rules.kernel.scene import OWNER, Lettering, Pen, Stroke, Symbol
from rules.kernel.shapes import INK, WHITE, box, disc, flat, inked, polygon, stroke

GOLD, PAPER, ASH, FIRE = "#ffd75e", "#ffffff", "#c4c2bc", "#ff5a1f"
_EARTH = "#6f5526"
TAG_HEIGHT, BADGE_WIDTH, LETTER_WIDTH = 68, 78, 35
STEMS = 22, 95, 170  # between a tag and what it names; the longer ones get it out of a crowd
CORNER = 26  # the nearest that its point comes to an end


def tag_width(letters: int) -> int:
    return BADGE_WIDTH + letters * LETTER_WIDTH + 12


@cache
def tag(paper: str, letters: int, towards: tuple[int, int], slide: int, stem: int) -> Symbol:
    """With room for a badge on its left, and a point on the side that is `towards` its unit."""
    across, down, (right, below) = tag_width(letters) // 2, TAG_HEIGHT // 2, towards
    x, y = right * across - slide * (across - CORNER), below * down
    point = polygon(
        [(x - 11 * below, y - 11 * right), (x + right * stem, y + below * stem), (x + 11 * below, y + 11 * right)]
    )
    shapes = flat(point, INK), inked(box(-across, -down, across, down, 11), paper, 4)
    lettering = Lettering((BADGE_WIDTH / 2 - 1, 1), 64, letters * LETTER_WIDTH + 2, INK)
    return Symbol(f"tag-{paper[1:]}-{letters}-{right}-{below}-{slide}-{stem}", shapes, lettering)


def _burst(outer: int, inner: int) -> str:
    return polygon(
        (sin(tau * n / 16) * (inner if n % 2 else outer), cos(tau * n / 16) * (inner if n % 2 else outer))
        for n in range(16)
    )


def _head(id: str, colour: str) -> Symbol:
    return Symbol(f"head-{id}", (inked("M6 0L-26 -17L-19 0L-26 17Z", colour),))


def _pen(id: str, colour: str, width: float, *dashes: float) -> Pen:
    return Pen(id, (Stroke(INK, width + 0.05, dashes), Stroke(colour, width, dashes)), _head(id, colour))


# Unseen, and wide enough for a finger.
TOUCH = Symbol("touch", (flat(disc(0, 0, 48), WHITE, 0),))
NUMBER = Symbol("ruler-number", (flat(box(-1, -1, 1, 1), INK, 0),), Lettering((0, 0), 62, 88, "#f7ecd0"))
POLE = 23  # millimetres from the middle of a flag down to its foot
OBJECTIVE = Symbol(
    "objective",
    (
        stroke("M0 34L0 -36", 10, WHITE),
        stroke("M0 34L0 -36", 5),
        inked(disc(0, 34, 8), WHITE),
        inked("M2 -38L52 -20L2 -2Z", GOLD),
    ),
)
HEIGHT = Symbol(
    "height",
    (flat(box(-46, -23, 30, 23, 10), "#f3e7c4", 0.85), flat("M-39 13L-25 -13L-11 13Z", _EARTH)),
    Lettering((8, 0), 48, 34, _EARTH),
)
FALLEN = Symbol("fallen", (stroke("M-9 -9L9 9M-9 9L9 -9", 10, WHITE, 0.85), stroke("M-9 -9L9 9M-9 9L9 -9", 5.5, OWNER)))
WRECK = Symbol(
    "wreck", (inked(box(-18, -25, 18, 25, 5), "#4a4743"), inked(_burst(22, 10), FIRE, 2), flat(disc(0, 0, 6), GOLD))
)

OBJECTIVE_RING = Pen("objective-ring", (Stroke(INK, 0.1, (0.01, 0.22)), Stroke(GOLD, 0.06, (0.01, 0.22))))
ROUTE = _pen("route", WHITE, 0.07)
FERRY = _pen("ferry", "#9fd8ff", 0.06)
AIM = _pen("aim", GOLD, 0.05, 0.2, 0.16)
CHARGE = _pen("charge", FIRE, 0.08)
TRAIL = Pen("trail", (Stroke(OWNER, 0.06, (0.01, 0.15), 0.8),))
_HIT = Symbol("hit", (inked(_burst(17, 8), GOLD, 2),))
SHOT = Pen("shot", (Stroke(WHITE, 0.09, opacity=0.6), Stroke(OWNER, 0.045)), _HIT)
BLAST = Pen("blast", (Stroke(INK, 0.08), Stroke(GOLD, 0.045)))
UNSEEN_SHOT = Pen("unseen-shot", (Stroke(WHITE, 0.1, opacity=0.6), Stroke(OWNER, 0.06, (0.12, 0.14))), _HIT)
