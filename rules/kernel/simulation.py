"""Bots play a game with no database."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rules.kernel.dice import secret_from_seed
from rules.kernel.events import Event, Rolled, encode
from rules.kernel.game import Game
from rules.kernel.scenarios import Loaded
from rules.kernel.seats import Seat, lay_seats

USUAL_SEATS = 4


@dataclass(frozen=True)
class Simulation:
    turns: int
    finished: bool
    seats: list[str]
    winners: list[str]
    events: int
    digest: str  # of every event, in order: the same seed gives the same one
    rolls: dict[str, int]  # by rule id


def bot_seats(loaded: Loaded, count: int | None = None) -> tuple[Seat, ...]:
    counts = loaded.ruleset.seat_counts(loaded.scenario)
    return lay_seats([], min(max(USUAL_SEATS, counts[0]), counts[-1]) if count is None else count)


def bots_play(game: Game) -> Iterator[list[Event]]:
    """Each turn's events, until the game is over."""
    while not game.step.is_over:
        yield game.resolve({seat: game.bot_sheet(seat) for seat in game.step.awaits})


def simulate(
    loaded: Loaded,
    *,
    seed: int,
    turns: int | None = None,
    bots: int | None = None,
    on_turn: Callable[[int], object] = lambda turn: None,
) -> Simulation:
    game, seats = Game(loaded.ruleset, secret_from_seed(seed)), bot_seats(loaded, bots)
    digest, rolls, count, played = hashlib.sha256(), Counter[str](), 0, 0

    def tally(events: Sequence[Event]) -> int:
        for event in events:
            digest.update(encode(event).encode())
        rolls.update(event.rule for event in events if isinstance(event, Rolled))
        return len(events)

    count += tally(game.start(loaded.scenario, seats))
    playing = bots_play(game)
    while played != turns and not game.step.is_over:
        count += tally(next(playing))
        played += 1
        on_turn(played)
    return Simulation(
        turns=played,
        finished=game.step.is_over,
        seats=[seat.name for seat in seats],
        winners=[seat.name for seat in seats if seat.id in (game.step.winners or ())],
        events=count,
        digest=digest.hexdigest(),
        rolls=dict(sorted(rolls.items())),
    )
