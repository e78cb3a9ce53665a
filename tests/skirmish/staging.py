"""Games started from a scenario's text, as a referee would write it, and played by bots."""

from pathlib import Path

from rules.kernel.dice import secret_from_seed
from rules.kernel.game import Game
from rules.kernel.scenarios import read_scenario
from rules.kernel.seats import lay_seats
from rules.skirmish import SKIRMISH
from rules.skirmish.scenario import Scenario

ROOT = Path(__file__).parents[2]
RED, BLUE = "S1", "S2"
# The zones take up nearly all of it, so that a test can put a unit wherever it likes in its own half.
HALVES = "size 100 100\nzone 1 0,0 100,0 100,47 0,47\nzone 2 0,53 100,53 100,100 0,100\n"


def started(scenario, seed=1):
    game = Game(SKIRMISH, secret_from_seed(seed))
    game.opening = game.start(scenario, lay_seats(["Red", "Blue"], 0))
    return game


def shipped(name):
    return read_scenario(ROOT / "fixtures" / f"{name}.toml").scenario


def staged(red, blue, table="", seed=1, **rules):
    """Red is to play. Each side's leader, its last unit, stands in a far corner."""
    forces = tuple(f"{units}; LEADER {corner}".replace("; ", "\n") for units, corner in ((red, "2,2"), (blue, "98,98")))
    return started(Scenario(tables=(HALVES + table.replace("; ", "\n"),), forces=forces, order="seats", **rules), seed)


def turn(game, silent=()):
    """Every line that a bot writes must be accepted."""
    sheets = {seat: [] if seat in silent else game.bot_sheet(seat) for seat in game.step.awaits}
    assert all(len(sheets[seat]) == len(game.bot_text(seat).splitlines()) for seat in sheets if seat not in silent)
    return game.resolve(sheets)


def played_out(game, silent=()):
    events = []
    while not game.step.is_over:
        events += turn(game, silent)
    return events
