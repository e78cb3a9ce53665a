"""Where the beaten go."""

from collections.abc import Collection, Iterator, Sequence
from math import inf

from rules.boards.regions import cheapest
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.operations.control import fortress_room, hurt, is_alive, lose, occupy
from rules.operations.events import UnitMoved, UnitSheltered, about
from rules.operations.routes import Route, land_neighbours
from rules.operations.state import State, Unit
from rules.operations.supply import network
from rules.operations.turn import Entry, Turn
from rules.operations.world import RegionId, rank


def _safe(state: State, seat: SeatId) -> set[RegionId]:
    return {id for id, owner in state.owners.items() if owner == seat} - state.held_by(state.enemy_of(seat))


def _hops(state: State, first: RegionId, safe: Collection[RegionId]) -> list[Route]:
    """That region, and then those behind it for what does not fit, nearest first."""
    ways = cheapest(first, lambda here: [(id, 1) for id in land_neighbours(state, here) if id in safe])
    return [route for _cost, route in ways.values()]


def ways_out(state: State, seat: SeatId, region: RegionId, origins: Collection[RegionId]) -> list[Route]:
    """A defender's lines of retreat, best first."""
    safe, supplied = _safe(state, seat) - {region, *origins}, network(state, seat)
    fallback = state.sides[seat].fallbacks.get(region)
    firsts = [id for id in land_neighbours(state, region) if id in safe]
    firsts.sort(key=lambda id: (id != fallback, supplied.get(id, inf), rank(id)))
    return [route for first in firsts for route in _hops(state, first, safe)]


def _with_room(state: State, unit: Unit, ways: Sequence[Route]) -> Route | None:
    return next((way for way in ways if state.kind(unit).stacking <= max(0, state.room(unit.side, way[-1]))), None)


def can_leave(state: State, units: Sequence[Unit], ways: Sequence[Route]) -> bool:
    """Whether they all have somewhere to go. Stores that cannot move are left, but troops are not."""
    seat, region = units[0].side, units[0].region
    rooms = [max(0, state.room(seat, id)) for id in dict.fromkeys(way[-1] for way in ways)]
    rooms.append(fortress_room(state, seat, region))
    for unit in units:
        kind = state.kind(unit)
        open = range(0 if kind.move else len(rooms) - 1, len(rooms))
        if (at := next((n for n in open if kind.stacking <= rooms[n]), None)) is not None:
            rooms[at] -= kind.stacking
        elif kind.move or kind.holds_ground:
            return False
    return True


def give_ground(state: State, seat: SeatId, region: RegionId, ways: Sequence[Route]) -> Iterator[Event]:
    for unit in state.units_in(seat, region):
        if state.kind(unit).move and (way := _with_room(state, unit, ways)):
            yield from _fall_back(state, unit, way)
        elif state.kind(unit).stacking <= fortress_room(state, seat, region):
            yield UnitSheltered(**about(unit), region=region, is_inside=True)
        else:
            yield from lose(state, unit, "trapped")


def go_back(turn: Turn, region: RegionId, entries: dict[str, Entry]) -> Iterator[Event]:
    """Beaten attackers return the way they came."""
    state = turn.state
    for unit in state.units_in(turn.seat, region):
        entry = entries.get(unit.id, Entry(region))
        if entry.origin == region and state.holder(region) == turn.seat:
            yield UnitSheltered(**about(unit), region=region, is_inside=True)
            continue
        if entry.port:
            yield from hurt(state, unit, turn.defaults.reembark_loss, "reembark")
        if is_alive(state, unit):
            ways = _hops(state, entry.port or entry.origin, _safe(state, turn.seat) - {region})
            # A leader or support unit may have come through ground that the enemy has since fallen back on.
            closed = {region, *state.held_by(turn.enemy)}
            way = _with_room(state, unit, [way for way in ways if way[-1] not in closed])
            by_sea = turn.routes[entry.transport][:0:-1] if entry.port else ()
            yield from _fall_back(state, unit, (*by_sea, *way)) if way else lose(state, unit, "trapped")
    for id in dict.fromkeys(entry.transport for entry in entries.values()):
        if transport := turn.side.units.get(id):
            yield UnitMoved(**about(transport), route=turn.routes[id][::-1], cause="return")


def _fall_back(state: State, unit: Unit, way: Route) -> Iterator[Event]:
    yield UnitMoved(**about(unit), route=(unit.region, *way), cause="retreat")
    if state.kind(unit).holds_ground:
        yield from occupy(state, unit.side, unit.region)
