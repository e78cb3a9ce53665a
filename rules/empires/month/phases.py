"""A month, phase by phase."""

from collections.abc import Iterator

from rules.empires.espionage.plots import report_first_moves
from rules.empires.month.movement import movement
from rules.empires.month.orders import Month, take_routes
from rules.empires.month.razing import razing
from rules.empires.month.reorganisation import reorganisation
from rules.empires.month.scouting import scouting
from rules.empires.month.subsistence import subsistence, turn_for_home
from rules.empires.sea.sailing import sea_battles
from rules.empires.state import State
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.ruleset import Sheets


def play_month(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    month = Month(state, sheets, dice)
    yield from take_routes(month)
    yield from report_first_moves(state)
    yield from subsistence(month)
    turn_for_home(month)
    yield from scouting(month)
    yield from movement(month)
    yield from sea_battles(month)
    yield from razing(month)
    yield from reorganisation(month)
