import pytest

from rules.tactics.events.units import UnitLost
from tests.tactics.positions import BLUE, hits, position

COAST = ".b~~b. .b~~b. ..~~.."


@pytest.mark.rule("tactics.transport.load", "tactics.transport.unload")
def test_a_passenger_boards_rides_and_is_set_down_in_one_turn():
    game = position("", "INFANTRY A1, APC C1")

    assert game.turn("LOAD U1 U2; MOVE U2 I1; UNLOAD U1 J1") == ["loaded", "moved", "unloaded"]
    assert (game.unit("U1").cell, game.unit("U1").aboard) == ("J1", "")


@pytest.mark.rule("tactics.transport.load")
def test_a_transport_that_has_moved_takes_nobody():
    game = position("", "INFANTRY A1, APC C1")

    assert game.turn("MOVE U2 B1; LOAD U1 U2") == ["moved", "transport_moved"]


@pytest.mark.rule("tactics.transport.load")
def test_the_passenger_must_be_of_the_right_class_and_able_to_enter_the_cell():
    game = position(COAST, "TANK A1, APC A2, LANDER C1, COPTER A3, BATTLESHIP C2, FIGHTER B3")
    reasons = game.turn("LOAD U1 U2; LOAD U1 U3; LOAD U6 U5; LOAD U4 U5; LOAD U3 U3")

    assert reasons == ["cannot_carry", "impassable", "cannot_carry", "loaded", "cannot_carry"]


@pytest.mark.rule("tactics.transport.load", "tactics.move.cost")
def test_boarding_a_transport_that_is_full_or_too_far_is_a_move():
    game = position("", "APC E1, INFANTRY E2, INFANTRY B1, BAZOOKA J1, APC F1", "APC D2, APC J9")
    reasons = game.turn("LOAD U2 U1; LOAD U3 U1; LOAD U4 U5; FIRE U3 D2")

    assert reasons == ["loaded", "transport_full", "transport_far", "fired"]
    assert [(unit.cell, unit.aboard) for unit in game.side().units.values()][2:4] == [("D1", ""), ("H1", "")]


@pytest.mark.rule("tactics.transport.unload")
def test_the_first_usable_cell_is_taken_and_with_none_the_passenger_stays():
    game = position(".~", "APC B2, INFANTRY A2, TANK C2")
    game.round("LOAD U2 U1")

    assert game.round("UNLOAD U2 B1 C2 C3 B2 T20") == ["stays_aboard"]
    assert game.round("UNLOAD U2 B1 C2 C3 B3 A2") == ["unloaded"]
    assert game.unit("U2").cell == "B3"


@pytest.mark.rule("tactics.transport.unload", "tactics.fire.direct")
def test_after_unloading_both_are_done_except_for_the_second_seat():
    game = position(COAST, "LANDER B2, TANK A2, INFANTRY B3", "APC A3")
    game.round("LOAD U2 U1; LOAD U3 U1")
    reasons = game.turn("UNLOAD U2 A2; MOVE U1 C2; UNLOAD U3 B3; MOVE U2 A1; FIRE U3 A3")

    assert reasons == ["unloaded", "has_unloaded", "unloaded", "just_unloaded", "just_unloaded"]


@pytest.mark.rule("tactics.transport.unload")
@pytest.mark.parametrize(("shore", "reason"), [("b", "unloaded"), ("P", "unloaded"), ("~", "no_landing")])
def test_a_lander_unloads_from_a_beach_or_a_port(shore, reason):
    game = position(f".b~{shore}.", "LANDER B1, TANK A1")

    assert game.turn("LOAD U2 U1; MOVE U1 D1; UNLOAD U2 E1")[-1] == reason


@pytest.mark.rule("tactics.transport.nested")
def test_a_loaded_apc_takes_one_seat_and_its_passenger_leaves_a_turn_after_it():
    game = position(COAST, "LANDER B1, APC A1, INFANTRY A2, TANK B3, RECON A3")
    reasons = game.round("LOAD U3 U2; LOAD U2 U1; LOAD U4 U1; LOAD U5 U1; MOVE U1 E1")

    assert reasons == ["loaded", "loaded", "loaded", "transport_full", "moved"]
    assert game.round("UNLOAD U3 E2; UNLOAD U2 F1; UNLOAD U3 F2") == ["nested", "unloaded", "nested"]
    assert game.round("UNLOAD U3 F2") == ["unloaded"]


@pytest.mark.rule("tactics.transport.cargo")
def test_cargo_does_not_see_fire_or_get_repaired():
    game = position(".C", "INFANTRY A1 5, APC B1", "APC B2, APC D1", owners=["B1"])
    game.round("LOAD U1 U2")

    assert list(game.contacts().values()) == ["B2"]
    assert game.turn("FIRE U1 B2") == ["is_aboard"]
    assert game.unit("U1").hp == 5


@pytest.mark.rule("tactics.transport.cargo")
def test_cargo_is_not_hit_but_dies_with_its_transport():
    game = position(COAST, "LANDER B1, APC A1, INFANTRY A2, TANK J9", "BOMBER C1")
    game.turn("LOAD U3 U2; LOAD U2 U1")

    game.round("FIRE U1 B1", hits(9, of=10))
    assert [unit.hp for unit in game.side().units.values()] == [1, 10, 10, 10]
    game.turn("FIRE U1 B1", hits(1, of=19))
    assert [(lost.unit, lost.cause) for lost in game.of(UnitLost)] == [("U3", "cargo"), ("U2", "cargo"), ("U1", "fire")]
    assert game.contacts(BLUE) == {}


@pytest.mark.rule("tactics.transport.cargo")
def test_a_carrier_refills_its_aircraft_and_a_battleship_does_not():
    game = position("~~", "CARRIER A1, BATTLESHIP B1, FIGHTER A2 5, COPTER B2 5", fuel=True)
    for id in "U3", "U4":
        game.unit(id).ammo = game.unit(id).fuel = 1
    game.round("LOAD U3 U1; LOAD U4 U2")

    assert [(unit.hp, unit.ammo, unit.fuel) for unit in map(game.unit, ("U3", "U4"))] == [(5, 9, 20), (5, 1, 1)]
