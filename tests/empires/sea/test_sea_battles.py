import pytest

from rules.empires.month.orders import Month
from rules.empires.sea.battle import sea_battles
from rules.empires.sea.events import SeaBattleFought, SeaBattleHeardOf
from rules.empires.state import Calendar
from tests.empires.sea.straits import laden, strait

pytestmark = pytest.mark.rule("empires.fleet.battle")


def fight(position, *dice):
    """The attacker's dice, then the defender's, round by round."""
    position.run(lambda dice: sea_battles(Month(position.state, {}, dice)), [face for throw in dice for face in throw])


def meeting(red, blue, hex="0505", **options):
    """Red attacks Blue."""
    position = strait(**options)
    defender = position.fleet(hex, blue, "S2")
    return position, position.fleet(hex, red), defender


@pytest.mark.parametrize(("face", "left"), [(1, 2), (2, 2), (3, 2), (4, 2), (5, 1), (6, 1)])
def test_a_five_or_six_sinks_a_ship(face, left):
    position, _red, blue = meeting(1, 2)
    fight(position, [face], [1, 1], [1], [1] * left)
    assert blue.ships == left


def test_ships_sunk_in_a_round_still_fire_in_it_and_the_side_that_lost_more_makes_for_its_port():
    position, red, blue = meeting(3, 3)
    fight(position, [5, 6, 1], [5, 1, 1], [1, 1], [1])
    assert (red.ships, red.hex, blue.ships, blue.hex) == (2, "0505", 1, "0604")


def test_on_a_tie_the_attacker_falls_back():
    position, red, blue = meeting(1, 1)
    fight(position, [1], [1], [1], [1])
    assert (red.hex, blue.hex) == ("0405", "0505")


def test_a_beaten_fleet_whose_way_home_is_barred_is_sunk():
    position, _red, _blue = meeting(1, 1)
    position.fleet("0404", realm="S2"), position.fleet("0405", realm="S2")
    fight(position, [1], [1], [1], [1])
    assert position.state.realms["S1"].fleets == {}


def test_a_realm_with_no_port_falls_back_to_any_free_hex():
    position, red, _blue = meeting(1, 1)
    position.land("0305", "village")
    fight(position, [1], [1], [1], [1])
    assert red.hex == "0504"


def test_the_only_side_left_afloat_wins_whatever_it_lost():
    position, red, _blue = meeting(3, 1)
    fight(position, [5, 5, 5], [6])
    assert (red.ships, red.hex, position.happened(SeaBattleFought)[0].winner) == (2, "0505", "S1")


def test_two_last_ships_can_sink_each_other():
    position, _red, _blue = meeting(1, 1)
    fight(position, [5], [5])
    assert (position.state.fleets_at("0505"), position.happened(SeaBattleFought)[0].winner) == ([], "")


def test_a_realms_fleets_fight_as_one_and_lose_their_empty_ships_first():
    position = strait()
    position.fleet("0505", realm="S2")
    transport, force = laden(position, "0505")
    position.fleet("0505")
    fight(position, [5, 1, 1], [5])
    assert (position.state.fleets_at("0505"), force.points) == ([transport], 1000)


def test_a_third_realm_fights_whoever_holds_the_water():
    position, _red, _blue = meeting(1, 1, realms=3)
    position.fleet("0505", realm="S3")
    fight(position, [5], [1], [1], [5])
    pairs = [(battle.attacker, battle.defender) for battle in position.happened(SeaBattleHeardOf)]
    assert pairs == [("S1", "S2"), ("S3", "S1")]


def test_both_sides_read_the_dice_and_the_world_only_the_outcome():
    position, _red, _blue = meeting(2, 1, realms=3)
    fight(position, [2, 6], [3])
    position.state.now = Calendar(turn=2)
    assert all("Round 1: Red rolled 2, 6, for 1 hit." in str(position.report(seat)) for seat in ("S1", "S2"))
    outsider = position.report("S3")
    assert "Red attacked Blue at sea, at 0505, and won." in str(outsider.gazette)
    assert "rolled" not in str(outsider)
