from collections.abc import Iterator

from rules.empires.state import State
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.ruleset import Sheets


def open_deadline(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    yield from ()


def envoys(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    yield from ()


def close_deadline(state: State, dice: Dice) -> Iterator[Event]:
    yield from ()
