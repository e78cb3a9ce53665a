"""Marches and food. Unless a test says otherwise, an army has 200 heads and speed 90, so it adds 45 a day."""

import pytest
from msgspec.structs import replace

from rules.warmachine.game.events.armies import Ate, FatigueChanged, Marched
from rules.warmachine.game.forecast import forecast
from tests.warmachine.kit import RED, army, blue, given, only, red, town, verdicts, week

COLUMN = " ".join(f"05{row:02}" for row in range(1, 13))


def days(events):
    return [step.day for step in only(events, Marched, RED)]


@pytest.mark.rule("warmachine.game.march")
@pytest.mark.parametrize(
    ("sign", "day"), [(".", 3), ("f", 4), ("h", 4), ("s", 4), ("%", 6), ("^", 6)]
)  # 120, 180 and 240 over 45
def test_a_hex_is_entered_on_the_day_that_the_tally_reaches_its_cost(sign, day):
    game = given(red("0501"), ground={"0502": sign})

    assert verdicts(week(game, "MOVE A1 0502")) == {"MOVE A1 0502": ("arrived", {"hex": "0502", "day": day})}


@pytest.mark.rule("warmachine.game.march")
@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"size": 50}, [2, 3, 4, 6, 7]),  # 90 a day
        ({"size": 51}, [2, 4, 6]),  # 60
        ({"size": 100}, [2, 4, 6]),
        ({"size": 101}, [3, 6]),  # 45
        ({"size": 50, "forage": "light"}, [2, 4, 6]),  # 60
        ({"size": 50, "forage": "heavy"}, [4]),  # 30
        ({"size": 100, "forage": "light", "food": 14}, [5]),  # 26 2/3
        ({"size": 50, "food": 9}, [2, 4, 5, 6]),  # 60 for two days, then 90
        ({"size": 20, "speed": 250}, [1, 1, 2, 2, 3, 3, 4, 4]),
    ],
)
@pytest.mark.rule("warmachine.game.food")
def test_size_foraging_and_load_each_take_their_share_of_the_speed(keys, expected):
    assert days(week(given(red("0501", **keys)), "MOVE A1 0509")) == expected


@pytest.mark.rule("warmachine.game.march")
def test_a_road_costs_80_whatever_the_ground_but_only_along_it():
    along = given(red("0501"), ground=dict.fromkeys(COLUMN.split(), "^"), roads=[COLUMN])
    across = given(red("0401"), ground=dict.fromkeys(COLUMN.split(), "^"), roads=[COLUMN])

    assert days(week(along, "MOVE A1 0509")) == [2, 4, 6]
    assert days(week(across, "MOVE A1 0501")) == [6]


@pytest.mark.rule("warmachine.game.march")
@pytest.mark.parametrize(("more", "day"), [({}, 4), ({"bridges": ["0502/0501"]}, 3), ({"roads": [COLUMN]}, 2)])
def test_a_river_costs_60_more_unless_it_is_bridged(more, day):
    assert days(week(given(red("0501"), rivers=["0501/0502"], **more), "MOVE A1 0502")) == [day]


@pytest.mark.rule("warmachine.game.march")
def test_a_route_takes_the_cheapest_way_and_keeps_to_its_waypoints():
    country = given(ground={"0502": "^", "0401": "f", "0402": "f"}, roads=["0501 0601 0602 0503"]).state.country

    assert country.route("0501", ["0503"]) == ["0601", "0602", "0503"]  # 240, against 360
    assert country.route("0501", ["0502", "0503"]) == ["0502", "0503"]


def test_a_route_is_the_same_from_either_end_of_the_map():
    def turned(hex):
        return f"{13 - int(hex[:2]):02}{13 - int(hex[2:]):02}"

    country = given().state.country
    for goal in list(country.board)[::5]:
        assert country.way(turned("0405"), turned(goal)) == list(map(turned, country.way("0405", goal)))


@pytest.mark.rule("warmachine.game.march", "warmachine.game.turn")
@pytest.mark.parametrize(("between", "day"), [([], 2), ([""], 4)])
def test_a_move_lapses_and_the_tally_is_kept_only_by_marching_on(between, day):
    game = given(red("0501"), town("0503", 1))
    first = week(game, "MOVE A1 0504")  # 315, less two hexes, leaves 75
    for orders in between:
        assert days(week(game, orders)) == []
    game.state.amend(RED, "A1", food=7)

    assert verdicts(first) == {"MOVE A1 0504": ("under_way", {"hex": "0503", "goal": "0504", "left": 1})}
    assert days(week(game, "MOVE A1 0504")) == [day]  # at 30 a day, laden with the town's food


@pytest.mark.rule("warmachine.game.turn")
def test_policies_stand_through_a_silent_week():
    game = given(red("0501"), town("0501", 1))
    week(game, "tactique A1 piège; fourrage A1 léger; abri A1 non; grace A1 oui; relance A1 oui")
    week(game)

    policies = army(game).policies
    assert (policies.tactic, policies.forage) == ("trap", "light")
    assert (policies.inside, policies.mercy, policies.renew) == (False, True, True)
    assert game.step.awaits == ("S1", "S2")


@pytest.mark.rule("warmachine.game.turn")
def test_the_last_order_of_a_verb_for_an_army_wins_and_a_stale_one_is_answered():
    game = given(red("0501"))
    lines = ["MOVE A1 0502", "MOVE A1 0601", "ASSAULT A7"]

    events = game.resolve({RED: lines})

    assert [verdicts(events)[line][0] for line in lines] == ["replaced", "arrived", "no_army"]


@pytest.mark.rule("warmachine.game.food")
def test_only_its_own_town_refills_an_army():
    game = given(red("0501", food=3), red("0705", food=10), town("0501", 1))
    week(game)

    assert [army(game, id=id).food for id in ("A1", "A2")] == [14, 3]


@pytest.mark.rule("warmachine.game.food")
@pytest.mark.parametrize(
    ("policy", "sign", "fed"),
    [("LIGHT", "f", 2), ("HEAVY", "f", 4), ("LIGHT", ".", 3), ("HEAVY", ".", 5), ("LIGHT", "^", 1), ("HEAVY", "s", 3)],
)
def test_foraging_feeds_the_day_on_a_low_roll(policy, sign, fed):
    game = given(red("0501"), ground={"0501": sign})

    events = week(game, f"FORAGE A1 {policy}", food=[1, 2, 3, 4, 5, 6, 6])

    assert [meal.meal for meal in only(events, Ate, RED)] == ["forage"] * fed + ["rations"] * (7 - fed)
    assert army(game).food == fed


@pytest.mark.rule("warmachine.game.food", "warmachine.game.contact")
def test_hunger_spares_one_day_then_tires_daily_until_the_army_cannot_move():
    game = given(red("0501", size=100, food=1))  # a hex every other day

    events = week(game, "MOVE A1 0509")

    assert [(each.day, each.fatigue) for each in only(events, FatigueChanged)] == [(3, "M"), (4, "S"), (5, "E")]
    assert days(events) == [2, 4]
    assert verdicts(events) == {"MOVE A1 0509": ("exhausted", {"hex": "0503"})}


@pytest.mark.rule("warmachine.game.food")
def test_a_meal_gives_back_the_day_of_grace():
    game = given(red("0501", food=0, forage="light"))

    assert only(week(game, food=[6, 1, 6, 1, 6, 1, 6]), FatigueChanged) == []


@pytest.mark.rule("warmachine.results.fatigue")
def test_each_level_of_fatigue_wears_off_after_its_own_d4_of_fed_days():
    game = given(red("0501", fatigue="E"))

    events = week(game, "MOVE A1 0502", fatigue=[2, 1, 3])

    assert [(each.day, each.fatigue) for each in only(events, FatigueChanged)] == [(2, "S"), (3, "M"), (6, "N")]
    assert days(events) == [5]  # it set out on day 3


@pytest.mark.rule("warmachine.results.fatigue")
def test_a_hungry_day_is_no_rest():
    game = given(red("0501", food=0, fatigue="M", forage="light"))

    events = week(game, food=[1, 6, 1], fatigue=[2])

    assert only(events, FatigueChanged)[0].day == 3


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"food": 9, "size": 60},
        {"food": 1},
        {"fatigue": "E", "size": 40},
        {"forage": "light", "food": 12, "size": 30},
    ],
)
def test_a_forecast_is_what_happens_with_the_worst_luck(keys):
    game = given(red("0501", **keys), blue("1212"), town("0503"), ground={"0504": "f"})
    view = game.view(RED)
    plan = forecast(view, view.armies["A1"], view.country.route("0501", ["0509"]))

    events = week(game, "MOVE A1 0509")

    assert [(step.to, step.day) for step in only(events, Marched)] == list(zip(plan.this_week, plan.days, strict=False))
    assert replace(army(game), tally=0, heading=(), trail=(), track=()) == plan.army
