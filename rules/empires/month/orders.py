"""The month's orders and passing notes, and the orders that take effect before anything moves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules.boards.hexes import Hex, distance
from rules.empires.events.armies import PieceNamed, PolicySet, RouteSet
from rules.empires.events.base import about
from rules.empires.events.calendar import InitiativeRolled, RealmNamed
from rules.empires.pieces import Force, Route
from rules.empires.plans import Impossible, own_force, route_of
from rules.empires.state import State
from rules.empires.view import View, view
from rules.kernel.dice import D6, Dice
from rules.kernel.events import EVERYONE, Event, Throw, Verdict
from rules.kernel.ruleset import Sheets
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order
from rules.kernel.words import key

Outcome = Literal["done", "waiting", "failed", "skipped"]


@dataclass
class Scouted:
    """What a realm's scouts made of a hex this month."""

    defenders: int | None  # points; None if they could not be counted


@dataclass
class Marching:
    """One force's month so far."""

    force: Force
    dice: Dice
    route: Route | None = None  # kept here too, so that a force which is lost still gets its verdict
    going_home: bool = False
    stopped_by: str = ""
    moved: bool = False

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

    def orders(self, realm: SeatId, *verbs: str) -> list[Order]:
        return [order for order in self.sheets.get(realm, ()) if order.verb in verbs]

    def march(self, force: Force) -> Marching:
        if (force.realm, force.id) not in self.marches:
            self.marches[force.realm, force.id] = Marching(force, self.dice.about(force.realm, force.id), force.route)
        return self.marches[force.realm, force.id]


def verdict(
    realm: SeatId,
    order: str,
    outcome: Outcome,
    reason: str,
    rule: str,
    rolls: tuple[Throw, ...] = (),
    **facts: str | int,
) -> Verdict:
    return Verdict(audience=(realm,), rolls=rolls, order=order, outcome=outcome, reason=reason, rule=rule, facts=facts)


def skipped(realm: SeatId, order: Order, why: Impossible, rule: str) -> Verdict:
    return verdict(realm, order.line, "skipped", why.reason, rule, (), **why.facts)


def initiative(state: State, dice: Dice) -> Event:
    def ranked(realms: Sequence[SeatId]) -> list[SeatId]:
        if len(realms) < 2:
            return list(realms)
        rolls = {realm: dice.about(realm).roll(D6, "empires.turn.sequence") for realm in realms}
        return [realm for face in range(6, 0, -1) for realm in ranked([r for r in realms if rolls[r] == face])]

    return InitiativeRolled(audience=EVERYONE, order=tuple(ranked(list(state.realms))))


def take_orders(month: Month) -> Iterator[Event]:
    """Names, policies and routes."""
    for realm in month.state.realms_in_order():
        known = view(month.state, realm.id)
        for order in month.orders(realm.id, *_TAKERS):
            take, rule = _TAKERS[order.verb]
            try:
                yield take(known, order)
            except Impossible as why:
                yield skipped(realm.id, order, why, rule)
            else:
                if order.verb != "MOVE":
                    yield verdict(realm.id, order.line, "done", "noted", rule)
        for force in realm.forces.values():
            month.march(force)


def is_taken(known: View, name: str) -> bool:
    rivals = (banner for realm, banner in known.banners.items() if realm != known.viewer)
    return any(key(name) in (key(rival.seat), key(rival.title)) for rival in rivals)


def _name(known: View, order: Order) -> Event:
    realm, what, name = known.realm, order["what"], order["name"]
    if what == "REALM" and is_taken(known, name):
        raise Impossible("name-taken")
    if what in ("REALM", "FACTION"):
        banner = known.banners[realm.id]
        title, faction = (name, banner.faction) if what == "REALM" else (banner.title, name)
        return RealmNamed(audience=EVERYONE, realm=realm.id, title=title, faction=faction)
    if what not in realm.forces and what not in realm.fleets and not realm.force_with(what):
        raise Impossible("gone", piece=what)
    return PieceNamed(audience=(realm.id,), realm=realm.id, piece=what, name=name)


def _policy(known: View, order: Order) -> Event:
    force = "" if order["who"] == "REALM" else own_force(known, order["who"]).id
    number = order.number("value")
    value = order["value"] if number is None else number
    return PolicySet(audience=(known.viewer,), realm=known.viewer, force=force, key=order["key"], value=value)


def _move(known: View, order: Order) -> Event:
    force = own_force(known, order["force"])
    return RouteSet(**about(force), route=route_of(known, force, order))


def _halt(known: View, order: Order) -> Event:
    return RouteSet(**about(own_force(known, order["force"])), halted=True)


_TAKERS = {
    "NAME": (_name, "empires.army.units"),
    "POLICY": (_policy, "empires.turn.policies"),
    "MOVE": (_move, "empires.move.routes"),
    "HALT": (_halt, "empires.move.routes"),
}
