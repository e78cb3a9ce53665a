"""How each terrain is drawn."""

from rules.boards.scenery import COPSES, FOREST, MOUNTAIN, PLAINS, RIVER, SEA, SWAMP, speckled
from rules.empires.world import Terrain
from rules.kernel.scene import Ground, Pen, Stroke

__all__ = ["COPSES", "DEEP_RIVER", "FOREST", "GROUNDS", "RIVER", "STREAM"]

GROUNDS: dict[Terrain, Ground] = {
    "plains": PLAINS,
    "coast": speckled("coast", "#f1e4b3", "h.1m9 5h.1m-15 3h.1m9-15h.1", "#bfa466"),
    "river": Ground("river", "#bbda9a"),
    "mountain": MOUNTAIN,
    "swamp": SWAMP,
    "sea": SEA,
}

STREAM = Pen("stream", (Stroke("#35698c", 0.115), Stroke("#7fc4e8", 0.065)))
DEEP_RIVER = Pen("deep-river", (Stroke("#35698c", 0.33), Stroke("#5aa5d6", 0.27), Stroke("#245c9c", 0.14)))
