"""Troops at sea, and battles between ships."""

from collections.abc import Iterator

from rules.boards.regions import cheapest
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order
from rules.operations.air import covering, striking
from rules.operations.control import is_alive, lose, occupy
from rules.operations.events import UnitMoved, about
from rules.operations.fight import Fight, Fighter
from rules.operations.modifiers import allowance
from rules.operations.movement import is_mobile, travellers, up_to_enemy
from rules.operations.routes import landing_route, link, steps
from rules.operations.state import State, Unit
from rules.operations.turn import Entry, Turn, Voyage
from rules.operations.world import RegionId

_COMBAT = "operations.naval.combat"


def _is_transport(state: State, unit: Unit) -> bool:
    return state.kind(unit).domain == "sea" and "transport" in state.kind(unit).traits


def embark(turn: Turn) -> Iterator[Event]:
    """Cargo stays on the map in its port until it comes ashore, which keeps its room there if it has to turn back."""
    state = turn.state
    assigned = travellers(turn)
    shipped = [(order, unit) for order, unit in assigned if order.verb == "SHIP"]
    bound = {unit.id: order["region"] if order.verb == "SHIP" else "" for order, unit in assigned if order["unit"]}
    for order, unit in shipped:
        if _is_transport(state, unit):
            turn.note(order, "no_cargo", unit, goal=order["region"])
        elif unit.is_inside:
            turn.note(order, "besieged", unit, region=unit.region)
        elif state.kind(unit).domain != "land" or not state.kind(unit).move:
            turn.note(order, "not_cargo", unit)
        elif voyage := _berth(turn, order, unit, bound):
            voyage.cargo.append((unit, order))
            turn.moved |= {unit.id, voyage.transport.id}
    for voyage in turn.voyages:
        route = up_to_enemy(voyage.route, state.patrolled_by(turn.enemy))
        turn.routes[voyage.transport.id] = route
        for order, unit in shipped:
            if unit is voyage.transport:
                turn.note(order, "carried", unit, goal=voyage.shore)
        yield UnitMoved(**about(voyage.transport), route=route, cause="sail")


def _berth(turn: Turn, order: Order, unit: Unit, bound: dict[str, RegionId]) -> Voyage | None:
    """A transport that takes the unit where it is going. `bound` is where the units with a line of their own go."""
    state, shore, port = turn.state, order["region"], unit.region
    size, capacity = state.kind(unit).stacking, turn.defaults.transport_capacity
    going = [voyage for voyage in turn.voyages if voyage.shore == shore]
    loads = [state.stacking([aboard for aboard, _order in voyage.cargo]) for voyage in going]
    loading = (one for one, load in zip(going, loads, strict=True) if one.route[0] == port and load + size <= capacity)
    voyage = next(loading, None) or _charter(turn, order, unit, bound)
    if voyage and size > state.room(turn.seat, shore) - sum(loads):
        turn.note(order, "overstacked", unit, goal=shore, limit=state.world.terrain(shore).stacking, region=port)
        return None
    if voyage and not voyage.cargo:
        turn.voyages.append(voyage)
    return voyage


def _charter(turn: Turn, order: Order, unit: Unit, bound: dict[str, RegionId]) -> Voyage | None:
    state, shore = turn.state, order["region"]
    ships = state.units_in(turn.seat, unit.region, "sea") if state.has(turn.seat, "port", unit.region) else []
    free = [one for one in ships if _is_transport(state, one) and is_mobile(turn, one)]
    free = sorted((one for one in free if bound.get(one.id, shore) == shore), key=lambda one: one.id not in bound)
    if not free or state.kind(unit).stacking > turn.defaults.transport_capacity:
        turn.note(order, "no_transport", unit, region=unit.region)
    elif (route := landing_route(state, free[0], shore)) is None:
        turn.note(order, "no_shore", unit, goal=shore)
    elif len(route) - 1 > (most := max(1, allowance(state, free[0]))):
        turn.note(order, "too_far", unit, goal=shore, distance=len(route) - 1, range=most)
    else:
        return Voyage(free[0], route, shore)
    return None


def fight_at_sea(turn: Turn) -> Iterator[Event]:
    state = turn.state
    for sea in filter(state.world.is_sea, state.world.regions):
        if enemies := state.units_in(turn.enemy, sea, "sea"):
            ships, raiders = state.units_in(turn.seat, sea, "sea"), striking(turn, sea)
            if ships or raiders:
                guards = covering(turn, sea) if ships else []
                yield from _engage(turn, Fight(turn, sea, "naval", [*ships, *raiders, *enemies, *guards]))


def _is_ship(one: Fighter) -> bool:
    return one.kind.domain == "sea"


def _engage(turn: Turn, fight: Fight) -> Iterator[Event]:
    sides = turn.seat, turn.enemy
    meet = all(fight.of(seat, _is_ship) for seat in sides)
    for seat, other in sides, sides[::-1]:
        if aircraft := fight.of(seat, lambda one: one.has("tactical")):
            gunners = range(len(fight.of(other, lambda one: one.kind.is_warship)))
            fight.flak([aircraft[n % len(aircraft)] for n in gunners], turn.defaults.warship_flak, _COMBAT)
            fight.record(fight.volley("air", aircraft.__contains__, _is_ship))
    for n in range(turn.defaults.naval_rounds):
        fight.record(fight.volley("further" if n else "main", lambda one: one.kind.is_warship, _is_ship))
    if not meet or not fight.rounds:
        yield from fight.close()
        return
    sunk = [seat for seat in sides if not fight.of(seat, _is_ship)]
    has_lost_more = fight.lost(turn.enemy, _is_ship) > fight.lost(turn.seat, _is_ship)
    loser = sunk[0] if sunk else turn.enemy if has_lost_more else turn.seat
    yield from fight.close(loser=loser, exit="destroyed" if sunk else "losses")
    yield from _run_for_port(turn, loser, fight.region)


def _run_for_port(turn: Turn, seat: SeatId, sea: RegionId) -> Iterator[Event]:
    state = turn.state
    ways = cheapest(sea, lambda here: steps(state, seat, "sea", here))
    route = next((route for id, (_cost, route) in ways.items() if not state.world.is_sea(id)), None)
    for ship in state.units_in(seat, sea, "sea"):
        voyage = next((one for one in turn.voyages if one.transport is ship), None)
        if voyage:
            yield UnitMoved(**about(ship), route=turn.routes[ship.id][::-1], cause="retreat")
        elif route:
            yield UnitMoved(**about(ship), route=route, cause="retreat")
        else:
            yield from lose(state, ship, "trapped")


def disembark(turn: Turn) -> Iterator[Event]:
    state = turn.state
    for voyage in turn.voyages:
        transport, sailed = voyage.transport, turn.routes[voyage.transport.id]
        if not is_alive(state, transport):
            for unit, order in voyage.cargo:
                turn.note(order, "sunk", unit, region=sailed[-1])
                yield from lose(state, unit, "cargo")
        elif transport.region == voyage.route[-1]:
            yield from _land(turn, voyage)
        else:
            for unit, order in voyage.cargo:
                turn.note(order, "turned_back", unit, region=sailed[-1], goal=voyage.shore)
            if transport.region != sailed[0]:
                yield UnitMoved(**about(transport), route=sailed[::-1], cause="return")


def _land(turn: Turn, voyage: Voyage) -> Iterator[Event]:
    state, shore, is_beach = turn.state, voyage.shore, voyage.route[-1] != voyage.shore
    route = (*voyage.route, shore) if is_beach else voyage.route
    is_opposed = shore in state.held_by(turn.enemy)
    for unit, order in voyage.cargo:
        turn.routes[unit.id] = route
        turn.note(order, "landed" if is_beach else "shipped", unit, route=" ".join(route))
        yield UnitMoved(**about(unit), route=route, cause="land" if is_beach else "ship")
        if is_opposed:
            entry = Entry(route[-2], link(state, route[-2], shore).attack, route[0], voyage.transport.id)
            turn.attacks.setdefault(shore, {})[unit.id] = entry
    if not is_opposed and any(state.kind(unit).holds_ground for unit, _order in voyage.cargo):
        yield from occupy(state, turn.seat, shore)
