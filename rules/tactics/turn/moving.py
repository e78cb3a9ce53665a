"""Moving, boarding and landing."""

from collections.abc import Iterator, Sequence

from rules.boards.squares import Cell, distance
from rules.kernel.events import Event
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible
from rules.tactics import movement
from rules.tactics.events.units import (
    UnitMoved,
    UnitUnloaded,
    about,
)
from rules.tactics.state import Unit
from rules.tactics.turn.progress import Progress


def move(turn: Progress, order: Order) -> Iterator[Event]:
    unit = turn.unit(order["unit"])
    way = _way(turn, unit, order.all("route"))
    if way:
        yield from _follow(turn, order, unit, way)
    else:
        yield turn.verdict(order, "already_there", unit=unit.id, cell=unit.cell)


def load(turn: Progress, order: Order) -> Iterator[Event]:
    unit, transport = turn.unit(order["unit"]), turn.unit(order["transport"])
    if unit.kind.class_ not in transport.kind.carries:
        raise Impossible("cannot_carry", unit=unit.id, transport=transport.id)
    turn.must_be_free(transport)
    if transport.id in turn.moved:
        raise Impossible("transport_moved", transport=transport.id)
    yield from _follow(turn, order, unit, _way(turn, unit, [transport.cell]), transport)


def _way(turn: Progress, unit: Unit, stops: Sequence[Cell]) -> list[Cell]:
    ground = turn.state.ground
    for cell in map(turn.cell, stops):
        if unit.kind.gear not in ground[cell].costs:
            raise Impossible("impassable", unit=unit.id, cell=cell, terrain=ground[cell].name)
    turn.must_be_free(unit)
    if unit.id in turn.moved:
        raise Impossible("has_moved", unit=unit.id)
    if turn.state.rules.fuel and not unit.fuel:
        raise Impossible("no_fuel", unit=unit.id)
    way = movement.route(turn.state, unit, stops, _reported_cells(turn))
    if way is None:
        raise Impossible("no_route", cell=unit.cell, goal=stops[-1])
    return way


def _reported_cells(turn: Progress) -> set[Cell]:
    return {enemy.cell for enemy in turn.reported.values() if not turn.state.sides[enemy.side].is_out}


def _follow(
    turn: Progress, order: Order, unit: Unit, way: list[Cell], transport: Unit | None = None
) -> Iterator[Event]:
    others = {cell: other for cell, other in turn.state.occupants().items() if other is not unit}
    steps = movement.affordable(turn.state, unit, way)
    reason, goal = "moved" if steps == way else "out_of_points", way[-1]
    if blocked := next((cell for cell in steps if cell in others and others[cell].side != unit.side), None):
        steps, goal = steps[: steps.index(blocked)], blocked
        reason = "met_enemy" if blocked in _reported_cells(turn) else "ambushed"

    facts: dict[str, str | int] = {"unit": unit.id}
    if transport and reason != "ambushed":
        is_full = len(turn.side.passengers(transport)) >= transport.kind.seats
        reason = "transport_full" if is_full else "loaded" if reason == "moved" else "transport_far"
        facts["transport"] = transport.id
    while reason != "loaded" and steps and steps[-1] in others:
        if reason in ("moved", "out_of_points"):
            reason, goal, facts["other"] = "met_friend", steps[-1], others[steps[-1]].id
        steps.pop()

    route = (unit.cell, *steps)
    if steps:
        turn.moved.add(unit.id)
        yield UnitMoved(**about(unit), route=route, boards=transport.id if transport and reason == "loaded" else "")
    elif reason == "transport_full":
        reason = "no_seat"
    elif reason != "ambushed":
        reason, goal = "no_room" if way[0] in others else "too_slow", way[0]
    if reason == "ambushed":
        turn.done[unit.id] = "was_ambushed"
    yield turn.verdict(order, reason, **facts, cell=unit.cell, goal=goal, route=" ".join(route))


def unload(turn: Progress, order: Order) -> Iterator[Event]:
    unit = turn.unit(order["unit"])
    if not unit.aboard:
        raise Impossible("not_aboard", unit=unit.id)
    transport = turn.side.units[unit.aboard]
    if transport.aboard or turn.done.get(transport.id) == "just_unloaded":
        raise Impossible("nested", unit=unit.id, transport=transport.id)
    if turn.done.get(transport.id) != "has_unloaded":
        turn.must_be_free(transport)
    if not movement.can_unload(turn.state, transport, transport.cell):
        raise Impossible("no_landing", transport=transport.id)
    cell = landing(turn, unit, order.all("cells"))
    if cell is None:
        raise Impossible("stays_aboard", unit=unit.id, cell=transport.cell)
    turn.done |= {unit.id: "just_unloaded", transport.id: "has_unloaded"}
    yield UnitUnloaded(**about(unit), transport=transport.id, cell=cell)
    yield turn.verdict(order, "unloaded", unit=unit.id, transport=transport.id, cell=cell)


def landing(turn: Progress, passenger: Unit, cells: Sequence[Cell]) -> Cell | None:
    open, taken = turn.state.ground.costs(passenger.kind.gear), turn.state.occupants()
    usable = (cell for cell in cells if cell in open and cell not in taken)
    return next((cell for cell in usable if distance(cell, passenger.cell) == 1), None)
