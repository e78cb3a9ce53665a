"""Winter's first deadline, after the equinox: capitals, quarters, events and revenue."""

from collections.abc import Iterator

from rules.empires.economy.hired import dismiss
from rules.empires.events.calendar import GameEnded
from rules.empires.orders import orders_of, skipped
from rules.empires.state import State
from rules.empires.winter.camps import strike_camps, supply_camps
from rules.empires.winter.fortunes import Fortunes
from rules.empires.winter.quarters import winter_quarters
from rules.empires.winter.revenue import revenue
from rules.empires.winter.succession import VICTORY, conqueror, succession
from rules.kernel.dice import Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.ruleset import Sheets
from rules.kernel.verdicts import Impossible


def first_deadline(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    deploys = {
        realm.id: {order["force"]: order for order in orders_of(sheets, realm.id, "DEPLOY")}
        for realm in state.realms_in_order()
    }
    if not conqueror(state):
        yield from succession(state, dice)
    winner = conqueror(state)
    for realm, orders in deploys.items():
        for order in orders.values() if winner or state.banners[realm].is_out else ():
            yield skipped(realm, order, Impossible("campaign-over" if winner else "out"), VICTORY)
    if winner:
        yield GameEnded(audience=EVERYONE, winners=(winner,))
        return

    yield from dismiss(state)
    besiegers = yield from strike_camps(state, deploys)
    for each in state.realms_in_order():
        camped = {force.id for force in besiegers if force.realm == each.id}
        yield from winter_quarters(state, each, deploys[each.id], camped, dice)
    fortunes = Fortunes(state, dice)
    yield from fortunes.befall()
    yield from revenue(state)
    yield from fortunes.rob()
    yield from supply_camps(state, dice)
