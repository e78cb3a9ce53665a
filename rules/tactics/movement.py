"""How far a unit can go, and by which way. These take a state or a view alike."""

from collections.abc import Collection, Sequence

from rules.boards.squares import Cell
from rules.tactics.state import Field, Unit, weather_for
from rules.tactics.tables import BLITZ_MOVE, LANDINGS


def allowance(field: Field, unit: Unit) -> int:
    """Its movement points this turn."""
    if field.rules.fuel and not unit.fuel:
        return 0
    points = unit.kind.move + BLITZ_MOVE * (field.powers.get(unit.side) == "BLITZ")
    weather = weather_for(field, unit.side)
    if weather == "snow":
        return points // 2
    return points - (weather == "rain" and unit.kind.class_ == "vehicle")


def reach(field: Field, unit: Unit, enemies: Collection[Cell]) -> dict[Cell, int]:
    """The cost of each cell that it can get to this turn, with its own and those where a friend stands."""
    points, found = allowance(field, unit), {}
    for cell, spent, _before in field.ground.board.spread(unit.cell, field.ground.costs(unit.kind.gear), enemies):
        if spent > points:
            break
        found[cell] = spent
    return found


def route(field: Field, unit: Unit, stops: Sequence[Cell], enemies: Collection[Cell]) -> list[Cell] | None:
    """The cheapest way through the stops, however long, without its own cell. A stop may hold an enemy."""
    costs, here = field.ground.costs(unit.kind.gear), unit.cell
    way: list[Cell] = []
    for stop in stops:
        leg = field.ground.board.path(here, stop, costs, set(enemies) - {stop})
        if leg is None:
            return None
        way, here = way + leg, stop
    return way


def affordable(field: Field, unit: Unit, way: Sequence[Cell]) -> list[Cell]:
    """As much of the way as it can pay for this turn."""
    costs, points = field.ground.costs(unit.kind.gear), allowance(field, unit)
    for steps, cell in enumerate(way):
        points -= costs[cell]
        if points < 0:
            return list(way[:steps])
    return list(way)


def can_unload(field: Field, transport: Unit, cell: Cell) -> bool:
    """From that cell."""
    return transport.type != "LANDER" or field.ground[cell].name in LANDINGS
