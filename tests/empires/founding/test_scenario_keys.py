import re
from pathlib import Path

import msgspec
import pytest

from rules.empires.scenario import Map, People, Scenario
from rules.kernel.scenarios import ScenarioError
from tests.empires.founding.starts import GRUSH, Start, scenario

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize(
    ("written", "nights"),
    [
        ('["Thursday", "JEUDI", "mer.", "Sundays", "tues"]', ("thu", "wed", "sun", "tue")),
        ('[2032-02-29, "2031-03-06"]', ("2032-02-29", "2031-03-06")),
        ('"lundi, mardi"', ("mon", "tue")),
        ("2031-03-06", ("2031-03-06",)),
    ],
)
def test_club_nights_are_weekdays_in_either_language_or_dates(written, nights):
    read = scenario(f"club_nights = {written}")

    assert read.club_nights == nights
    assert msgspec.json.decode(msgspec.json.encode(read), type=Scenario) == read


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('club_nights = ["thorsday"]', "club_nights: “thorsday” is neither a weekday"),
        ('club_nights = ["06/03/2031"]', "club_nights: .* nor a date"),
        ("club_nights = [2031-03-06T20:00:00]", "club_nights: .* nor a date"),
        ('club_nights = ["2031-02-29"]', "club_nights: There is no such day"),
        ('battle_mode = "table"', 'battle_mode: Use .*"tabletop"'),
        ("battle_days = 0", "battle_days: Use a whole number from 1 to 90"),
        ("force_min = 0", "force_min: Use a whole number from 200"),
        ('title = ""', "title: Use 1 to 80 characters"),
        ("lord = true", "lord: This key needs variant"),
        (GRUSH + 'lists = "fixed"', "lists: Lists are always free"),
        (GRUSH + "army_points = 4010", "army_points: Use a multiple of 25"),
        (GRUSH + "lord = true\narmy_points = 2500", "army_points: .* a lord's force of 2000"),
        (GRUSH + "[[peoples]]\nallies = []", "peoples.name: Give each people a name"),
        (GRUSH + '[[peoples]]\nname = "Orcs"\n[[peoples]]\nname = "ORCS"', "“ORCS” is listed twice"),
        (GRUSH + '[[peoples]]\nname = "Orcs"\nallies = ["A"]\nenemies = ["a"]', "both an enemy and an ally"),
        (GRUSH + '[[peoples]]\nname = "Orcs"\nenemys = []', "Did you mean enemies"),
        ('[map]\nsea = "inner"\ndrawing = ". ."', "map.sea: A drawing has its own seas"),
    ],
)
def test_a_bad_key_is_refused_with_its_cause(text, complaint):
    with pytest.raises(ScenarioError, match=complaint):
        scenario(text)


def test_grushs_variant_has_its_own_defaults_which_a_referee_can_change():
    assert [scenario(text).force_min for text in ("", GRUSH, GRUSH + "force_min = 500")] == [500, 750, 500]


def test_the_manual_names_every_key():
    words = set(re.findall(r"\w+", (ROOT / "docs/games/empires/scenarios.md").read_text("utf-8")))

    assert {name for keys in (Scenario, Map, People) for name in keys.__struct_fields__} <= words


@pytest.mark.parametrize("realms", [2, 6])
def test_around_an_inner_sea_every_capital_is_a_port_on_the_same_water(realms):
    state = Start(realms=realms, drawing="", map='sea = "inner"').state
    world, capitals = state.world, [banner.capital for banner in state.banners.values()]

    harbour = next(hex for hex in world.board.neighbours(capitals[0]) if world.tiles[hex].terrain == "sea")
    water = dict(world.board.spread([harbour], lambda hex: world.tiles[hex].terrain == "sea"))

    assert [sum(hex in water for hex in world.board.neighbours(capital)) for capital in capitals] == [1] * realms


def test_a_map_too_small_for_an_inner_sea_is_refused():
    with pytest.raises(ScenarioError, match="10 by 10 is too small for 2 realms"):
        Start(drawing="", map='sea = "inner"\ncolumns = 10\nrows = 10')
