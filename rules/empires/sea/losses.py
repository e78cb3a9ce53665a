from collections.abc import Iterator

from rules.empires.events.armies import ShipsChanged
from rules.empires.pieces import Fleet
from rules.empires.state import State
from rules.kernel.dice import Dice
from rules.kernel.events import Event


def sink(state: State, fleet: Fleet, ships: int, cause: str, dice: Dice) -> Iterator[Event]:
    yield ShipsChanged(
        audience=(fleet.realm,), realm=fleet.realm, fleet=fleet.id, hex=fleet.hex, change=-ships, cause=cause
    )
