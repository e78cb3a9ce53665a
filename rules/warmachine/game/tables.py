"""The game's figures. Those of the battle itself lie one package up."""

from fractions import Fraction
from typing import Literal

Terrain = Literal["clear", "woods", "hills", "sand", "marsh", "mountain", "water"]
Tactic = Literal["attack", "overrun", "envelop", "trap", "hold", "withdraw"]
Forage = Literal["off", "light", "heavy"]
Fatigue = Literal["N", "M", "S", "E"]

DAYS = 7  # in a turn
TURNS_A_MONTH = 4
LEAST_HEADS = 20
MOST_HEADS = 100_000_000
MOST_ARMIES = 30  # of a side

# Nothing enters water.
COSTS: dict[Terrain, int] = {"clear": 120, "woods": 180, "hills": 180, "sand": 180, "marsh": 240, "mountain": 240}
ROAD_COST, FORD_COST = 80, 60
SIZE_PACE = {100: Fraction(1, 2), 50: Fraction(2, 3), 0: Fraction(1)}  # for more heads than the key
FORAGE_PACE: dict[Forage, Fraction] = {"off": Fraction(1), "light": Fraction(2, 3), "heavy": Fraction(1, 3)}
LADEN_PACE = Fraction(2, 3)
PARTS = 54  # a tally counts in these parts of a point, which every product of the three fractions fills exactly

MOST_FOOD, LIGHT_LOAD = 14, 7  # days
FORAGE_TARGETS: dict[Forage, int] = {"light": 2, "heavy": 4}
FORAGE_GROUND: dict[Terrain, int] = {"clear": 1, "mountain": -1, "sand": -1}
FATIGUES: tuple[Fatigue, ...] = ("N", "M", "S", "E")

HEADS_A_PRIEST = 25
FAMINE_PERCENT = 10
SPARED_TURNS = 52
MOUNTED_PERCENT = 20  # from which bad ground hampers an army

# The flags that the game sets for each battle, and those that an army only has on its own ground.
AUTOMATIC_FLAGS = (
    "home", "beat_foe", "spared", "enemy_marching", "in_place", "rough", "deep_water", "defile",
    "mire", "shifting", "mounts_hampered",
)  # fmt: skip
NATIVE_GROUND: dict[str, tuple[Terrain, ...]] = {
    "elf_woods": ("woods",),
    "dwarf_hills": ("hills", "mountain"),
    "halfling_ground": ("clear", "woods"),
}
