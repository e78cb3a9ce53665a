from collections.abc import Iterator

from rules.empires.state import State
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.ruleset import Sheets


def equinox(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    yield from ()
