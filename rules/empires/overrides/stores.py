"""Crowns and provisions."""

from rules.empires.events.armies import ProvisionsChanged
from rules.empires.events.base import about
from rules.empires.events.calendar import CrownsChanged
from rules.empires.events.lands import StockChanged
from rules.empires.overrides.deeds import first, force_in, land_at, realm_in, told_to
from rules.empires.overrides.events import CAUSE, ReserveAmended
from rules.empires.state import State
from rules.empires.texts import _
from rules.empires.war.parties import inside
from rules.kernel.amounts import amended
from rules.kernel.overrides import Deed, Refusal
from rules.kernel.verbs import Order


def _change(order: Order, held: int) -> int:
    if (after := amended(order, held)) < 0:
        raise Refusal(_("That takes {count}, out of only {held}.", count=order["count"], held=held))
    return after - held


def crowns(state: State, order: Order) -> Deed:
    realm = realm_in(state, order["realm"])
    if change := _change(order, realm.crowns):
        yield CrownsChanged(audience=(realm.id,), realm=realm.id, change=change, cause=CAUSE)


def provisions(state: State, order: Order) -> Deed:
    if order["force"]:
        force = force_in(state, order)
        if change := _change(order, force.provisions):
            yield ProvisionsChanged(**about(force), change=change, cause=CAUSE)
    elif order["realm"]:
        realm = realm_in(state, order["realm"])
        if change := _change(order, realm.provisions):
            yield ReserveAmended(audience=(realm.id,), realm=realm.id, change=change)
    elif change := _change(order, (land := land_at(state, hex := order["hex"])).stock):
        if change > 0 and not land.feeds:
            cause = _("{hex} has no settlement to keep a stock in.", hex=hex)
            raise Refusal(cause, first(state, f"SETTLEMENT {hex} VILLAGE"))
        told = told_to(state, land.owner, *(force.realm for force in inside(state, hex)))
        yield StockChanged(audience=told, hex=hex, change=change, cause=CAUSE)
