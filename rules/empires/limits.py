"""How large a force may be, and how much it may carry."""

from collections.abc import Iterable

from rules.empires.pieces import MAX_PROVISIONS, Force, Unit
from rules.empires.scenario import LORDS_FORCE, Scenario

# Each character adds to a force's rating, so they must not be had for next to nothing.
CHEAPEST_CHARACTER = 25


def largest_force(scenario: Scenario, units: Iterable[Unit]) -> int:
    """The most points that a force holding these units may have."""
    return max(LORDS_FORCE, scenario.force_max) if any(unit.lord for unit in units) else scenario.force_max


def most_provisions(scenario: Scenario, force: Force) -> int:
    if scenario.variant == "grush":
        return 2 if force.points < 1250 else 4 if force.points <= 1500 else 6
    return MAX_PROVISIONS
