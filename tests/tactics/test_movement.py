import pytest

from rules.tactics.events.units import UnitMoved
from tests.tactics.positions import BLUE, position


def routes(game):
    return [" ".join(moved.route) for moved in game.of(UnitMoved)]


@pytest.mark.rule("tactics.move.cost")
def test_a_move_is_cut_short_where_the_points_run_out():
    game = position("..f.ff~ ~~~~~~~", "TANK A1")

    assert game.turn("MOVE U1 F1") == ["out_of_points"]  # 1 + 2 + 1 + 2
    assert routes(game) == ["A1 B1 C1 D1 E1"]


@pytest.mark.rule("tactics.move.cost")
def test_a_unit_moves_once_a_turn():
    game = position("", "INFANTRY A1, APC C1")

    assert game.turn("MOVE U1 B1; MOVE U1 A1; LOAD U1 U2") == ["moved", "has_moved", "has_moved"]


@pytest.mark.rule("tactics.move.path")
def test_the_route_is_the_cheapest_and_not_the_shortest():
    game = position("=ff= ====", "RECON A1")
    game.turn("MOVE U1 D1")

    assert routes(game) == ["A1 A2 B2 C2 D2 D1"]


@pytest.mark.rule("tactics.move.path", "tactics.map.grid")
@pytest.mark.parametrize("route", ["C3 C2 D2", "C3 D3 D4", "C3 C4 B4", "C3 C2 B2"])
def test_steps_are_orthogonal_and_ties_prefer_north_east_south_west(route):
    game = position("", "TANK C3")
    game.turn(f"MOVE U1 {route[-2:]}")

    assert routes(game) == [route]


@pytest.mark.rule("tactics.move.path")
def test_the_route_passes_through_its_waypoints():
    game = position("", "TANK A1")
    game.turn("MOVE U1 A3 C3 C2")

    assert routes(game) == ["A1 A2 A3 B3 C3 C2"]


@pytest.mark.rule("tactics.move.path", "tactics.move.stacking")
def test_the_route_goes_round_a_reported_enemy_even_in_the_air_and_through_a_friend():
    game = position("", "COPTER A1, TANK B2", "INFANTRY B1")
    game.turn("MOVE U1 C1")

    assert routes(game) == ["A1 A2 B2 C2 C1"]


@pytest.mark.rule("tactics.move.path")
def test_a_move_onto_a_reported_enemy_stops_next_to_it_and_is_no_ambush():
    game = position("", "TANK A1", "APC D1, APC J9")

    assert game.turn("MOVE U1 D1; FIRE U1 X1") == ["met_enemy", "fired"]
    assert game.unit("U1").cell == "C1"


@pytest.mark.rule("tactics.move.path", "tactics.terrain.costs")
def test_a_goal_that_cannot_be_reached_leaves_the_unit_where_it_is():
    game = position("... ~~~~~~~~~~", "TANK A1", "TANK C1")

    assert game.turn("MOVE U1 B2; MOVE U1 D1; MOVE U1 T20") == ["impassable", "no_route", "no_cell"]
    assert routes(game) == []


@pytest.mark.rule("tactics.move.stacking")
def test_a_move_that_ends_on_a_friend_backs_up_to_a_free_cell():
    game = position("", "FIGHTER A1, TANK D1, TANK E1, INFANTRY A3, TANK D3, TANK A5, TANK B5")

    assert game.turn("MOVE U1 E1; MOVE U4 J3; MOVE U6 B5") == ["met_friend", "met_friend", "no_room"]
    assert routes(game) == ["A1 B1 C1", "A3 B3 C3"]


@pytest.mark.rule("tactics.move.ambush")
def test_an_ambush_ends_the_move_reveals_the_blocker_and_costs_the_other_orders():
    game = position("", "TANK A1", "INFANTRY F1")

    assert game.turn("MOVE U1 G1; FIRE U1 ANY") == ["ambushed", "was_ambushed"]
    assert (game.unit("U1").cell, game.contacts()) == ("E1", {"X1": "F1"})


@pytest.mark.rule("tactics.move.ambush")
def test_an_ambushed_transport_backs_up_past_friends_and_does_not_unload():
    game = position("", "APC A1, INFANTRY A2, APC E2", "INFANTRY F1")
    reasons = game.turn("LOAD U2 U1; MOVE U3 E1; MOVE U1 G1; UNLOAD U2 D2")

    assert reasons == ["loaded", "moved", "ambushed", "was_ambushed"]  # U3 saw it, but the report did not
    assert (game.unit("U1").cell, game.unit("U2").aboard) == ("D1", "U1")


@pytest.mark.rule("tactics.move.ambush")
def test_an_enemy_beyond_the_last_point_ambushes_nobody():
    game = position("", "TANK A1", "APC H1")

    assert game.turn("MOVE U1 J1; FIRE U1 H1") == ["out_of_points", "fired"]
    assert game.side(BLUE).contacts_made == 1


@pytest.mark.rule("tactics.move.cost", "tactics.weather.effects")
def test_a_unit_that_cannot_pay_for_its_first_step_stays():
    game = position(".m", "INFANTRY A1")
    game.state.weather = "snow"

    assert (game.turn("MOVE U1 B1"), routes(game)) == (["too_slow"], [])
