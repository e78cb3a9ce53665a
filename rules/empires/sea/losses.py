"""Ships going down, with the troops that the others cannot take."""

from collections.abc import Iterator

from rules.empires.armies import lose
from rules.empires.events.armies import ForceRemoved, ShipsChanged
from rules.empires.events.base import about
from rules.empires.pieces import Fleet
from rules.empires.sea.transport import berths
from rules.empires.state import State
from rules.kernel.dice import Dice
from rules.kernel.events import Event


def sink(state: State, fleet: Fleet, ships: int, cause: str, dice: Dice) -> Iterator[Event]:
    if ships := min(ships, fleet.ships):
        yield ShipsChanged(
            audience=(fleet.realm,), realm=fleet.realm, fleet=fleet.id, hex=fleet.hex, change=-ships, cause=cause
        )
        yield from drown_excess(state, fleet, dice)


def drown_excess(state: State, fleet: Fleet, dice: Dice) -> Iterator[Event]:
    """The highest-numbered force suffers first."""
    for force in reversed(state.aboard(fleet)):
        excess = -berths(state.realms[fleet.realm], fleet)
        if excess >= force.points:
            yield ForceRemoved(**about(force), hex=force.hex, cause="drowned")
        elif excess > 0:
            yield from lose(state, force, excess, dice.about(force.realm, force.id), "drowned")
