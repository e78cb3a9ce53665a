"""Which week is open, and how the war ends."""

from collections.abc import Iterator

from rules.kernel.events import EVERYONE, Event
from rules.kernel.ruleset import Step
from rules.kernel.seats import SeatId
from rules.warmachine.game.events.war import WarEnded
from rules.warmachine.game.state import Ending, State
from rules.warmachine.texts import _


def step(state: State) -> Step:
    if ending := state.ending:
        winners = (ending.winner,) if ending.winner else ()
        return Step("end", "end", _("The war is over"), (), winners=winners, ending=ending.cause)
    label = _("Week {n} of {total}", n=state.turn, total=state.terms.turns)
    return Step(f"week {state.turn}", "week", label, tuple(state.sides))


def last_army(state: State) -> Iterator[Event]:
    standing = [seat for seat, side in state.sides.items() if side.armies]
    if len(standing) < len(state.sides):
        yield from _ended(state, Ending(winner=standing[0] if standing else None, cause="no_army"))


def last_week(state: State) -> Iterator[Event]:
    return _ended(state, Ending(winner=_leader(state), cause="points"))


def end(state: State) -> Iterator[Event]:
    return _ended(state, Ending(winner=_leader(state), cause="referee"))


def resign(state: State, seat: SeatId) -> Iterator[Event]:
    return _ended(state, Ending(winner=state.enemy(seat), cause="resigned"))


def _leader(state: State) -> SeatId | None:
    points = state.points()
    return next((seat for seat in points if points[seat] > points[state.enemy(seat)]), None)


def _ended(state: State, ending: Ending) -> Iterator[Event]:
    if state.ending is None:
        yield WarEnded(audience=EVERYONE, ending=ending)
