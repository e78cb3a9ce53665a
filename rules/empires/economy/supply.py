"""Buying the next year's provisions."""

from collections.abc import Iterator, Sequence

from rules.empires.economy.events import ReserveProvisioned
from rules.empires.economy.orders import Deed, obey, pay
from rules.empires.economy.sites import in_siege
from rules.empires.limits import most_provisions
from rules.empires.pieces import Force, Realm
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.verbs import Order

SUPPLY = "empires.winter.supply"


def supply(state: State, realm: Realm, sheet: Sequence[Order]) -> Iterator[Event]:
    def buy(order: Order) -> Deed:
        count = order.number("count") or 0
        yield from pay(realm, count, "provisions")
        yield ReserveProvisioned(audience=(realm.id,), realm=realm.id, change=count, cause="bought")
        return "provisions-bought", {"count": count, "cost": count}

    yield from obey(realm, [order for order in sheet if order.verb == "BUY"], buy, SUPPLY)
    if not sheet and (count := min(len(realm.forces), realm.crowns)):
        yield from pay(realm, count, "provisions")
        yield ReserveProvisioned(audience=(realm.id,), realm=realm.id, change=count, cause="unbidden")


def within_reach(state: State, realm: Realm) -> list[Force]:
    """The forces that the winter's recruits can get to."""
    return [force for force in realm.forces.values() if not in_siege(state, force)]


def supplied(realm: Realm) -> list[Force]:
    """Those that its provisions can get to: a siege camp, but not a garrison."""
    return [force for force in realm.forces.values() if not force.inside]


def spare_packs(state: State, realm: Realm) -> int:
    """How many more provisions those forces could carry."""
    return sum(max(0, most_provisions(state.scenario, force) - force.provisions) for force in supplied(realm))
