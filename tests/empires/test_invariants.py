from pathlib import Path

import pytest

from rules.empires.faults import faults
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
@pytest.mark.parametrize("name", ["empires", pytest.param("club", marks=pytest.mark.slow), "grush", "crowded"])
def test_the_books_balance_and_every_piece_has_its_place_after_every_turn(name, at_random):
    loaded = parse_scenario(CROWDED) if name == "crowded" else read_scenario(ROOT / f"fixtures/{name}.toml")

    assert invariants.play_and_check(loaded, seed=11, at_random=at_random).step.is_over


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda position, force: setattr(force, "provisions", -1), "Red F1 carries -1 provisions."),
        (lambda position, force: position.state.realms["S1"].absent.update(force.units), "Red U1 is in two places"),
        (lambda position, force: position.force(HERE, "S2"), "Red F1 and Blue F1 are enemies"),
        (lambda position, force: setattr(force, "hex", "0101"), "Red F1 both is and is not at 0505."),
        (lambda position, force: setattr(force, "inside", True), "Red F1 is shut in at 0505"),
        (lambda position, force: position.fleet(HERE), "Red V1 is aground at 0505."),
    ],
)
def test_each_kind_of_fault_is_found_and_named(spoil, fault):
    position = Position()
    force = position.force()
    assert list(faults(position.state)) == []

    spoil(position, force)

    assert next(faults(position.state)).startswith(fault)
