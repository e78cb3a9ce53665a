from pathlib import Path

import pytest

from rules.kernel.scenarios import parse_scenario, read_scenario
from tests.empires import invariants
from tests.empires.positions import HERE, Position

ROOT = Path(__file__).parents[2]
# So cramped that realms meet in the first month.
CROWDED = """
ruleset = "empires"
realms_min = 6
years = 2
battle_mode = "tabletop"
stand_ins = true
map = { columns = 14, rows = 11 }
"""


@pytest.mark.parametrize("at_random", [False, True], ids=["bots", "random"])
@pytest.mark.parametrize("name", ["empires", "club", "grush", "crowded"])
def test_the_books_balance_and_every_piece_has_its_place_after_every_turn(name, at_random):
    loaded = parse_scenario(CROWDED) if name == "crowded" else read_scenario(ROOT / f"fixtures/{name}.toml")

    assert invariants.play_and_check(loaded, seed=11, at_random=at_random).step.is_over


@pytest.mark.parametrize(
    ("check", "spoil"),
    [
        (invariants.nothing_is_negative, lambda position, force: setattr(force, "provisions", -1)),
        (
            invariants.everything_is_in_one_place,
            lambda position, force: position.state.realms["S1"].absent.update(force.units),
        ),
        (invariants.enemies_only_meet_in_battle_or_siege, lambda position, force: position.force(HERE, "S2")),
    ],
)
def test_each_check_can_fail(check, spoil):
    position = Position()
    force = position.force()
    check(position.state)

    spoil(position, force)

    with pytest.raises(AssertionError):
        check(position.state)
