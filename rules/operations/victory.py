"""The end of the game."""

from collections.abc import Iterator

from rules.kernel.events import EVERYONE, Event
from rules.kernel.seats import SeatId
from rules.operations.events import GameEnded
from rules.operations.state import Ending, Outcome, State


def ended(state: State, ending: Ending, winner: SeatId = "") -> GameEnded:
    """With no winner named, the points decide."""
    scores = {seat: state.score(seat) for seat in state.sides}
    leaders = tuple(seat for seat, score in scores.items() if score == max(scores.values()))
    winners = (winner,) if winner else leaders if len(leaders) == 1 else ()
    return GameEnded(audience=EVERYONE, outcome=Outcome(ending=ending, winners=winners, scores=scores))


def resign(state: State, seat: SeatId) -> Iterator[Event]:
    if not state.outcome:
        yield ended(state, "resigned", state.enemy_of(seat))


def end(state: State) -> Iterator[Event]:
    yield ended(state, "referee")
