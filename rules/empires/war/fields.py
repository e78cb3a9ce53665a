from collections.abc import Iterator

from rules.empires.state import State
from rules.kernel.dice import Dice
from rules.kernel.events import Event


def clear_fields(state: State, dice: Dice) -> Iterator[Event]:
    yield from ()
