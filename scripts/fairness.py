"""Bots play a scenario of any ruleset, to show that its games finish and that no seat is favoured.

`python -m scripts.fairness tactics [--games 100]` prints the figures, and exits with 1 if one misses its mark.
"""

import argparse
import statistics
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rich.progress import track

from rules.kernel.dice import secret_from_seed
from rules.kernel.game import Game
from rules.kernel.scenarios import Loaded, ScenarioError, read_scenario
from rules.kernel.seats import SeatError, SeatId
from rules.kernel.simulation import bot_seats

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
MOST_TURNS = 2000  # after which a game counts as one that does not finish
MOST_FIRST_MOVER_WINS = 0.65
LEAST_WINS_OVER_SILENCE = 0.9


@dataclass(frozen=True)
class Played:
    seats: tuple[SeatId, ...]
    turns: int
    winners: tuple[SeatId, ...] | None  # None if it did not finish
    ending: str
    first_mover: SeatId | None  # None where the seats move together
    lone_bot: SeatId | None  # in a game where the others sent nothing


def play(loaded: Loaded, seed: int, *, bots: int | None = None, against_silence: bool = False) -> Played:
    game, seats = Game(loaded.ruleset, secret_from_seed(seed)), bot_seats(loaded, bots)
    game.start(loaded.scenario, seats)
    lone_bot = seats[seed % len(seats)].id if against_silence else None
    awaited: list[tuple[SeatId, ...]] = []
    while not (step := game.step).is_over and len(awaited) < MOST_TURNS:
        awaited.append(step.awaits)
        game.resolve({seat: game.bot_sheet(seat) if lone_bot in (None, seat) else [] for seat in step.awaits})
    # A set-up step that awaits everyone may come first.
    first_mover = next((awaits[0] for awaits in awaited[:2] if len(awaits) == 1), None)
    return Played(tuple(seat.id for seat in seats), len(awaited), step.winners, step.ending, first_mover, lone_bot)


def play_file(path: Path, seed: int, *, bots: int | None, against_silence: bool) -> Played:
    return play(read_scenario(path), seed, bots=bots, against_silence=against_silence)


def figures(games: Sequence[Played], duels: Sequence[Played]) -> list[tuple[str, bool]]:
    """Each line to print, and whether it meets its mark."""
    lines = []
    if games:
        finished = [game for game in games if game.winners is not None]
        won = [game for game in finished if len(game.winners or ()) == 1]
        turns = [game.turns for game in games]
        wins = (f"{seat} {sum(game.winners == (seat,) for game in won)}" for seat in games[0].seats)
        lines += [
            (f"Games finished: {len(finished)} of {len(games)}{_endings(finished)}", len(finished) == len(games)),
            (f"Turns: {min(turns)} to {max(turns)}, median {statistics.median(turns):g}", True),
            (f"Wins by seat: {', '.join(wins)}; drawn {len(finished) - len(won)}", True),
        ]
        if led := [game for game in won if game.first_mover]:
            first = sum(game.winners == (game.first_mover,) for game in led)
            share = first / len(led)
            lines.append((f"The first mover won: {first} of {len(led)} ({share:.0%})", share <= MOST_FIRST_MOVER_WINS))
    if duels:
        beaten = [duel for duel in duels if duel.winners == (duel.lone_bot,)]
        line = f"A bot beat silence: {len(beaten)} of {len(duels)}{_endings(beaten)}"
        lines.append((line, len(beaten) >= LEAST_WINS_OVER_SILENCE * len(duels)))
    return lines


def _endings(games: Sequence[Played]) -> str:
    endings = Counter(game.ending for game in games if game.ending)
    return f" ({', '.join(f'{ending} {count}' for ending, count in endings.most_common())})" if endings else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", help="a file, or a shipped name")
    parser.add_argument("--games", type=int, default=100, help="between bots")
    parser.add_argument("--duels", type=int, help="of one bot against silent seats (as many as --games)")
    parser.add_argument("--bots", type=int, help="how many seats")
    parser.add_argument("--jobs", type=int, help="how many processes (one for each core)")
    given = parser.parse_args()
    shipped = FIXTURES / f"{given.scenario}.toml"
    path = shipped if shipped.is_file() else Path(given.scenario)
    try:
        loaded = read_scenario(path)
        Game(loaded.ruleset, secret_from_seed(1)).start(loaded.scenario, bot_seats(loaded, given.bots))
    except (ScenarioError, SeatError) as error:
        parser.error(str(error))

    with ProcessPoolExecutor(given.jobs) as pool:

        def series(title: str, count: int, against_silence: bool) -> list[Played]:
            one = partial(play_file, path, bots=given.bots, against_silence=against_silence)
            return list(track(pool.map(one, range(1, count + 1)), title, count, transient=True))

        games = series("Games", given.games, False)
        duels = series("Duels", given.games if given.duels is None else given.duels, True)
    lines = figures(games, duels)
    for line, is_met in lines:
        print(line if is_met else f"{line}: misses its mark")
    return int(not all(is_met for _line, is_met in lines))


if __name__ == "__main__":
    sys.exit(main())
