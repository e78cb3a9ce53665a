"""The tables of Grush's variant."""

from rules.empires.lands import Settlement
from rules.empires.scenario import Scenario
from rules.empires.tables import GARRISON
from rules.kernel.dice import D6, TWO_D6, Table

SETTLEMENTS: Table[Settlement] = Table(
    "empires.grush.settlements", TWO_D6, {(2, 5): "barren", (6, 8): "village", (9, 10): "fortress", (11, 12): "city"}
)

ADJUSTMENT = Table("empires.grush.cities", D6, {1: "one step down", (2, 5): "no change", 6: "one step up"})

_GARRISONS = "empires.grush.garrisons"
GARRISONS: dict[Settlement | None, Table[int]] = {
    "village": Table(_GARRISONS, D6, {1: 100, 2: 200, 3: 300, 4: 400, 5: 500, 6: 600}),
    "fortress": Table(_GARRISONS, D6, {1: 200, 2: 400, 3: 600, 4: 800, 5: 1000, 6: 1200}),
    "city": Table(_GARRISONS, D6, {1: 300, 2: 600, 3: 900, 4: 1200, 5: 1500, 6: 1800}),
}


def garrisons(scenario: Scenario) -> dict[Settlement | None, Table[int]]:
    return GARRISONS if scenario.variant == "grush" else GARRISON
