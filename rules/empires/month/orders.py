"""The month's orders and passing notes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.boards.hexes import Hex, distance
from rules.empires.events.armies import RouteSet
from rules.empires.events.base import about
from rules.empires.orders import orders_of, skipped, verdict
from rules.empires.pieces import Force, Route
from rules.empires.plans import is_afloat, own_force, route_of
from rules.empires.state import State
from rules.empires.view import view
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.ruleset import Sheets
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

ROUTES = "empires.move.routes"


@dataclass
class Scouted:
    """What a realm's scouts made of a hex this month."""

    defenders: int | None  # points; None if they could not be counted
    edge: int = 0  # in a battle there


@dataclass
class Marching:
    """One force's month so far."""

    force: Force
    dice: Dice
    route: Route | None = None  # kept here too, so that a force which is lost still gets its verdict
    began_aboard: bool = False
    going_home: bool = False
    stopped_by: str = ""
    is_pinned: bool = False

    @property
    def ahead(self) -> Hex | None:
        """The route's next hex, unless the force has been carried away from it."""
        return self.route.hexes[0] if self.route and distance(self.force.hex, self.route.hexes[0]) == 1 else None


@dataclass
class Month:
    state: State
    sheets: Sheets
    dice: Dice
    marches: dict[tuple[SeatId, str], Marching] = field(default_factory=dict)
    # A hex that scouts set out for and did not reach is here too, with None.
    scouted: defaultdict[SeatId, dict[Hex, Scouted | None]] = field(default_factory=lambda: defaultdict(dict))

    # The hex that each force means to end the month in, by realm and id.
    aims: dict[SeatId, dict[str, Hex]] = field(default_factory=dict)

    def orders(self, realm: SeatId, *verbs: str) -> list[Order]:
        return orders_of(self.sheets, realm, *verbs)

    def march(self, force: Force) -> Marching:
        if (force.realm, force.id) not in self.marches:
            self.marches[force.realm, force.id] = Marching(
                force, self.dice.about(force.realm, force.id), None if force.aboard else force.route, bool(force.aboard)
            )
        return self.marches[force.realm, force.id]


def take_routes(month: Month) -> Iterator[Event]:
    """MOVE and HALT for the forces ashore. Those of fleets, and of forces aboard, are taken as the fleets sail."""
    for realm in month.state.realms_in_order():
        known = view(month.state, realm.id)
        for order in month.orders(realm.id, "MOVE", "HALT"):
            if is_afloat(known, order["force"]):
                continue
            try:
                force = own_force(known, order["force"])
                route = route_of(known, force, order) if order.verb == "MOVE" else None
            except Impossible as why:
                yield skipped(realm.id, order, why, ROUTES)
                continue
            yield RouteSet(**about(force), route=route, halted=not route)
            if not route:
                yield verdict(realm.id, order.line, "done", "noted", ROUTES)
        embarking = {order["force"] for order in month.orders(realm.id, "EMBARK")}
        for force in realm.forces.values():
            march = month.march(force)
            march.route = None if force.id in embarking else march.route
