from pathlib import Path

import pytest

from rules.kernel.scenarios import ScenarioError, parse_scenario, read_scenario
from tests.warmachine.kit import army, started

GOOD = '''
ruleset = "warmachine"
[map]
drawing = """
. f h
s % ^
. . ~
"""
roads = ["0101 0201 0301"]
rivers = ["0101/0201 0102/0201"]
[[towns]]
name = "Velmar"
hex = "0101"
owner = 1
[[armies]]
side = 1
hex = "0101"
size = 100
leader_level = 9
weeks = 20
mounted = 20
[[armies]]
side = 2
hex = "0301"
size = 200
bfr = 70
'''


@pytest.mark.rule("warmachine.game.turn")
def test_a_scenario_lists_the_ground_the_towns_and_armies_with_the_calculators_keys():
    game = started(parse_scenario(GOOD).scenario)
    country, town = game.state.country, game.state.towns["0101"]

    assert [country.terrain[hex] for hex in ("0201", "0102", "0302", "0303")] == ["woods", "sand", "mountain", "water"]
    assert (country.crossing("0201", "0101"), country.crossing("0201", "0102")) == ("bridge", "river")
    assert (town.owner, town.points, town.stores) == ("S1", 1, 2)
    assert (army(game).rated().bfr, army(game).rated().br) == (34, 38)  # 9 + 20 + 5, and a tenth for its horses


def test_a_map_typed_loosely_is_the_same_map():
    loose = (
        GOOD.replace(". f h", "  .F H ").replace("0101 0201 0301", "0101-0201, 0301").replace("1/0201 ", "1 / 0201; ")
    )

    assert parse_scenario(loose).scenario.map.country() == parse_scenario(GOOD).scenario.map.country()


@pytest.mark.parametrize(
    ("old", "new", "key", "words"),
    [
        ("s % ^", "s x ^", "map.drawing", "Row 2, column 2: “x”"),
        ("s % ^", "s %", "map.drawing", "Row 2 has 2 hexes"),
        ("0101 0201 0301", "0101 0301", "map.roads[0]", "do not touch"),
        ("0101 0201 0301", "0302 0303", "map.roads[0]", "0303 is water"),
        ('"0101 0201 0301"', '"0101", "0201"', "map.roads[0]", "as one text"),
        ("0102/0201", "0102", "map.rivers[0]", "both banks"),
        ("rivers", "bridges", "map.bridges[0]", "No river"),
        ('"Velmar"', '"A1"', "towns[0].name", "neither an id"),
        ("bfr = 70", 'name = "Heavy"', "armies[1].name", "a word of the orders"),
        ('"Velmar"', '"Vers"', "towns[0].name", "a word of the orders"),  # or every march "vers" a town would go by it
        ("bfr = 70", 'name = "Velmar"', "armies[1].name", "used twice"),
        ('"Velmar"\nhex = "0101"', '"Velmar"\nhex = "0909"', "towns[0].hex", "from 0101 to 0303"),
        ('"Velmar"\nhex = "0101"', '"Velmar"\nhex = 1010', "towns[0].hex", "double quotes"),
        ("owner = 1", 'owner = 1\n[[towns]]\nname = "velmar"', "towns[1].name", "used twice"),
        ("owner = 1", 'owner = 1\n[[towns]]\nname = "Ost"\nhex = "0101"', "towns[1].hex", "already a town"),
        ("owner = 1", "owner = 3", "towns[0].owner", "0 to 2"),
        ("owner = 1", "points = 0", "towns", "worth points"),
        ("side = 2", "side = 3", "armies[1].side", "1 or 2"),
        ('side = 2\nhex = "0301"', 'side = 1\nhex = "0301"', "armies", "side 2"),
        ('hex = "0301"', 'hex = "0101"', "armies[1].hex", "Both sides"),
        ("size = 200", "size = 19", "armies[1].size", "20 or more"),
        ("size = 200", "", "armies[1].size", "number of heads"),
        ("mounted = 20", "mounted = 101", "armies[0].mounted", "only 100"),
        ("mounted", "monted", "armies[0].monted", "Did you mean mounted"),
        ("bfr = 70", "bfr = 70\nweeks = 3", "armies[1].weeks", "not both"),
        ("bfr = 70", 'tactic = "atack"', "armies[1].tactic", '"attack"'),
        ("bfr = 70", 'flags = ["home"]', "armies[1].flags", "The game sets"),
        ("bfr = 70", "food = 15", "armies[1].food", "0 to 14"),
        ("bfr = 70", "speed = 0", "armies[1].speed", "1 to 600"),
        ("bfr = 70", "bfr = ", "", "line 26"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_key_and_cause(old, new, key, words):
    with pytest.raises(ScenarioError) as refusal:
        parse_scenario(GOOD.replace(old, new))

    assert refusal.value.key == key
    assert words in refusal.value.cause


@pytest.mark.parametrize(
    ("old", "new", "blamed"),
    [
        ("f . . f . . . f . %", "\nf . . f . . x f . %", "f . . f . . x"),
        ("^ ^ h . . f f f h ^", "^ ^ h . . f f h ^", "^ ^ h"),
        ("0406 0506 0606 0706", "0406 0606 0706", "the towpath"),  # the third road, after two comments
        ("0705/0805", "0705/0905", "0705/0905"),
        ("1005/1006", "1005", "1005/0906"),
        ("[[armies]]", "[[army]]", "[[army]]"),
        ('hex = "0808"', 'hex = "0910"', '"0910"'),
        ('[[towns]]\nname = "Orlac"\nhex = "1008"', '[[towns]] # no hex\nname = "Orlac"', "# no hex"),
    ],
)
def test_a_fault_is_given_the_line_that_its_author_must_mend(tmp_path, old, new, blamed):
    text = (Path(__file__).parents[3] / "fixtures/warmachine.toml").read_text().replace(old, new)
    (path := tmp_path / "war.toml").write_text(text)

    with pytest.raises(ScenarioError) as refusal:
        read_scenario(path)

    assert blamed in text.splitlines()[refusal.value.line - 1]


def test_the_length_of_the_war_can_change_in_play_but_not_into_the_past():
    game = started(parse_scenario(GOOD).scenario)
    game.resolve({})

    with pytest.raises(ScenarioError, match="before week 2"):
        game.play(game.ruleset.reconfigure(game.state, parse_scenario(GOOD, {"turns": 1}).scenario))
    game.play(game.ruleset.reconfigure(game.state, parse_scenario(GOOD, {"turns": 2}).scenario))
    game.resolve({})
    assert game.step.is_over
