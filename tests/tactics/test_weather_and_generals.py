import pytest

from rules.tactics import movement, sight
from rules.tactics.events.game import WeatherSet
from rules.tactics.events.units import ShotFired
from tests.tactics.positions import BLUE, GREEN, RED, hits, position

MIXED = "INFANTRY A1, RECON A2, HEAVY A3, FIGHTER A4"


def moves(game, side=RED):
    return [movement.allowance(game.state, unit) for unit in game.side(side).units.values()]


@pytest.mark.rule("tactics.weather.table")
@pytest.mark.parametrize(
    ("faces", "weather"),
    [((1, 1), "snow"), ((1, 3), "snow"), ((2, 3), "rain"), ((6, 1), "rain"), ((4, 4), "clear"), ((10, 10), "clear")],
)
def test_each_round_after_the_first_opens_with_a_public_roll(faces, weather):
    game = position(weather=True)

    game.turn(dice=[])
    assert game.state.weather == "clear"
    game.turn(dice=faces)
    assert [(sky.weather, sky.rolls[0].faces) for sky in game.of(WeatherSet, "public")] == [(weather, faces)]
    game.turn(dice=[])
    assert game.state.weather == weather


@pytest.mark.rule("tactics.weather.effects")
@pytest.mark.parametrize(
    ("faces", "points", "vision"), [([1, 1], [1, 4, 2, 4], [3, 5, 1, 2]), ([3, 3], [3, 7, 4, 9], [2, 4, 1, 1])]
)
def test_snow_halves_moves_and_rain_dims_sight_and_slows_vehicles(faces, points, vision):
    game = position("", MIXED, "TANK F2", weather=True)
    game.turn()
    game.turn(dice=faces)

    assert moves(game) == points
    assert [sight.vision(game.state, unit) for unit in game.side().units.values()] == vision
    assert bool(game.contacts()) == (vision[1] == 5)


@pytest.mark.rule("tactics.general.choice")
def test_in_order_of_play_each_side_gets_its_first_free_choice_or_the_first_free_power():
    game = position("", "", "", "", "", generals=True)
    game.state.order = ("S2", "S1", "S3", "S4")
    game.turn(S1="GENERAL BLITZ MEDIC BULWARK", S2="GENERAL BLITZ", S3="GENERAL MEDIC")

    assert [side.general for side in game.view("public").sides.values()] == ["MEDIC", "BLITZ", "ASSAULT", "BARRAGE"]


def led_by(power, *armies, rows="", meter=50, **rules):
    game = position(rows, *armies, generals=True, **rules)
    game.turn(S1=f"GENERAL {power}")
    game.side().meter = meter
    return game


@pytest.mark.rule("tactics.general.choice")
def test_a_general_does_nothing_until_the_power_is_used():
    assert moves(led_by("BLITZ", MIXED)) == [3, 8, 5, 9]


@pytest.mark.rule("tactics.general.meter")
def test_each_enemy_destroyed_adds_its_full_cost_with_its_cargo_and_by_return_fire_too():
    game = led_by("MEDIC", "TANK A1", "APC B1 1, BAZOOKA C1, RECON A2 1, TANK J9", meter=0)
    game.turn()

    game.turn("LOAD U2 U1; FIRE U3 A1", hits(0, of=1) + hits(1, of=10))
    assert game.side().meter == 4
    game.turn("FIRE U1 B1", hits(1, of=19))
    assert (game.side().meter, game.side(BLUE).meter) == (4 + 5 + 3, 0)


@pytest.mark.rule("tactics.general.meter")
def test_a_power_costs_fifty_once_a_turn_and_lasts_until_the_next():
    game = led_by("BLITZ", "TANK A1", meter=149)

    assert game.turn("POWER; POWER") == ["power_used", "power_spent"]
    assert (game.side().meter, game.view(BLUE).powers) == (99, {RED: "BLITZ"})
    game.turn()
    assert game.state.powers == {}
    assert game.round("POWER") + game.round("POWER") == ["power_used", "meter_low"]


@pytest.mark.rule("tactics.general.powers")
def test_medic_heals_two_hp_free():
    game = led_by("MEDIC", "TANK A1 3, TANK A2 9", "TANK J9 3")
    game.turn("POWER")

    assert ([unit.hp for unit in game.state.on_map()], game.side().funds) == ([5, 10, 3], 5)


@pytest.mark.rule("tactics.general.powers")
def test_blitz_adds_two_to_a_move_before_the_weather():
    game = led_by("BLITZ", MIXED)
    game.state.weather = "snow"
    game.turn("MOVE U4 J4; POWER")

    assert (moves(game), game.unit("U4").cell) == ([2, 5, 3, 5], "F4")


@pytest.mark.rule("tactics.general.powers")
@pytest.mark.parametrize(
    ("power", "numbers"),
    [("ASSAULT", [8, 6, 7, 6, 8]), ("BARRAGE", [6, 6, 8, 8, 6, 6]), ("BULWARK", [6, 4, 7, 4, 6])],
)
def test_the_powers_that_change_the_number_to_hit(power, numbers):
    """Two tanks trade fire, guns fire at 4 and at 5, and the tanks trade fire again on the enemy's turn."""
    game = led_by(power, "TANK A1, ARTILLERY A3, ARTILLERY A5", "TANK B1, APC E3, APC F5", fog=False)
    game.turn("POWER; FIRE U1 B1; FIRE U2 E3; FIRE U3 F5", hits(0, of=10 * (len(numbers) - 2)))
    first = game.of(ShotFired)
    game.turn("FIRE U1 A1", hits(0, of=20))

    assert [shot.number for shot in first + game.of(ShotFired)] == numbers


@pytest.mark.rule("tactics.general.powers")
def test_blizzard_is_snow_for_the_others_alone():
    game = led_by("BLIZZARD", "TANK A1", "TANK J1", "TANK J9")
    game.turn("POWER")

    assert [moves(game, side) for side in (RED, BLUE, GREEN)] == [[6], [3], [3]]
