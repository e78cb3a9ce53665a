from collections.abc import Iterator

from rules.empires.state import State
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.ruleset import Sheets


def espionage(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    yield from ()


def report_first_moves(state: State) -> Iterator[Event]:
    yield from ()
