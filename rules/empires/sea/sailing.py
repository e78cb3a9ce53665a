"""A realm's month at sea, just before its forces march: they embark, the fleets sail, and landings are readied."""

from collections.abc import Generator, Iterator

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.diplomacy.breach import break_peace
from rules.empires.events.armies import FleetMoved
from rules.empires.month.orders import Month
from rules.empires.orders import skipped, verdict
from rules.empires.pieces import Fleet, Realm, Route
from rules.empires.sea.battle import foes_at, is_open_to
from rules.empires.sea.events import CourseSet, SeaWeathered
from rules.empires.sea.landings import embark, ready_landings, take_landings
from rules.empires.sea.losses import sink
from rules.empires.sea.tables import HEXES_A_MONTH, SAILING, STORM
from rules.empires.sea.voyages import course_of, own_fleet
from rules.empires.sea.waters import is_open_sea
from rules.empires.sight import glimpse
from rules.empires.state import State
from rules.empires.view import view
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.verdicts import Impossible


def sail(month: Month, realm: Realm) -> Iterator[Event]:
    yield from _take_courses(month, realm)
    yield from take_landings(month, realm)
    passengers = [force for force in realm.forces.values() if force.aboard]
    yield from embark(month, realm)
    for fleet in list(realm.fleets.values()):
        if fleet.route:
            yield from _follow(month.state, fleet, fleet.route)
        yield from _weather(month.state, fleet, month.dice.about(realm.id, fleet.id))
    yield from ready_landings(month, passengers)


def _take_courses(month: Month, realm: Realm) -> Iterator[Event]:
    for order in month.orders(realm.id, "MOVE", "HALT"):
        if not order["force"].startswith("V"):
            continue
        known = view(month.state, realm.id)
        try:
            fleet = own_fleet(known, order["force"])
            route = course_of(known, fleet, order) if order.verb == "MOVE" else None
        except Impossible as why:
            yield skipped(realm.id, order, why, SAILING)
            continue
        yield CourseSet(audience=(realm.id,), realm=realm.id, fleet=fleet.id, route=route)
        if not route:
            yield verdict(realm.id, order.line, "done", "noted", SAILING)


def _follow(state: State, fleet: Fleet, route: Route) -> Iterator[Event]:
    realm, board = fleet.realm, state.world.board
    facts: dict[str, str | int] = {"piece": fleet.id}
    facts |= {"why": "standing"} if route.turn < state.now.turn else {}
    sailed = yield from _way_made(state, fleet, route)
    onward = route.hexes[len(sailed) :]
    if not sailed:
        reason, hex = ("engaged", fleet.hex) if foes_at(state, fleet.hex, realm) else ("port-closed", onward[0])
        yield verdict(realm, route.order, "waiting", reason, SAILING, (), hex=hex, **facts)
        return
    left = replace(route, hexes=onward) if onward else None
    yield FleetMoved(audience=(realm,), realm=realm, fleet=fleet.id, to=sailed[-1], cause="sail", route=left)
    yield glimpse(state, realm, sorted({near for hex in sailed for near in (hex, *board.neighbours(hex))}))
    reason = "met-a-fleet" if foes_at(state, fleet.hex, realm) else "on-the-way" if onward else "arrived"
    yield verdict(realm, route.order, "done", reason, SAILING, (), hex=fleet.hex, goal=route.hexes[-1], **facts)


def _way_made(state: State, fleet: Fleet, route: Route) -> Generator[Event, None, list[Hex]]:
    """The hexes that it sails this month. BREAK is aimed at the last hex alone, not at friends met on the way."""
    sailed: list[Hex] = []
    here = fleet.hex
    for hex in route.hexes[:HEXES_A_MONTH]:
        if foes_at(state, here, fleet.realm) or not is_open_to(state, hex, fleet.realm):
            break
        sailed.append(here := hex)
    if route.breaks and len(sailed) == len(route.hexes) and not foes_at(state, here, fleet.realm):
        victim = next((other.realm for other in state.fleets_at(here) if other.realm != fleet.realm), None)
        if victim:
            yield from break_peace(state, fleet.realm, victim, "sea", here)
    return sailed


def _weather(state: State, fleet: Fleet, dice: Dice) -> Iterator[Event]:
    if not is_open_sea(state.world, fleet.hex) or state.realms[fleet.realm].fair_skies:
        return
    is_storm = dice.consult(STORM) == "a ship sinks"
    yield SeaWeathered(audience=(fleet.realm,), rolls=dice.shown(), fleet=fleet.id, hex=fleet.hex, is_storm=is_storm)
    if is_storm:
        yield from sink(state, fleet, 1, "storm", dice)
