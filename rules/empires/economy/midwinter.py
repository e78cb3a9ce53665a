"""Winter's second deadline, after diplomacy: recruitment, recovery, construction and supply."""

from collections.abc import Iterator

from rules.empires.economy.construction import construction
from rules.empires.economy.recovery import recovery
from rules.empires.economy.recruiting import recruitment
from rules.empires.economy.supply import supply
from rules.empires.orders import orders_of
from rules.empires.state import State
from rules.empires.war.sieges import famine
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.ruleset import Sheets

WINTER_FAMINE = -1


def midwinter(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    realms = state.realms_in_order()
    for realm in realms:
        yield from recruitment(state, realm, orders_of(sheets, realm.id, "RECRUIT"))
    yield from recovery(state, dice)
    for realm in realms:
        yield from construction(state, realm, orders_of(sheets, realm.id, "BUILD"))
    for realm in realms:
        yield from supply(state, realm, sheets.get(realm.id, ()))
    for hex in sorted(state.sieges):
        if hex in state.sieges:
            yield from famine(state, hex, dice, WINTER_FAMINE)
