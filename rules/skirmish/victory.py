"""The end of a battle, and of the game."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.kernel.events import EVERYONE, Event
from rules.kernel.seats import SeatId
from rules.skirmish.events import BattleEnded, GameEnded
from rules.skirmish.scores import holders, is_routed, tallies
from rules.skirmish.state import BattleResult, Ending, Outcome, State
from rules.skirmish.tables import WINNING_LEAD


def end_of_round(state: State) -> BattleEnded | None:
    routed = [id for id, side in state.sides.items() if is_routed(side)]
    if routed:
        return _ended(state, "rout", state.enemy(routed[0]).id if len(routed) == 1 else _on_points(state))
    return _ended(state, "limit", _on_points(state)) if state.round >= state.rules.rounds else None


def _on_points(state: State) -> SeatId:
    return _ahead({id: tally.score for id, tally in tallies(state).items()}, WINNING_LEAD)


def _ahead(scores: dict[SeatId, int], lead: int = 1) -> SeatId:
    last, best = sorted(scores, key=scores.__getitem__)
    return best if scores[best] - scores[last] >= lead else ""


def _ended(state: State, ending: Ending, winner: SeatId) -> BattleEnded:
    result = BattleResult(
        ending=ending, winner=winner, rounds=state.round, tallies=tallies(state), holders=holders(state)
    )
    return BattleEnded(audience=EVERYONE, battle=state.battle, result=result)


def _over(outcome: Outcome) -> GameEnded:
    return GameEnded(audience=EVERYONE, outcome=outcome)


def wins(state: State) -> dict[SeatId, int]:
    return {id: sum(result.winner == id for result in state.results) for id in state.sides}


def _standing(state: State) -> Outcome:
    """If the game stopped after the battles that have ended."""
    if state.rules.mode == "battle":
        return Outcome(ending=state.results[-1].ending, winners=tuple(filter(None, [state.results[-1].winner])))
    if winner := _ahead(wins(state)):
        return Outcome(ending="wins", winners=(winner,))
    winner = _ahead({id: sum(result.tallies[id].score for result in state.results) for id in state.sides})
    return Outcome(ending="score", winners=(winner,) if winner else ())


def end_of_battle(state: State) -> GameEnded | None:
    """A campaign stops as soon as the battles left could not change who has most wins."""
    left = state.rules.most_battles - len(state.results)
    return _over(_standing(state)) if left <= 0 or _ahead(wins(state), left + 1) else None


def resign(state: State, seat: SeatId) -> Iterator[Event]:
    if not state.outcome:
        winner = state.enemy(seat).id
        yield _ended(state, "resigned", winner)
        yield _over(Outcome(ending="resigned", winners=(winner,)))


def end(state: State) -> Iterator[Event]:
    if not state.outcome:
        ended = _ended(state, "referee", _on_points(state))
        yield ended
        # The caller may not have applied it yet.
        results = (*state.results[: state.battle - 1], ended.result)
        yield _over(Outcome(ending="referee", winners=_standing(replace(state, results=results)).winners))
