"""The page that teaches authors to write a scenario is true."""

import re
import tomllib
from pathlib import Path

import pytest
from msgspec import structs

from rules.kernel.game import Game
from rules.kernel.scenarios import parse_scenario
from rules.kernel.simulation import bot_seats, bots_play
from rules.operations import scenario, tables
from rules.operations.events import CardPlayed, Fought

PAGE = (Path(__file__).parents[2] / "docs/games/operations/scenarios.md").read_text("utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
SECTIONS = {heading.strip("`"): text for heading, text in re.findall(r"\n#+ (.+)\n((?s:.*?))(?=\n##|\Z)", PAGE)}


def test_bots_play_the_example_to_its_end():
    loaded = parse_scenario(EXAMPLE)
    game = Game(loaded.ruleset, b"example")
    game.start(loaded.scenario, bot_seats(loaded))

    kinds = {type(event) for turn in bots_play(game) for event in turn}

    assert game.step.is_over
    assert {Fought, CardPlayed} <= kinds


def test_every_example_of_an_effect_fits_that_scenario():
    effects = re.findall(r"`(\{ do = .*?\})`", SECTIONS["Effects"])

    loaded = parse_scenario(f'{EXAMPLE}\n[[card]]\nid = "all"\nname = "All"\neffects = [{", ".join(effects)}]')

    assert len({effect.do for effect in loaded.scenario.card[-1].effects}) == 11


@pytest.mark.parametrize(
    ("heading", "table"),
    {
        "[scenario]": scenario.Frame,
        "[[side]]": scenario.Camp,
        "[[region]]": scenario.Region,
        "[[link]]": scenario.Link,
        "[type.ID]": tables.UnitType,
        "[[unit]]": scenario.Force,
        "[[card]]": scenario.Card,
        "[[event]]": scenario.Incident,
        "Conditions": scenario.Condition,
        "Effects": scenario.Effect,
        "[terrain.ID]": tables.Terrain,
        "[link_kind.ID]": tables.LinkKind,
    }.items(),
)
def test_every_key_is_explained(heading, table):
    assert [key for key in table.__struct_encode_fields__ if f"`{key}`" not in SECTIONS[heading]] == []


def test_the_defaults_are_those_of_the_game():
    rows = re.findall(r"^\| `(\w+)` \| `?(.+?)`? \|", SECTIONS["[defaults]"], re.MULTILINE)

    listed = tomllib.loads("\n".join(f"{key} = {value}" for key, value in rows))

    assert structs.asdict(tables.Defaults()) == listed | {"walls": tuple(listed["walls"])}
