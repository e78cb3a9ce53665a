"""Late winter's operations: placed blind, then run as agents, spies, assassins and saboteurs."""

from collections.abc import Iterator

from rules.empires.espionage.assassins import assassinate
from rules.empires.espionage.events import FirstMoveLearnt, WatchesEnded
from rules.empires.espionage.operations import ORDERS, PRICE, Operation, vetted
from rules.empires.espionage.sabotage import sabotage
from rules.empires.espionage.spies import guard, spy
from rules.empires.events.calendar import CrownsChanged
from rules.empires.orders import orders_of, skipped
from rules.empires.state import State
from rules.empires.view import view
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.ruleset import Sheets
from rules.kernel.seats import SeatId
from rules.kernel.verdicts import Impossible


def espionage(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    placed: list[Operation] = []
    yield from _place(state, sheets, dice, placed)
    for agent in _in_turn(placed, "AGENT"):
        yield from guard(state, agent, placed)
    for operation in _in_turn(placed, "SPY"):
        yield from spy(state, operation, placed)
    struck: set[tuple[SeatId, SeatId]] = set()
    for operation in _in_turn(placed, "ASSASSIN"):
        yield from assassinate(state, operation, struck)
    for operation in _in_turn(placed, "SABOTEUR"):
        yield from sabotage(state, operation)


def _place(state: State, sheets: Sheets, dice: Dice, placed: list[Operation]) -> Iterator[Event]:
    for realm in state.realms_in_order():
        if not (orders := orders_of(sheets, realm.id, "PLOT")):
            continue
        for order, why in vetted(view(state, realm.id), orders).items():
            if why or realm.crowns < PRICE:
                yield skipped(realm.id, order, why or Impossible("no-crowns", cost=PRICE, left=realm.crowns), ORDERS)
                continue
            yield CrownsChanged(audience=(realm.id,), realm=realm.id, change=-PRICE, cause="plot")
            hex = order["hex"]
            operation = Operation(
                realm.id, hex, order["kind"], dice.about(realm.id, hex), order.line, bool(order["break"])
            )
            # Nobody breaks a pact unwittingly. A refund would tell the sender who is there.
            if operation.is_treacherous(state) and not operation.breaks:
                yield from operation.lost()
            else:
                placed.append(operation)


def _in_turn(placed: list[Operation], kind: str) -> Iterator[Operation]:
    """Takes each off the map as it acts. Those before it may have removed or added others."""
    while operation := next((operation for operation in placed if operation.kind == kind), None):
        placed.remove(operation)
        yield operation


def report_first_moves(state: State) -> Iterator[Event]:
    if not state.intrigue.watches:
        return
    for watch in dict.fromkeys(state.intrigue.watches):
        if force := state.realms[watch.realm].forces.get(watch.force):
            to = force.route.hexes[0] if force.route else ""
            yield FirstMoveLearnt(audience=(watch.sender,), owner=watch.realm, hex=watch.hex, to=to)
    yield WatchesEnded()
