"""Weather and light."""

import pytest

from rules.skirmish.events import Fired
from rules.skirmish.tables import UNITS
from rules.skirmish.weather import Sky, sky_in
from tests.skirmish.positions import position

SAMPLE = ("RIFLES", "FLAMERS", "GUN", "JEEP", "TANK", "BIKES")


def effects(weather, is_night=False):
    """For the sample: moves and longest ranges in centimetres, and modifiers."""
    sky, kinds = Sky(weather, is_night), [UNITS[type] for type in SAMPLE]
    return (
        [sky.move(kind) / 10 for kind in kinds],
        [sky.range(kind, kind.weapons[0]) / 10 for kind in kinds],
        [sum(sky.modifiers(kind.weapons[0]).values()) for kind in kinds],
    )


MOVES, RANGES = [11, 8, 5, 30, 20, 30], [30, 4, 90, 20, 35, 20]


@pytest.mark.rule("skirmish.weather.choice")
@pytest.mark.parametrize("weather", ["sun", "grey"])
def test_sun_and_grey_have_no_effect(weather):
    assert effects(weather) == (MOVES, RANGES, [0] * 6)


@pytest.mark.rule("skirmish.weather.fog")
def test_fog_halves_the_longest_range_and_not_the_shortest():
    assert effects("fog") == (MOVES, [15, 3, 45, 10, 17.5, 10], [-1] * 6)
    assert position("MORTAR 50,40", "HMG 50,49", weather="fog").turn("FIRE U1 X1") == ["too_close"]


@pytest.mark.rule("skirmish.weather.rain", "skirmish.weather.groups")
def test_rain():
    assert effects("rain") == ([10, 7, 4, 25, 15, 25], RANGES, [0] * 6)


@pytest.mark.rule("skirmish.weather.snow", "skirmish.weather.groups")
def test_snow():
    assert effects("snow") == ([9, 6, 4, 20, 15, 20], RANGES, [-1, -3, -1, -1, -1, -1])


@pytest.mark.rule("skirmish.weather.blizzard", "skirmish.weather.groups")
def test_a_blizzard_replaces_snow_and_puts_out_flamers():
    game = position("FLAMERS 50,40", "HMG 50,43", weather="blizzard")

    assert effects("blizzard") == ([5.5, 4, 2.5, 15, 10, 15], [18, 4, 36, 8, 23, 8], [-2] * 6)
    assert game.turn("FIRE U1 X1; MELEE U1 X1", dice=[2]) == ["flame_out", "fought"]


@pytest.mark.rule("skirmish.weather.night")
def test_night_adds_to_any_weather():
    assert effects("sun", is_night=True) == (MOVES, [16, 4, 45, 6, 21, 6], [-1] * 6)
    assert effects("snow", is_night=True)[2] == [-2, -4, -2, -2, -2, -2]


@pytest.mark.rule("skirmish.weather.range")
@pytest.mark.parametrize(
    ("type", "sky", "is_downhill", "longest"),
    [
        ("RIFLES", Sky("fog", True), True, 47),  # 30 x 1.25 / 2 - 14 is 4.75
        ("GUN", Sky("fog", True), False, 225),
        ("GUN", Sky("blizzard", True), True, 210),
        ("GRENADIERS", Sky("sun", True), False, 40),
    ],
)
def test_height_comes_first_then_percentages_then_flat_losses(type, sky, is_downhill, longest):
    assert sky.range(UNITS[type], UNITS[type].weapons[0], is_downhill=is_downhill) == longest


@pytest.mark.rule("skirmish.unit.skis")
@pytest.mark.parametrize(("weather", "move"), [("sun", 11), ("rain", 10), ("snow", 16), ("blizzard", 8)])
def test_skis(weather, move):
    game = position("RIFLES 50,10 SKIS", "RIFLES 140,115", weather=weather)
    game.turn("MOVE U1 50,110")

    assert game.at("U1") == (50, 10 + 3 * move)


@pytest.mark.rule("skirmish.weather.cycles")
@pytest.mark.parametrize(
    ("climate", "rounds"),
    [
        ("fog-sun", "fog fog sun sun sun sun sun sun sun sun fog fog"),
        ("grey-snow", "grey grey grey snow snow"),
        ("grey-rain", "grey grey rain rain"),
        ("snow-blizzard", "snow snow snow blizzard"),
        ("grey-snow-blizzard", "grey grey grey snow snow blizzard"),
    ],
)
def test_a_cycle_starts_in_round_one_and_repeats(climate, rounds):
    twice = rounds.split() * 2

    assert [sky_in(climate, "day", n).weather for n in range(1, len(twice) + 1)] == twice


@pytest.mark.rule("skirmish.weather.cycles")
def test_six_rounds_of_day_then_six_of_night():
    assert [sky_in("sun", "day-night", n).is_night for n in range(1, 14)] == [False] * 6 + [True] * 6 + [False]


@pytest.mark.rule("skirmish.weather.choice")
def test_the_weather_is_public_and_changes_between_rounds():
    game, seen = position("HMG 50,40", "GUN 50,60", weather="grey-snow"), []
    for _turn in range(7):
        seen.append(game.view("public").sky.weather)
        game.turn("FIRE U1 X1" if len(seen) == 7 else "")

    assert seen == ["grey"] * 6 + ["snow"]
    assert game.of(Fired)[0].shots[0].modifiers == {"snow": -1}
