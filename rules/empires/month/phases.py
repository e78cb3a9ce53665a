"""A month, phase by phase."""

from collections.abc import Iterator, Sequence

from rules.empires.espionage.plots import report_first_moves
from rules.empires.month.movement import movement
from rules.empires.month.orders import Month, take_routes
from rules.empires.month.razing import razing, take_aim
from rules.empires.month.reorganisation import reorganisation
from rules.empires.month.scouting import scouting
from rules.empires.month.subsistence import subsistence, turn_for_home
from rules.empires.sea.battle import sea_battles
from rules.empires.state import State
from rules.empires.verbs import VERBS
from rules.empires.war.battles import show_rosters
from rules.empires.war.events import MonthPaused, MonthResumed
from rules.empires.war.phase import fight_battles, join_battles
from rules.empires.war.prisoners import executions
from rules.empires.war.sieges import review_all
from rules.empires.war.state import Battle
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.parser import Parser
from rules.kernel.ruleset import Sheets

_AFTER_BATTLE = ("RAZE", "TRANSFER")


def play_month(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    month = Month(state, sheets, dice)
    yield from review_all(state)  # a pact signed at this deadline binds already
    yield from take_routes(month)
    yield from report_first_moves(state)
    yield from subsistence(month)
    turn_for_home(month)
    take_aim(month)
    yield from scouting(month)
    yield from movement(month)
    yield from sea_battles(month)
    battles = yield from join_battles(month)
    if all(battle.mode == "auto" for battle in battles):
        yield from _end_month(month, battles)
        return
    for battle in battles:
        yield from show_rosters(state, battle)
    held = {
        realm.id: tuple(order.line for order in month.orders(realm.id, *_AFTER_BATTLE))
        for realm in state.realms_in_order()
    }
    yield MonthPaused(
        battles=tuple(battles), orders={realm: lines for realm, lines in held.items() if lines}, aims=month.aims
    )


def resume_month(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    war, parser = state.war, Parser(VERBS)
    held = {realm: [parser.stored(line) for line in lines] for realm, lines in war.held_orders.items()}
    month, battles = Month(state, held, dice, aims=war.aims), war.battles
    yield MonthResumed()
    yield from _end_month(month, battles)


def _end_month(month: Month, battles: Sequence[Battle]) -> Iterator[Event]:
    yield from fight_battles(month.state, battles, month.dice)
    yield from razing(month)
    yield from reorganisation(month)
    yield from executions(month.state, month.dice)
