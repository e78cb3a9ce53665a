"""What each sort of terrain and weather looks like. A centimetre is 15 in a symbol."""

from dataclasses import dataclass

from rules.kernel.scene import Ground, Pen, Stroke, Symbol
from rules.kernel.shapes import INK, box, disc, flat, inked, stroke


@dataclass(frozen=True)
class Look:
    ground: Ground
    edge: Pen | None = None
    spacing: float = 0  # cm between its motifs
    is_tall: bool = False  # it casts a shadow


def _edge(id: str, colour: str, width: float, *dashes: float) -> Pen:
    return Pen(f"edge-{id}", (Stroke(colour, width, dashes),))


def _tree(id: str, radius: float, leaf: str, light: str) -> Symbol:
    lobes = [(0, 0, 0.8), (-0.45, -0.3, 0.55), (0.4, -0.4, 0.55), (0.45, 0.35, 0.55), (-0.35, 0.45, 0.55)]

    def crown(right: float, down: float) -> str:
        return "".join(
            disc(round(x * radius + right), round(y * radius + down), round(r * radius)) for x, y, r in lobes
        )

    shine = disc(round(-radius / 4), round(-radius / 4), round(radius * 0.42))
    return Symbol(id, (flat(crown(5, 6), "#1d3a1c", 0.55), flat(crown(0, 0), leaf), flat(shine, light)))


_TREES = (
    _tree("oak", 30, "#4c8440", "#66a050"),
    _tree("ash", 26, "#5a9146", "#79b05c"),
    _tree("elm", 28, "#417839", "#5a9449"),
)
_FRUIT_TREE = _tree("fruit-tree", 19, "#6aa34b", "#93c56a")
_BUSH = _tree("bush", 13, "#5a9146", "#79b05c")
_CORN = Symbol("corn", (stroke("M-9 7L-12 -6M0 7L0 -9M9 7L12 -6", 3, "#b99a3c"),))
_REEDS = Symbol(
    "reeds", (stroke("M-7 5L-11 -7M0 5L0 -11M7 5L11 -7", 3, "#4d7350"), stroke("M-16 9L16 9", 3, "#5c93ad"))
)
_RIPPLE = Symbol("ripple", (stroke("M-14 0Q-7 -7 0 0Q7 7 14 0", 3, "#c4e2f0"),))
_STONES = Symbol("stones", (flat(disc(-9, 3, 5) + disc(8, -5, 4) + disc(7, 9, 3), "#8d9a96"),))
_RUBBLE = Symbol("rubble", (flat(box(-14, -8, -2, 0) + box(3, 2, 13, 9), "#857c70"),))
_BOULDER = Symbol(
    "boulder", (inked("M-18 10L-13 -9L2 -16L17 -4L15 12Z", "#c2bdb2", 2), flat("M2 -15L16 -4L14 11L3 6Z", "#8c877d"))
)
_PLANKS = Symbol("planks", (stroke("M-12 0L12 0", 2.5, "#a08b66"),))
_TUFTS = tuple(
    Symbol(f"tuft-{n}", (stroke(path, 2.5, "#93ad66"),))
    for n, path in enumerate(("M-6 4L-9 -4M0 4L0 -7M6 4L9 -4", "M-3 4L-6 -5M3 4L5 -4"))
)

GRASS = Look(Ground("grass", "#b2c784", _TUFTS), spacing=13)
SNOW = Look(Ground("snow", "#edf1f3"))
FRAME = Ground("frame", "#4b3524")
SHADOW = Ground("shadow", "#1c2414", opacity=0.35)
ROOF_IN_SHADE = Ground("roof-in-shade", "#3a1408", opacity=0.3)

LOOKS = {
    "wood": Look(Ground("wood", "#35632f", _TREES), _edge("wood", "#254a23", 0.05), 3.4, is_tall=True),
    "orchard": Look(Ground("orchard", "#9dbb6c", (_FRUIT_TREE,)), _edge("orchard", "#5f8440", 0.035, 0.1, 0.09), 4),
    "hedge": Look(Ground("hedge", "#35632f", (_BUSH,)), _edge("hedge", "#254a23", 0.04), 1.3, is_tall=True),
    "field": Look(Ground("field", "#e3cd7c", (_CORN,)), _edge("field", "#b99a3c", 0.035), 3.6),
    "wall": Look(Ground("wall", "#c9c3b6"), _edge("wall", "#57524a", 0.045), is_tall=True),
    "house": Look(Ground("house", "#c98763"), _edge("house", "#4a2a1c", 0.05), is_tall=True),
    "ruin": Look(Ground("ruin", "#bdb4a4", (_RUBBLE,)), _edge("ruin", "#57524a", 0.08, 0.3, 0.2), 2.6),
    "rocks": Look(Ground("rocks", "#a9a497", (_BOULDER,)), _edge("rocks", "#6d685e", 0.035), 3.2),
    "cliff": Look(Ground("cliff", "#77726a", (_BOULDER,)), _edge("cliff", INK, 0.06), 3.6, is_tall=True),
    "marsh": Look(Ground("marsh", "#9dbfa2", (_REEDS,)), _edge("marsh", "#6f9a80", 0.03, 0.1, 0.09), 4),
    "water": Look(Ground("water", "#5fa3cc", (_RIPPLE,)), _edge("water", "#3d7396", 0.04), 5),
    "ford": Look(Ground("ford", "#b4d6df", (_STONES,)), spacing=2.6),
    "bridge": Look(Ground("bridge", "#d3bf98", (_PLANKS,)), _edge("bridge", "#5c4630", 0.06), 2.4, is_tall=True),
    "road": Look(Ground("road", "#e0d3ae"), _edge("road", "#b7a67a", 0.025)),
}
# By height, from 1.
HILLS = tuple(
    Look(Ground(f"hill-{height}", colour), _edge("hill", "#8a6d3b", 0.045), is_tall=True)
    for height, colour in enumerate(("#cdcd8c", "#dcc58a", "#d9ae78"), 1)
)
SNOWY_HILLS = tuple(
    Look(Ground(f"hill-{height}", colour), _edge("hill", "#7c8894", 0.045), is_tall=True)
    for height, colour in enumerate(("#dfe4e6", "#d3d6d4", "#c8c5bd"), 1)
)

_RAIN = Symbol("rain", (stroke("M8 -22L-2 6M30 -6L20 22", 3, "#3f6583", 0.6),))
_FLAKES = Symbol("flakes", (stroke("M-40 12L10 -8M-10 26L40 6", 5, "#9fb2c4", 0.7),))
# Laid over the whole table.
WASHES = {
    "grey": Look(Ground("grey", "#6d7580", opacity=0.12)),
    "rain": Look(Ground("rain", "#51677d", (_RAIN,), opacity=0.2), spacing=11),
    "fog": Look(Ground("fog", "#eef0f0", opacity=0.42)),
    "blizzard": Look(Ground("blizzard", "#ffffff", (_FLAKES,), opacity=0.35), spacing=12),
    "night": Look(Ground("night", "#101c55", opacity=0.4)),
}

GRID = Pen("grid", (Stroke("#1f2a14", 0.02, opacity=0.3),))
NIGHT_GRID = Pen("grid", (Stroke("#ffffff", 0.02, opacity=0.3),))
TICKS = Pen("ticks", (Stroke("#f1e3c0", 0.03),))
