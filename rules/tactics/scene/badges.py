"""The small signs on units and buildings, and the pens of orders."""

from rules.kernel.scene import OWNER, Lettering, Pen, Shape, Stroke, Symbol
from rules.kernel.shapes import INK, WHITE, box, flat, oval, stroke
from rules.tactics.scene.drawing import GLASS, RED, YELLOW, solid

_TAG, _PIP = box(-31, -14, 31, 14, 6), box(-17, -14, 17, 14, 6)
_GREEN = "#1d7a34"

# One's own are dark on light and enemies light on dark, so that colour is not needed to tell them apart.
OWN_TAG = Symbol("own-tag", (solid(_TAG, WHITE),), Lettering((0, 0), 31, 55, INK))
ENEMY_TAG = Symbol("enemy-tag", (Shape(_TAG, INK, WHITE, 2),), Lettering((0, 0), 31, 55))
LOST_TAG = Symbol("lost-tag", (solid(box(-36, -14, 36, 14, 6), "#d5d8de"),), Lettering((0, 0), 29, 66, INK))
NEW_TAG = Symbol("new-tag", (Shape(_TAG, _GREEN, WHITE, 2),), Lettering((0, 0), 29, 55))
HEALTHY = Symbol("healthy", (solid(_PIP, _GREEN),), Lettering((0, 0), 28, 28))
WOUNDED = Symbol("wounded", (solid(_PIP, YELLOW),), Lettering((0, 0), 33, 28, INK))
CRIPPLED = Symbol("crippled", (solid(_PIP, RED),), Lettering((0, 0), 33, 28))

_DISC = oval(0, 0, 17)
CARGO = Symbol("cargo", (solid(box(-15, -15, 15, 15), "#e0a85c"), stroke("M-14 -14L14 14M14 -14L-14 14", 3)))
DIVED = Symbol("dived", (solid(_DISC, GLASS), stroke("M-8 -8L0 -1L8 -8M-8 2L0 9L8 2", 4)))
LOW_AMMO = Symbol("low-ammo", (solid(_DISC, RED), flat("M-6 11L-6 -2Q-6 -9 0 -14Q6 -9 6 -2L6 11Z", WHITE)))
LOW_FUEL = Symbol("low-fuel", (solid(_DISC, YELLOW), flat("M0 -13Q9 0 9 4Q8 12 0 12Q-8 12 -9 4Q-9 0 0 -13Z", INK)))
CAPTURE = Symbol(
    "capture",
    (
        stroke("M-19 -15L-19 24", 7, WHITE),
        stroke("M-19 -15L-19 24", 4),
        solid("M-19 -15L25 -15L18 0L25 15L-19 15Z", YELLOW),
    ),
    Lettering((0, 0), 30, 32, INK),
)
WILL_CAPTURE = Symbol(
    "will-capture", (solid(oval(0, 0, 20), WHITE), stroke("M-7 -12L-7 13", 3.5), solid("M-7 -12L13 -5L-7 3Z"))
)

RULER = Symbol("ruler", (flat(box(-1, -1, 1, 1), INK, 0),), Lettering((0, 0), 52, 70, "#f7f0dd"))

_HEAD = "M-16 -22L18 0L-16 22Z"
_SIGHTS = "M-48 -26L-48 -48L-26 -48M26 -48L48 -48L48 -26M48 26L48 48L34 48M-34 48L-48 48L-48 26"
ROUTE = Pen(
    "route",
    (Stroke(WHITE, 0.25), Stroke(OWNER, 0.15)),
    Symbol("route-head", (Shape(_HEAD, WHITE, WHITE, 12), Shape(_HEAD, OWNER, OWNER, 2))),
)
FERRY = Pen(
    "ferry",
    (Stroke(INK, 0.2), Stroke(WHITE, 0.11, (0.06, 0.18))),
    Symbol("ferry-head", (Shape(_HEAD, WHITE, INK, 5),)),
)
SHOT = Pen(
    "shot",
    (Stroke(INK, 0.14), Stroke(YELLOW, 0.08)),
    Symbol("shot-head", (Shape("M-12 -13L12 0L-12 13Z", YELLOW, INK, 3),)),
)
AIM = Symbol("aim", (stroke(_SIGHTS, 13), stroke(_SIGHTS, 7, YELLOW)))
