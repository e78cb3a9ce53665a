"""How each terrain is drawn, with the roads and rivers that cross it."""

from rules.boards.scenery import COPSES, FOREST, MOUNTAIN, PLAINS, SEA, SWAMP, speckled
from rules.kernel.scene import Ground, Pen, Shape, Stroke, Symbol


def _hills(id: str, *humps: tuple[int, int, int]) -> Symbol:
    """Each is its foot's x and y, and its half-width; the farthest first."""
    shapes: list[Shape] = []
    for x, y, half in humps:
        rise, shoulder = round(half * 0.8), round(half * 0.5)
        east = f"C{x + shoulder} {y - rise} {x + half - 12} {y - 10} {x + half} {y}"
        hump = f"M{x - half} {y}C{x - half + 12} {y - 10} {x - shoulder} {y - rise} {x} {y - rise}{east}"
        shade = f"M{x} {y - rise}{east}H{x + 8}Q{x + shoulder} {y - shoulder} {x} {y - rise}Z"
        shapes += Shape(hump, "#cdbd74"), Shape(shade, "#6f5f2e", opacity=0.35), Shape(hump, None, "#6f5f2e", 3)
    return Symbol(id, tuple(shapes))


_HILLS = (
    _hills("hills-0", (-40, 6, 38), (38, 16, 42), (-8, 56, 48)),
    _hills("hills-1", (36, 2, 38), (-38, 22, 44), (16, 58, 46)),
)
_GREEN = "#a3c27d"

GROUNDS = {
    "clear": PLAINS,
    "woods": Ground("woods", _GREEN, FOREST.motifs),
    "hills": Ground("hills", "#d9cb8b", _HILLS),
    "sand": speckled("sand", "#f4e3ab", "m-20 2q14-16 24-8t18 8m-24 7h.1m10 1h.1", "#c79f55"),
    "marsh": SWAMP,
    "mountain": MOUNTAIN,
    "water": Ground("water", SEA.colour, SEA.motifs),  # with no surf, which would spill off the board
}
# Where a town stands, or a road runs between the trees.
GLADE = Ground("glade", _GREEN, COPSES.motifs)

RIVER = Pen("river", (Stroke("#35698c", 0.24), Stroke("#74bde6", 0.18)))
ROAD = Pen("road", (Stroke("#7d5a33", 0.135), Stroke("#f0d9a8", 0.075)))
