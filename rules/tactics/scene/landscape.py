"""Terrain and buildings."""

from rules.kernel.scene import OWNER, Ground, Pen, Shape, Stroke, Symbol
from rules.kernel.shapes import INK, WHITE, box, flat, oval, scaled, stroke
from rules.tactics.scene.drawing import CELL, GLASS, IRON, STEEL, YELLOW, solid

_GRASS, _WATER, _WALL = "#bfdc84", "#7cc0e8", "#f4efe2"


def _motif(id: str, *shapes: Shape) -> Symbol:
    return Symbol(id, scaled(shapes, CELL, CELL))


def _fir(x: int, y: int) -> tuple[Shape, ...]:
    left = f"M{x} {y - 42}L{x - 12} {y - 22}L{x - 7} {y - 22}L{x - 17} {y - 4}L{x} {y - 4}"
    right = f"L{x + 17} {y - 4}L{x + 7} {y - 22}L{x + 12} {y - 22}Z"
    return (
        stroke(f"M{x} {y - 4}L{x} {y + 1}", 5, "#5b4026"),
        Shape(left + right, "#2f7a41", "#1f5230", 2),
        flat(left + "Z", "#4a9a52"),
    )


def _waves(x: int, y: int) -> Shape:
    return stroke(f"M{x} {y}Q{x + 6} {y + 6} {x + 12} {y}Q{x + 18} {y + 6} {x + 24} {y}", 3, "#b5def5")


def _tuft(x: int, y: int) -> Shape:
    return stroke(f"M{x - 6} {y - 5}L{x - 3} {y}M{x} {y - 8}L{x} {y}M{x + 6} {y - 5}L{x + 3} {y}", 2.4, "#9cc064")


_PEAKS = _motif(
    "mountain",
    Shape("M0 38L24 -10L46 38Z", "#96805f", "#5d4b35", 2),
    Shape("M-45 40L-6 -34L32 40Z", "#b39b74", "#5d4b35", 2),
    flat("M-6 -34L32 40L4 40L-4 12L2 -6Z", "#8a7455"),
    flat("M-6 -33L6 -10L-1 -14L-7 -6L-12 -14L-18 -10Z", WHITE),
)
_ROCKS = _motif(
    "reef",
    stroke(oval(-16, 26, 22, 8) + oval(20, 0, 19, 7), 3, WHITE),
    Shape(
        "M-32 26L-24 4L-16 12L-10 0L0 26ZM7 0L16 -22L24 -10L28 -14L33 0ZM18 36L25 22L33 36Z", "#7d7468", "#48423a", 2
    ),
)
_SAND = _motif("beach", flat(oval(-22, 18, 2) + oval(14, -6, 2) + oval(26, 26, 2) + oval(-2, 30, 2), "#cdb271"))

# By the terrain's name. A building stands on a lot, and a road is laid over the grass.
GROUNDS = {
    "plain": Ground("plain", _GRASS, (_motif("tuft", _tuft(-14, 24)), _motif("tufts", _tuft(20, 6), _tuft(-4, 32)))),
    "road": Ground("road", _GRASS),
    "forest": Ground("forest", "#93c268", (_motif("forest", *_fir(14, 8), *_fir(-22, 34), *_fir(22, 42)),)),
    "mountain": Ground("mountain", "#c4cb8c", (_PEAKS,)),
    "beach": Ground("beach", "#f3e2a9", (_SAND,)),
    "sea": Ground("sea", _WATER, (_motif("wave", _waves(-24, 18)), _motif("swell", _waves(2, 4))), water=True),
    "reef": Ground("reef", "#8fd3e0", (_ROCKS,), water=True),
}
LOT = Ground("lot", "#dedacb")
ROAD = Pen("road", (Stroke("#85806f", 0.5), Stroke("#b9b5aa", 0.43), Stroke("#f4efe2", 0.04, (0.15, 0.175))))
ROAD_SAMPLE = Ground(
    "road",
    _GRASS,
    (Symbol("road", (flat(box(-97, -28, 97, 28), "#b9b5aa"), stroke("M-70 0L-30 0M20 0L60 0", 9, _WALL))),),
)


def _windows(left: int, top: int, columns: int, rows: int) -> Shape:
    corners = ((left + 10 * column, top + 11 * row) for column in range(columns) for row in range(rows))
    return flat("".join(box(x, y, x + 5, y + 6) for x, y in corners), IRON)


BUILDINGS = {
    "city": Symbol(
        "city",
        (
            solid(box(0, -18, 32, 36), _WALL),
            solid(box(-2, -27, 34, -16)),
            _windows(8, -9, 2, 4),
            solid(box(-32, 10, 2, 36), _WALL),
            solid("M-37 12L-15 -12L7 12Z"),
            _windows(-23, 19, 2, 1),
        ),
    ),
    "workshop": Symbol(
        "workshop",
        (
            solid("M20 6L22 -32L33 -32L35 6Z", STEEL),
            solid("M-36 12L-36 -2L-14 -16L-14 -2L8 -16L8 -2L36 -2L36 12Z"),
            solid(box(-36, 12, 36, 36), _WALL),
            flat(box(-28, 18, 0, 36), IRON),
            stroke("M-26 24L-2 24M-26 30L-2 30", 2, YELLOW),
            _windows(10, 20, 2, 1),
        ),
    ),
    "airport": Symbol(
        "airport",
        (
            solid(box(-38, 17, 38, 37), IRON),
            stroke("M-30 27L-20 27M-6 27L6 27M20 27L30 27", 3.5, WHITE),
            solid(box(18, -14, 30, 17), _WALL),
            solid("M14 -12L11 -23L37 -23L34 -12Z", GLASS),
            solid(box(10, -30, 38, -22, 3)),
            solid("M-36 17Q-36 -12 -13 -12Q10 -12 10 17Z"),
            flat("M-25 16Q-25 0 -13 0Q-1 0 -1 16Z", _WALL),
        ),
    ),
    "port": Symbol(
        "port",
        (
            Shape(box(-38, 12, 38, 38, 4), _WATER, INK, 2),
            *(
                stroke(f"{oval(4, -24, 7)}M4 -16L4 30M-10 -7L18 -7M-21 9Q-16 30 4 30Q24 30 29 9", width, colour)
                for width, colour in ((12, INK), (7.5, OWNER))
            ),
        ),
    ),
    "hq": Symbol(
        "hq",
        (
            stroke("M4 -14L4 -42", 3),
            solid("M4 -43L34 -35L4 -25Z"),
            solid("M-37 37L-37 2L-29 2L-29 9L29 9L29 2L37 2L37 37Z", _WALL),
            solid("M-22 37L-22 -18L-12 -18L-12 -11L-5 -11L-5 -18L5 -18L5 -11L12 -11L12 -18L22 -18L22 37Z"),
            Shape("M0 -4L5 8L17 8L8 16L11 28L0 21L-11 28L-8 16L-17 8L-5 8Z", YELLOW, INK, 1.5),
        ),
    ),
}
