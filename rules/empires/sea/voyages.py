"""Where the orders of the sea lead, from what the realm knows. Receipts, maps and the month itself all use this."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.boards.hexes import DIRECTIONS, Hex, distance
from rules.empires.pieces import Fleet, Force, Route
from rules.empires.plans import LONGEST_ROUTE, own_force, route_of
from rules.empires.sea.tables import HEXES_A_MONTH
from rules.empires.sea.transport import berths
from rules.empires.sea.waters import is_haven, is_navigable, sea_way
from rules.empires.view import View
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible


@dataclass
class Voyage:
    fleet: Fleet
    route: tuple[Hex, ...] = ()
    boarding: list[Force] = field(default_factory=list)
    landings: dict[str, Route] = field(default_factory=dict)  # by force aboard

    @property
    def stops(self) -> list[Hex]:
        """Where the fleet ends each month if all goes well."""
        return [*self.route[HEXES_A_MONTH - 1 : -1 : HEXES_A_MONTH], self.route[-1] if self.route else self.fleet.hex]

    def stop_beside(self, hex: Hex) -> Hex | None:
        return next((stop for stop in self.stops if distance(stop, hex) <= 1), None)


@dataclass
class Voyages:
    by_fleet: dict[str, Voyage]
    refused: dict[str, Impossible] = field(default_factory=dict)  # by order line


def voyages(view: View, sheet: Sequence[Order]) -> Voyages:
    realm = view.realm
    planned = Voyages({id: Voyage(f, f.route.hexes if f.route else ()) for id, f in realm.fleets.items()})
    for force in realm.forces.values():
        if force.aboard and force.route:
            planned.by_fleet[force.aboard].landings[force.id] = force.route
    # Fleets first: a landing is reckoned from where its fleet will be.
    for order in sorted(sheet, key=lambda order: order["force"] not in realm.fleets):
        try:
            _plan(view, planned.by_fleet, order)
        except Impossible as why:
            planned.refused[order.line] = why
    return planned


def _plan(view: View, by_fleet: dict[str, Voyage], order: Order) -> None:
    force = view.realm.forces.get(order["force"])
    if order.verb == "EMBARK":
        force, fleet = own_force(view, order["force"]), own_fleet(view, order["fleet"])
        boarding = by_fleet[fleet.id].boarding
        may_board(view, force, fleet, booked=sum(other.points for other in boarding))
        boarding.append(force)
    elif order.verb not in ("MOVE", "HALT"):
        return
    elif voyage := by_fleet.get(order["force"]):
        voyage.route = course_of(view, voyage.fleet, order).hexes if order.verb == "MOVE" else ()
    elif force and force.aboard:
        voyage = by_fleet[force.aboard]
        if order.verb == "MOVE":
            voyage.landings[force.id] = landing_of(view, force, voyage, order)
        else:
            voyage.landings.pop(force.id, None)


def own_fleet(view: View, id: str) -> Fleet:
    if id not in view.realm.fleets:
        raise Impossible("gone", piece=id)
    return view.realm.fleets[id]


def may_board(view: View, force: Force, fleet: Fleet, booked: int = 0) -> None:
    if force.aboard:
        raise Impossible("aboard-already", fleet=force.aboard)
    if force.inside:
        raise Impossible("cut-off-from-ships")
    if distance(force.hex, fleet.hex) > 1:
        raise Impossible("fleet-too-far", fleet=fleet.id, hex=fleet.hex, start=force.hex)
    if force.points > (room := berths(view.realm, fleet) - booked):
        raise Impossible("no-berths", fleet=fleet.id, room=room, points=force.points)


def course_of(view: View, fleet: Fleet, order: Order) -> Route:
    if order["under"] or order["else"]:
        raise Impossible("no-conditions-at-sea")
    hexes = [fleet.hex]
    for word in order.all("route"):
        goal = view.world.board.towards(hexes[-1], word) if word in DIRECTIONS else word
        if goal is None or goal not in view.world.tiles:
            raise Impossible("off-the-map", start=hexes[-1])
        if goal != hexes[-1] and not is_navigable(view, goal):
            raise Impossible("port-closed" if is_haven(view, goal) else "not-navigable", hex=goal)
        if (way := sea_way(view, hexes[-1], goal)) is None:
            raise Impossible("no-sea-way", hex=goal)
        hexes += way
        if len(hexes) > LONGEST_ROUTE + 1:
            raise Impossible("too-far", count=LONGEST_ROUTE)
    if len(hexes) == 1:
        raise Impossible("already-there", hex=fleet.hex)
    return Route(hexes=tuple(hexes[1:]), order=order.line, turn=view.now.turn, breaks=bool(order["break"]))


def landing_of(view: View, force: Force, voyage: Voyage, order: Order) -> Route:
    """From the fleet's first stop beside the hex named, or else its last. A direction counts from its first."""
    words = order.all("route")
    start = voyage.stops[0] if words[0] in DIRECTIONS else voyage.stop_beside(words[0]) or voyage.stops[-1]
    if words == [start] and view.world.is_land(start):
        return Route(hexes=(start,), order=order.line, turn=view.now.turn)
    return route_of(view, replace(force, hex=start), order)
