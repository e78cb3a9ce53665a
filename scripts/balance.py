"""Bots play the shipped Empires scenarios, to show that they finish, use every table and are fair.

`python -m scripts.balance [--scale 0.1]` prints the figures, and exits with 1 if one misses its mark.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from rich.progress import track

from rules.kernel.dice import Table, secret_from_seed
from rules.kernel.game import Game
from rules.kernel.scenarios import Loaded, read_scenario
from rules.kernel.seats import lay_seats
from rules.kernel.simulation import Simulation, simulate

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
CAMPAIGNS = {"empires": (6, 100), "club": (8, 50), "grush": (4, 50)}  # realms, and games
DUELS = 50


def scenario(name: str) -> Loaded:
    return read_scenario(FIXTURES / f"{name}.toml")


def campaign(job: tuple[str, int]) -> Simulation:
    name, seed = job
    return simulate(scenario(name), seed=seed, bots=CAMPAIGNS[name][0])


def bot_beats_silence(seed: int) -> bool:
    loaded, bot = scenario("empires"), f"S{seed % 2 + 1}"
    game = Game(loaded.ruleset, secret_from_seed(seed))
    game.start(loaded.scenario, lay_seats([], 2))
    while not game.step.is_over:
        game.resolve({bot: game.bot_sheet(bot)})
    return game.step.winners == (bot,)


def table_rules() -> set[str]:
    scenario("empires")
    modules = (module for name, module in list(sys.modules.items()) if name.startswith("rules.empires"))
    values = [value for module in modules for value in vars(module).values()]
    values += [column for value in values if isinstance(value, dict) for column in value.values()]
    return {value.rule for value in values if isinstance(value, Table)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="play this share of the games")
    scale = parser.parse_args().scale
    jobs = [(name, seed) for name, (_realms, games) in CAMPAIGNS.items() for seed in range(1, round(games * scale) + 1)]
    seeds = range(1, round(DUELS * scale) + 1)
    with ProcessPoolExecutor() as pool:
        games = list(track(pool.map(campaign, jobs), "Campaigns", len(jobs), transient=True))
        duels = list(track(pool.map(bot_beats_silence, seeds), "Duels", len(seeds), transient=True))

    rolls = sum((Counter(game.rolls) for game in games), Counter[str]())
    tables = sorted(table_rules(), key=lambda rule: (rolls[rule], rule))
    six = [game for game, (name, _seed) in zip(games, jobs, strict=True) if name == "empires"]
    wins = [sum(game.seats[n] in game.winners for game in six) for n in range(CAMPAIGNS["empires"][0])]
    print(f"Campaigns finished: {sum(game.finished for game in games)} of {len(games)}")
    print(f"Tables rolled: {sum(rolls[rule] > 0 for rule in tables)} of {len(tables)}")
    print("Least rolled:", ", ".join(f"{rule} {rolls[rule]}" for rule in tables[:4]))
    print(f"A bot beat a silent seat: {sum(duels)} of {len(duels)}")
    print(f"Wins by seat in {len(six)} six-realm games: {', '.join(map(str, wins))}")
    marks = (
        all(game.finished for game in games),
        rolls[tables[0]],
        sum(duels) >= 0.9 * len(duels),
        max(wins) <= 0.3 * len(six),
    )
    return int(not all(marks))


if __name__ == "__main__":
    sys.exit(main())
