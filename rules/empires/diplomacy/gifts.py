"""Gifts and ransoms."""

from collections import Counter
from collections.abc import Iterator

from rules.empires.armies import gain_provisions
from rules.empires.diplomacy.events import Given
from rules.empires.diplomacy.intents import vet_gift
from rules.empires.diplomacy.pacts import carry_out, pay
from rules.empires.events.armies import ProvisionsChanged
from rules.empires.events.base import about
from rules.empires.orders import verdict
from rules.empires.pieces import Force
from rules.empires.state import State
from rules.empires.territory import annex
from rules.empires.view import View
from rules.empires.war.prisoners import release
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.ruleset import Sheets
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

GIFTS = "empires.pact.gifts"


def gifts(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    """All crowns go first, so that a ransom never hangs on initiative."""
    exchange = _Exchange(dice)
    for act, in_crowns in (exchange.give_crowns, True), (exchange.give_goods, False):
        chosen = {
            realm: [order for order in orders if order.verb == "GIVE" and (order["what"] == "CROWNS") == in_crowns]
            for realm, orders in sheets.items()
        }
        yield from carry_out(state, chosen, "GIVE", act, GIFTS)


class _Exchange:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.paid: Counter[tuple[SeatId, SeatId]] = Counter()  # by giver and receiver, less what it has bought

    def give_crowns(self, state: State, known: View, order: Order) -> Iterator[Event]:
        vet_gift(known, order)
        giver, receiver, count = known.viewer, order["realm"], order.number("count") or 0
        if count > known.realm.crowns:
            raise Impossible("no-crowns", cost=count, left=known.realm.crowns)
        self.paid[giver, receiver] += count
        yield from pay(giver, receiver, count, "gift")
        yield Given(audience=(giver, receiver), giver=giver, receiver=receiver, what="crowns", count=count)
        yield verdict(giver, order.line, "done", "given", GIFTS, realm=receiver)

    def give_goods(self, state: State, known: View, order: Order) -> Iterator[Event]:
        vet_gift(known, order)
        giver, receiver, what, price = known.viewer, order["realm"], order["what"], order.number("ransom") or 0
        if price > self.paid[receiver, giver]:
            raise Impossible("ransom-unpaid", realm=receiver, cost=price, paid=self.paid[receiver, giver])
        if what == "PROVISIONS":
            yield from _share_food(state, state.force(giver, order["force"]), receiver, order.number("count") or 0)
        elif what.isdigit():
            yield Given(audience=(giver, receiver), giver=giver, receiver=receiver, what="hex", hex=what)
            yield from annex(state, what, receiver, self.dice, cause="gift")
        else:
            yield from release(state, giver, what, "ransom" if price else "gift")
        self.paid[receiver, giver] -= price
        yield verdict(giver, order.line, "done", "given", GIFTS, realm=receiver)


def _share_food(state: State, force: Force, receiver: SeatId, count: int) -> Iterator[Event]:
    guests = [other for other in state.forces_at(force.hex) if other.realm == receiver]
    if not guests:
        raise Impossible("nobody-to-feed", realm=receiver, piece=force.id)
    if not (guests := [guest for guest in guests if guest.inside == force.inside]):
        raise Impossible("walls-between", hex=force.hex)
    yield ProvisionsChanged(**about(force), change=-count, cause="gift")
    yield from gain_provisions(state, min(guests, key=lambda guest: guest.provisions), count, "gift")
    yield Given(
        audience=(force.realm, receiver),
        giver=force.realm,
        receiver=receiver,
        what="provisions",
        count=count,
        hex=force.hex,
    )
