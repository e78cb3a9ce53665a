"""The shipped scenarios, and the example in the manual."""

import re

import pytest

from rules.boards.table import survey
from rules.kernel.scenarios import parse_scenario
from rules.skirmish import SKIRMISH
from rules.skirmish.events import Fired
from rules.skirmish.scenario import Scenario
from tests.skirmish.staging import ROOT, played_out, shipped, started

MANUAL = (ROOT / "docs/games/skirmish/scenarios.md").read_text("utf-8")


def test_the_example_in_the_manual_is_a_whole_game():
    (example,) = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    game = started(parse_scenario(example).scenario)

    assert (game.step.kind, game.state.table.name, len(game.state.table.areas)) == ("turn", "The crossroads", 8)
    assert any(isinstance(event, Fired) for event in played_out(game))


def test_the_manual_lists_every_key_and_the_form_every_rule():
    keys = set(Scenario.__struct_fields__)

    assert set(re.findall(r"^\| `(\w+)` \|", MANUAL.partition("## Keys")[2], re.MULTILINE)) == keys | {"ruleset"}
    assert {option.key for option in SKIRMISH.options} == keys - {"tables", "forces"}


@pytest.mark.parametrize(
    ("name", "kind"), [("skirmish", "turn"), ("skirmish-pass", "setup"), ("skirmish-campaign", "setup")]
)
def test_only_the_first_has_its_set_up_done(name, kind):
    assert started(shipped(name)).step.kind == kind


def test_the_placed_forces_are_equal_and_within_the_budget():
    scenario = shipped("skirmish")
    red, blue = (sum(unit.points for unit in force) for force in scenario.listed())

    assert scenario.budget - 50 < red == blue <= scenario.budget


def test_the_campaign_is_fought_on_the_tables_of_the_two_battles_which_vehicles_can_cross():
    tables = shipped("skirmish-campaign").layouts()

    assert tables == shipped("skirmish").layouts() + shipped("skirmish-pass").layouts()
    assert all(survey(table).by_vehicle.route((100, 50), (table.width - 100, table.depth - 50)) for table in tables)
