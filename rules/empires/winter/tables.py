"""The tables of early winter."""

from typing import Literal

from rules.kernel.dice import D6, TWO_D6, Table

# Points lost for each pip of a second D6.
HOSTILE_LAND: Table[int | Literal["destroyed"]] = Table(
    "empires.winter.retreat", D6, {1: "destroyed", 2: 200, 3: 100, 4: 70, 5: 50, 6: 30}
)
HARD_GOING = Table("empires.winter.retreat", D6, {(1, 4): "perilous", (5, 6): "safe"})

WINTER_EVENTS = Table(
    "empires.winter.events",
    TWO_D6,
    {
        2: "dragons",
        3: "revolt",
        4: "rebellion",
        5: "plague",
        6: "raids",
        7: "taxes",
        8: "harvest",
        9: "tribute",
        10: "famine",
        11: "treason",
        12: "dragons",
    },
)
