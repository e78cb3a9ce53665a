from collections import Counter

from rules.empires import EMPIRES
from rules.empires.events.armies import BeltsTightened, ForceFed, TroopsLost
from rules.empires.scenario import Scenario
from rules.kernel.dice import secret_from_seed
from rules.kernel.game import Game
from rules.kernel.seats import lay_seats
from rules.kernel.simulation import bots_play


def test_bots_expand_and_keep_their_forces_fed():
    meals, gained = Counter(), []
    for seed in range(5):
        game = Game(EMPIRES, secret_from_seed(seed))
        game.start(Scenario(years=1), lay_seats([], 4))
        for events in bots_play(game):
            meals["fed"] += sum(isinstance(event, ForceFed) for event in events)
            meals["hungry"] += sum(
                isinstance(event, BeltsTightened) or (isinstance(event, TroopsLost) and event.cause == "hunger")
                for event in events
            )
        gained += [len(held) - 7 for held in game.state.holdings().values()]

    assert sum(gained) / len(gained) >= 6, "a hex a month, at the least"
    assert meals["hungry"] < 0.1 * meals.total()
