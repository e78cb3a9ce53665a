"""With free lists and in Grush's variant, a force's troops are one budget of points."""

from collections.abc import Iterable, Iterator

from rules.empires.events.armies import ModelsTransferred
from rules.empires.events.base import about
from rules.empires.limits import largest_force
from rules.empires.pieces import Force, Unit
from rules.empires.scenario import Scenario
from rules.kernel.events import Event

STEP = 25  # points


def has_budgets(scenario: Scenario) -> bool:
    return scenario.lists == "free"  # as they always are in Grush's variant


def is_budget(unit: Unit) -> bool:
    return unit.category == "core" and not unit.hired


def weight(units: Iterable[Unit]) -> int:
    """The points that count towards a force's limits."""
    return sum(unit.points for unit in units if unit.category != "gear")


def room_in(scenario: Scenario, force: Force) -> int:
    return max(0, largest_force(scenario, force.units.values()) - force.points)


def fold_budgets(force: Force) -> Iterator[Event]:
    """Leaves one unit of troops, and one of siege gear."""
    for category in "core", "gear":
        alike = [unit for unit in force.troops if unit.category == category and not unit.hired]
        for unit in alike[1:]:
            yield ModelsTransferred(
                **about(force),
                unit=unit.id,
                to_force=force.id,
                to_unit=alike[0].id,
                models=unit.models,
                points=unit.points,
            )
