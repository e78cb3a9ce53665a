"""The opening events."""

from collections.abc import Iterator, Sequence

from rules.kernel.dice import Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.seats import Seat
from rules.operations.effects import draw
from rules.operations.events import GameOpened, IncidentListed, UnitRaised, to
from rules.operations.resolve import open_half_turn
from rules.operations.scenario import Scenario
from rules.operations.state import State
from rules.operations.survey import survey


def setup(scenario: Scenario, seats: Sequence[Seat], dice: Dice) -> Iterator[Event]:
    surveyed = survey(scenario)
    yield GameOpened(audience=EVERYONE, world=surveyed.world, links=surveyed.links, seats=tuple(seats))
    for incident in surveyed.incidents:
        yield IncidentListed(audience=(incident.side,) if incident.private else EVERYONE, incident=incident)
    for unit in surveyed.units:
        yield UnitRaised(**to(unit.side), unit=unit)


def begin(state: State, dice: Dice) -> Iterator[Event]:
    for seat in state.sides:
        yield from draw(state, seat, state.world.defaults.first_hand, dice)
    yield from open_half_turn(state, dice)
