"""Prices, and the recovery table."""

from rules.empires.lands import Settlement
from rules.kernel.dice import D6, Table

POINTS_A_CROWN = 100
DEAREST_ITEM = 100
HIGHEST_LEVEL = 4
SHIP_CROWNS = 2
# In crowns, by what stands there and what it becomes.
WORKS: dict[tuple[Settlement | None, Settlement], int] = {
    ("village", "fortress"): 5,
    ("barren", "fortress"): 10,
    ("village", "city"): 15,
}

RECOVERY = Table("empires.winter.recovery", D6, {(1, 3): "nothing", (4, 5): "a village or barren land", 6: "anything"})
