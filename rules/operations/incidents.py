"""The scenario's events, tested as each half-turn opens and after the last."""

from collections.abc import Iterator

from rules.kernel.dice import D100, Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.seats import SeatId
from rules.operations.effects import Occasion, enact, holds
from rules.operations.events import ChoiceOffered, IncidentFired, to
from rules.operations.state import State


def trigger(state: State, next_side: SeatId, dice: Dice) -> Iterator[Event]:
    """After the last half-turn there is no next side, and no sheet on which to choose."""
    for id, incident in state.incidents.items():
        occasion = Occasion(incident.side, "event", id, is_private=incident.private)
        is_spent = id in state.fired and not incident.recurring
        if state.outcome or is_spent or incident.before not in ("", next_side):
            continue
        if not holds(state, incident.when, occasion):
            continue
        if incident.chance < 100 and dice.about(id).roll(D100, "operations.events.trigger") > incident.chance:
            continue
        yield IncidentFired(audience=(incident.side,) if incident.private else EVERYONE, incident=id)
        yield from enact(state, incident.effects, occasion, dice)
        if next_side and incident.options and id not in (side := state.sides[incident.side]).choices.values():
            yield ChoiceOffered(**to(side.id), id=side.next_id("E"), incident=id)
