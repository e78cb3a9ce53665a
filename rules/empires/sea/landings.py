"""Going aboard, and making ready to go ashore. The step ashore itself is an ordinary march."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.boards.hexes import distance
from rules.empires.events.armies import ForceMoved, RouteSet
from rules.empires.events.base import about
from rules.empires.month.hindrances import Blocked, set_out
from rules.empires.month.orders import Month
from rules.empires.month.scouting import has_mutinied, send_scouts
from rules.empires.orders import skipped, verdict
from rules.empires.pieces import Force, Realm, Route
from rules.empires.plans import own_force
from rules.empires.sea.battle import foes_at, is_open_to
from rules.empires.sea.events import Embarked
from rules.empires.sea.tables import TRANSPORT
from rules.empires.sea.voyages import landing_of, may_board, own_fleet, voyages
from rules.empires.state import State
from rules.empires.view import view
from rules.kernel.events import Event
from rules.kernel.verdicts import Impossible


def take_landings(month: Month, realm: Realm) -> Iterator[Event]:
    """MOVE and HALT for the forces that began the month aboard, some of which may have been lost since."""
    for order in month.orders(realm.id, "MOVE", "HALT"):
        march = month.marches.get((realm.id, order["force"]))
        if not march or not march.began_aboard:
            continue
        known = view(month.state, realm.id)
        try:
            force = own_force(known, order["force"])
            if not force.aboard:
                raise Impossible("no-longer-aboard")
            voyage = voyages(known, ()).by_fleet[force.aboard]
            route = landing_of(known, force, voyage, order) if order.verb == "MOVE" else None
        except Impossible as why:
            yield skipped(realm.id, order, why, TRANSPORT)
            continue
        yield RouteSet(**about(force), route=route, halted=not route)
        if not route:
            yield verdict(realm.id, order.line, "done", "noted", TRANSPORT)


def embark(month: Month, realm: Realm) -> Iterator[Event]:
    for order in month.orders(realm.id, "EMBARK"):
        known = view(month.state, realm.id)
        try:
            force, fleet = own_force(known, order["force"]), own_fleet(known, order["fleet"])
            may_board(known, force, fleet)
        except Impossible as why:
            yield skipped(realm.id, order, why, TRANSPORT)
            continue
        march = month.march(force)
        try:
            if foes_at(month.state, fleet.hex, realm.id):
                raise Blocked("fleet-engaged", TRANSPORT, fleet=fleet.id)
            set_out(month.state, march)
        except Blocked as block:
            yield verdict(realm.id, order.line, "failed", block.reason, block.rule, march.dice.shown(), **block.facts)
        else:
            yield Embarked(**about(force), fleet=fleet.id, hex=fleet.hex, cause="order")
            yield verdict(realm.id, order.line, "done", "embarked", TRANSPORT, march.dice.shown(), fleet=fleet.id)


def ready_landings(month: Month, passengers: Sequence[Force]) -> Iterator[Event]:
    """A force that may land is handed to the march, its scouts sent ahead. Any other is told why not."""
    state = month.state
    for force in passengers:
        march, route = month.march(force), force.route
        if not route:
            continue
        realm, shore = force.realm, route.hexes[0]
        facts: dict[str, str | int] = {"piece": force.id, "hex": shore, "fleet": force.aboard}
        facts |= {"why": "standing"} if route.turn < state.now.turn else {}
        if not state.stands(force):
            yield verdict(realm, route.order, "skipped", "gone", TRANSPORT, (), **facts)
        elif hindrance := _kept_aboard(state, force, route):
            yield verdict(realm, route.order, "waiting", hindrance, TRANSPORT, (), **facts)
        elif shore == force.hex:
            yield ForceMoved(**about(force), to=shore, cause="disembarked")
            yield verdict(realm, route.order, "done", "arrived", TRANSPORT, (), **facts)
        else:
            is_near = route.otherwise and distance(route.otherwise, force.hex) == 1
            march.route = route if is_near else replace(route, otherwise=None)
            scouts_elsewhere = any(order["force"] == force.id for order in month.orders(realm, "SCOUT"))
            if not scouts_elsewhere and not has_mutinied(state, force):
                yield from send_scouts(month, march, shore)


def _kept_aboard(state: State, force: Force, route: Route) -> str:
    shore = route.hexes[0]
    if foes_at(state, force.hex, force.realm):
        return "fleet-engaged"
    if distance(force.hex, shore) > 1:
        return "shore-too-far"
    return "port-closed" if shore == force.hex and not is_open_to(state, shore, force.realm) else ""
