import pytest

from rules.empires import EMPIRES
from rules.kernel.game import Game
from rules.kernel.scenarios import parse_scenario
from rules.kernel.seats import PUBLIC, lay_seats


def started(changes):
    scenario, game = parse_scenario('ruleset = "empires"', changes).scenario, Game(EMPIRES, b"secret")
    game.start(scenario, lay_seats([], 2))
    return scenario, game


@pytest.mark.parametrize("changes", [{"years": 1, "months": 2, "setup": "orders"}, {"years": 3, "months": 1}])
def test_the_length_is_that_of_a_game_played_out(changes):
    (scenario, game), shares = started(changes), 0
    while not game.step.is_over:
        shares += game.step.share
        game.resolve(dict.fromkeys(game.step.awaits, ()))
    assert EMPIRES.length(scenario, 2) == shares


@pytest.mark.parametrize("variant", ["standard", "grush"])
def test_options_that_keep_the_map_change_nothing_on_it(variant):
    changes = {"years": 9, "months": 2, "battle_mode": "tabletop", "battle_days": 3, "club_nights": ["thu"]}
    changes |= {"army_points": 9000, "force_min": 1000, "force_max": 3000, "lists": "free", "patrols": True}
    changes |= {"mercenary_points": 20, "plots_max": 0, "stand_ins": True, "battle_game": "tactics"}
    assert set(changes) == {option.key for option in EMPIRES.options if option.keeps_map}
    plain, changed = (started({"variant": variant, **each})[1] for each in ({}, changes))
    assert EMPIRES.scene(plain.view(PUBLIC), []) == EMPIRES.scene(changed.view(PUBLIC), [])
