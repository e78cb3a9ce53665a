"""Transfers are made in written order; then forces that are too small merge."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.empires.armies import merge, regroup
from rules.empires.economy.budgets import fold_budgets, has_budgets
from rules.empires.economy.stores import pass_provisions
from rules.empires.economy.transfers import Parties, Troops, pass_ships
from rules.empires.limits import largest_force
from rules.empires.month.orders import Month
from rules.empires.orders import skipped, verdict
from rules.empires.pieces import Force, Realm
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

TRANSFER = "empires.reorganise.transfer"
STOCKS = "empires.reorganise.stocks"


def reorganisation(month: Month) -> Iterator[Event]:
    for realm in month.state.realms_in_order():
        yield from transfer(month.state, realm, month.orders(realm.id, "TRANSFER"))
        yield from close_ranks(month.state, realm)


def transfer(state: State, realm: Realm, orders: Sequence[Order]) -> Iterator[Event]:
    transfers = Transfers(state, realm)
    for order in orders:
        rule = STOCKS if order["what"] == "PROVISIONS" else TRANSFER
        try:
            yield from transfers.carry_out(order)
        except Impossible as why:
            yield skipped(realm.id, order, why, rule)
        else:
            yield verdict(realm.id, order.line, "done", "noted", rule)


class Transfers:
    """One realm's transfers at one deadline. Each is checked whole before any of it is done."""

    def __init__(self, state: State, realm: Realm) -> None:
        self.realm, self.parties = realm, Parties(state, realm)
        self.models_received = Counter[str]()  # by unit
        self.troops = Troops(self.parties, self.models_received)

    def carry_out(self, order: Order) -> Iterator[Event]:
        if order["from"] == order["to"]:
            raise Impossible("same-piece")
        if "RESERVE" in (order["from"], order["to"]) and not self.parties.is_deploying:
            raise Impossible("reserve-shut")
        count = order.number("count") or 0
        match order["what"]:
            case "PROVISIONS":
                return pass_provisions(self.parties, order, count)
            case "SHIPS":
                return pass_ships(self.parties, order, count)
            case "MODELS":
                return self.troops.models(order, count)
            case "POINTS":
                return self.troops.points(order, count)
        return self.troops.units(order)


def close_ranks(state: State, realm: Realm) -> Iterator[Event]:
    limits = state.scenario
    for force in filter(state.stands, list(realm.forces.values())):
        if not force.troops:
            yield from regroup(state, force)
    for force in filter(state.stands, list(realm.forces.values())):
        if force.points < limits.smallest_force:
            others = [other for other in realm.forces.values() if other is not force and _post(other) == _post(force)]
            smallest = min(others, key=lambda other: other.points, default=None)
            if smallest and smallest.points + force.points <= largest_force(
                limits, [*smallest.characters, *force.characters]
            ):
                yield from merge(state, force, smallest, "too small")
    for force in list(realm.forces.values()):
        if force.troops:
            yield from regroup(state, force)
        if has_budgets(limits):
            yield from fold_budgets(force)


def _post(force: Force) -> tuple[str, bool, str]:
    return force.hex, force.inside, force.aboard
