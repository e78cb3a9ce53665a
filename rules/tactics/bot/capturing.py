"""Which buildings the infantry takes."""

from collections.abc import Callable

from rules.boards.squares import Cell
from rules.tactics.bot.atlas import ways_to
from rules.tactics.bot.plan import Plan
from rules.tactics.state import Unit
from rules.tactics.tables import BUILDING_POINTS

LEAST_HP = 4  # with fewer, a capture takes too long to be worth starting


def appeal(plan: Plan, cell: Cell) -> int:
    """How many steps further a unit would walk for this building than for a neutral city."""
    if cell in plan.enemy_hqs:
        return 4
    return 3 * bool(plan.ground[cell].builds) + bool(plan.view.buildings[cell].owner)


def open_buildings(plan: Plan) -> list[Cell]:
    """In a battle there is no income, and only an HQ is worth the time."""
    wanted = plan.enemy_hqs if plan.view.rules.mode == "battle" else plan.wanted
    return [cell for cell in wanted if cell not in plan.claimed]


def choose(plan: Plan, steps: Callable[[Cell], float | None]) -> Cell | None:
    """The best building that nobody is after, given the steps to each, or None for one out of reach."""
    costs = {cell: far - appeal(plan, cell) for cell in open_buildings(plan) if (far := steps(cell)) is not None}
    return min(costs, key=costs.__getitem__, default=None)


def on_foot(plan: Plan, unit: Unit) -> Cell | None:
    return choose(plan, ways_to(plan.ground, unit.kind.gear, unit.cell).get)


def carry_on(plan: Plan) -> None:
    for unit in plan.idle():
        if unit.cell in plan.wanted and plan.view.buildings[unit.cell].points < BUILDING_POINTS:
            _capture(plan, unit, unit.cell)


def start(plan: Plan) -> None:
    for unit in sorted(plan.idle(), key=lambda unit: (unit.cell not in plan.wanted, -unit.hp)):
        if unit.kind.class_ == "infantry" and unit.hp >= LEAST_HP:
            stops = plan.stops(unit)
            if cell := choose(plan, {cell: int(cell != unit.cell) for cell in stops}.get):
                _capture(plan, unit, cell)


def _capture(plan: Plan, unit: Unit, cell: Cell) -> None:
    plan.move(unit, cell)
    plan.write("CAPTURE", unit.id)
    plan.claimed.add(cell)
