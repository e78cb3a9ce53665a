import math

import pytest

from campaign.reports.maps import as_svg
from rules.boards.hexes import centre
from rules.kernel.seats import PUBLIC, REFEREE
from rules.warmachine.game.ruleset import WARMACHINE
from rules.warmachine.game.scene import grounds, symbols
from tests.warmachine.kit import BLUE, RED, blue, given, red, sheet, town, week

ROAD = ["0101 0102 0103 0104 0105 0106 0107"]


def scene(game, orders="", viewer=RED):
    return WARMACHINE.scene(game.view(viewer), sheet(game, viewer, orders) if orders else [])


def labels(scene, hex):
    return [(token.id, token.owner, token.label) for token in scene.tokens if token.area == hex and token.label]


def marked(scene, symbol):
    return [token.area for token in scene.tokens if token.symbol is symbol]


def hex_at(scene, point):
    return min(scene.areas, key=lambda area: math.dist(area.centre, point)).id


@pytest.mark.rule("warmachine.game.fog")
def test_each_viewer_is_shown_what_it_knows():
    game = given(red("0303", 640), blue("0305", 130), blue("0305", 130), blue("0306"), town("0306", 2, points=4))

    assert labels(scene(game), "0303") == [("A1", RED, "A1·640")]
    assert labels(scene(game), "0305") == [("", BLUE, "~300")]
    assert labels(scene(game), "0306") == labels(scene(game, viewer=PUBLIC), "0306") == [("", BLUE, "4")]
    assert labels(scene(game, viewer=PUBLIC), "0305") == []
    assert labels(scene(game, viewer=REFEREE), "0305") == [("S2A1", BLUE, "A1·130"), ("S2A2", BLUE, "A2·130")]
    assert [area.fog for area in scene(game).areas if area.id in ("0305", "0306")] == ["sight", "unknown"]


def test_an_arrow_is_bold_as_far_as_the_week_goes_and_follows_the_sheets_policies():
    game = given(red("0101"), roads=ROAD)

    def ends(orders):
        drawn = scene(game, orders)
        return {arrow.pen.id: hex_at(drawn, arrow.points[-1]) for arrow in drawn.arrows}

    assert ends("MOVE A1 0107") == {"march": "0104", "later": "0107"}  # 7 days at 45 pay for 3 hexes at 80
    assert ends("MOVE A1 0107; FORAGE A1 HEAVY") == {"march": "0102", "later": "0107"}
    assert ends("MOVE A1 0103") == {"march": "0103"}


def test_last_weeks_marches_and_battles_are_shown_for_one_week():
    game = given(red("0101", food=14), blue("0103", food=14), roads=ROAD)
    week(game, "MOVE A1 0103", battles=[(41, 1)])  # 101 against 71

    (trail,) = (drawn := scene(game)).arrows
    assert (trail.pen, trail.points[0], hex_at(drawn, trail.points[-1])) == (symbols.TRAIL, centre("0101"), "0103")
    assert marked(drawn, symbols.BATTLE) == ["0103"]

    week(game)
    assert (scene(game).arrows, marked(scene(game), symbols.BATTLE)) == ((), [])


def test_a_siege_an_assault_hunger_and_fatigue_are_marked():
    game = given(red("0303", food=3), red("0808", fatigue="M"), blue("0303"), town("0303", 2, walls=True))
    drawn = scene(game, "ASSAULT A1")

    assert [marked(drawn, each) for each in (symbols.SIEGE, symbols.ASSAULT, symbols.HUNGRY)] == [["0303"]] * 3
    assert marked(drawn, symbols.TIRED) == ["0808"]
    assert marked(scene(game, viewer=BLUE), symbols.HUNGRY) == []


@pytest.mark.parametrize("count", [2, 3])
def test_armies_in_a_town_stay_in_its_hex_and_none_hides_another(count):
    drawn = scene(given(*[red("0303")] * count, town("0303", 1)))
    plates = [token for token in drawn.tokens if token.id]

    assert [hex_at(drawn, plate.at) for plate in plates] == ["0303"] * count
    assert all(math.dist(a.at, b.at) >= 0.34 * a.size for a in plates for b in plates if a is not b)


@pytest.mark.parametrize("count", [4, 9, 30])
def test_a_crowd_is_one_full_sized_pile_with_its_largest_army_on_top(count):
    def plates(*armies):
        return [token for token in scene(given(*armies, town("0303", 1))).tokens if token.id]

    (single,), pile = plates(red("0303")), plates(red("0303"), red("0303", 900), *[red("0303")] * (count - 2))

    assert [plate.label for plate in pile] == [""] * (count - 1) + [f"A2 +{count - 1}"]
    assert {(plate.area, plate.size) for plate in pile} == {("0303", single.size)}


@pytest.mark.parametrize(
    ("river", "courses"),
    [
        ("0303/0403 0303/0402", 1),
        ("0303/0403 0303/0402 0402/0403", 3),  # a fork
        ("0303/0302 0303/0402 0303/0403 0303/0304 0303/0203 0303/0202", 1),  # a moat
    ],
)
def test_the_sides_of_a_river_are_joined_into_courses(river, courses):
    assert sum(line.pen is grounds.RIVER for line in scene(given(rivers=[river])).lines) == courses


def test_every_terrain_and_every_way_to_bridge_is_drawn_and_in_the_legend():
    banks = ["0303/0304 0303/0403 0303/0402"]
    ground = dict(zip(("0501", "0502", "0503", "0504", "0505", "0506"), "fhs%^~", strict=True))
    drawn = scene(given(ground=ground, rivers=banks, bridges=banks, roads=ROAD))

    assert len({area.ground.colour for area in drawn.areas}) == 7
    assert [marked(drawn, bridge) for bridge in symbols.BRIDGES.values()] == [["0303"]] * 3
    svg = as_svg(drawn)
    for key in "Clear", "Woods", "Hills", "Sand", "Marsh", "Mountain", "Water", "Road", "River", "Bridge":
        assert svg.count(f'data-key="{key}"') == 1


def test_a_tap_on_an_army_tells_its_state_under_the_sheets_policies():
    plate = next(t for t in scene(given(red("0303", food=3, fatigue="M")), "TACTIC A1 TRAP").tokens if t.id == "A1")

    assert plate.details[0] == "Rating 60 · trap · 3 days of food · tired (-10)"
    assert "Food for 3 days. Hexes a week: 3.9 by road, 2.6 off it." in plate.details


def test_a_tap_on_a_hex_tells_what_it_costs_and_how_it_is_defended():
    game = given(red("0303"), ground={"0304": "h"}, rivers=["0303/0304 0304/0403"], bridges=["0304/0403"])

    assert next(area.details for area in scene(game).areas if area.id == "0304") == (
        "In sight now",
        "Costs 180 to enter.",
        "A defender has +20.",
        "From 0303, the river costs 60 more and gives a defender +40.",
        "From 0403, the bridge gives a defender +50.",
    )


def test_a_wide_map_is_mailed_whole_once_then_from_the_armies_to_the_nearest_town_to_take():
    game = given(red("0303"), blue("2424"), town("1408"), town("2424", 2), span=24)
    first = scene(game)
    week(game)
    later = scene(game)

    assert (first.is_mailed_whole, later.is_mailed_whole) == (True, False)
    assert [later.focus.holds(centre(hex)) for hex in ("0303", "1408", "2424")] == [True, True, False]


def test_armies_too_far_apart_for_one_picture_leave_it_to_the_largest():
    drawn = scene(given(red("0202"), red("3838", 900), red("2020"), span=40))

    assert not drawn.is_mailed_whole
    assert [drawn.focus.holds(centre(hex)) for hex in ("0202", "2020", "3838")] == [False, True, True]
