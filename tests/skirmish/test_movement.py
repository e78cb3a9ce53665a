"""Action points, moves and companies."""

import pytest

from rules.boards.table import distance
from rules.kernel.events import Verdict
from rules.skirmish.events import UnitMoved
from rules.skirmish.formation import chains
from tests.skirmish.positions import BLUE, box, points, position

FAR = "RIFLES 140,115"


def facts(game, name):
    return [verdict.facts.get(name) for verdict in game.of(Verdict)]


@pytest.mark.rule("skirmish.move.path", "skirmish.turn.points")
@pytest.mark.parametrize(("goal", "ap", "end"), [(21, 1, 21), (22, 2, 22), (32, 2, 32), (43, 3, 43), (60, 3, 43)])
def test_each_allowance_or_part_of_one_costs_one_ap(goal, ap, end):
    game = position("RIFLES 50,10", FAR)
    game.turn(f"MOVE U1 50,{goal}")

    assert (facts(game, "ap"), facts(game, "left"), game.at("U1")) == ([ap], [3 - ap], (50, end))


@pytest.mark.rule("skirmish.turn.points")
def test_ap_go_on_any_mix_of_actions_and_none_is_saved():
    game = position("RIFLES 50,10", "GUN 50,38")
    game.round()
    sheet = "FIRE U1 X1; MOVE U1 50,12; FIRE U1 X1; FIRE U1 X1; MOVE U1 50,14"

    assert game.round(sheet, dice=[1] * 10) == ["fired", "moved", "fired", "no_ap", "no_ap"]
    assert game.turn("MOVE U1 50,14") == ["moved"]


@pytest.mark.rule("skirmish.turn.sequence")
def test_lines_run_as_written_and_one_that_has_become_impossible_is_free():
    game = position("HMG 40,40; HMG 60,40; HMG 80,40", "SNIPER 50,60; TANK 100,100")

    assert game.turn("FIRE U2 X1; FIRE U1 X1; MOVE U2 60,47; MOVE U1 40,54", dice=[1]) == [
        *("fired", "not_in_sight", "moved", "moved")
    ]
    assert [game.at(id) for id in ("U1", "U2", "U3")] == [(40, 54), (60, 47), (80, 40)]


@pytest.mark.rule("skirmish.turn.sequence")
def test_nobody_fires_or_moves_out_of_turn():
    game = position("SMG 50,40", "HMG 55,55")

    assert game.turn(dice=[], S1="MOVE U1 50,70", S2="FIRE U1 X1") == ["moved", "not_your_turn"]


@pytest.mark.rule("skirmish.move.path")
def test_a_route_goes_through_its_waypoints_and_the_short_way_round_what_bars_it():
    game = position("JEEP 50,40; SNIPER 100,40", FAR, box("house novehicles", 45, 50, 70, 60))
    game.turn("MOVE U1 50,70; MOVE U2 104,43 100,46")

    assert [event.route for event in game.of(UnitMoved)] == [
        points("50,40 44.8,49.8 44.8,60.2 50,70"),
        points("100,40 104,43 100,46"),
    ]
    assert facts(game, "ap") == [2, 2]


@pytest.mark.rule("skirmish.move.path")
def test_a_goal_with_no_way_to_it_is_refused():
    game = position("TANK 50,40", FAR, box("marsh novehicles", 0, 50, 150, 60))

    assert game.turn("MOVE U1 50,70; MOVE U1 50,40; MOVE U1 151,40") == ["no_route", "already_there", "off_table"]


@pytest.mark.rule("skirmish.move.path")
def test_a_route_crosses_friends_and_goes_round_reported_enemies():
    game = position("JEEP 50,40; RIFLES 50,45", "RIFLES 50,55")

    assert game.turn("MOVE U1 50,65") == ["moved"]
    assert game.at("U1") == (50, 65)
    assert all(y > 500 and abs(x - 500) > 40 for x, y in game.of(UnitMoved)[0].route[1:-1])
    assert len(game.of(UnitMoved)[0].route) > 2


@pytest.mark.rule("skirmish.move.path")
def test_a_move_stops_half_a_centimetre_from_an_enemys_base_and_can_go_on_round_it():
    game = position("SMG 50,40 figures=1", "TANK 50,50")

    assert game.turn("MOVE U1 50,50; MOVE U1 50,50") == ["moved_near", "hemmed_in"]
    assert game.at("U1") == (50, 47)
    game.turn()
    assert game.turn("MOVE U1 50,60") == ["moved"]


@pytest.mark.rule("skirmish.move.contact")
def test_a_unit_halts_on_seeing_an_unreported_enemy_within_fifteen_centimetres():
    game = position("SMG 50,30", "SNIPER 50,61; TANK 140,115", box("field cover", 40, 60, 60, 80))

    assert game.turn("MOVE U1 50,70; MOVE U1 50,30; FIRE U1 ANY", dice=[1] * 10) == ["surprised", "halted", "fired"]
    assert game.at("U1") == (50, 46)
    assert facts(game, "left") == [1, None, 0]  # 16 cm, so a second AP was begun


@pytest.mark.rule("skirmish.move.contact")
def test_a_reported_enemy_halts_nobody():
    game = position("SMG 50,30", "SNIPER 55,61")

    assert game.turn("MOVE U1 50,70") == ["moved"]


@pytest.mark.rule("skirmish.move.contact")
def test_a_unit_halts_on_bumping_into_an_enemy_that_it_cannot_see():
    game = position("TANK 50,40", "SNIPER 50,54.5", box("wall blocks", 30, 53, 70, 53.5))

    assert game.turn("MOVE U1 50,70; MOVE U1 50,40") == ["bumped", "halted"]
    assert game.at("U1") == (50, 51.5)


@pytest.mark.rule("skirmish.move.facing")
def test_a_unit_faces_its_last_heading_and_fires_all_round():
    game = position("TANK 50,40", "HMG 35,45")

    assert game.turn("MOVE U1 50,45 60,45; FIRE U1 X1", dice=[6]) == ["moved", "fired"]
    assert game.unit("U1").facing == 90


@pytest.mark.rule("skirmish.company.placement")
def test_a_company_forms_a_line_across_its_heading_alternately_right_and_left():
    game = position("RIFLES 50,40", FAR)
    game.turn("MOVE U1 57,40")

    assert game.unit("U1").figures == points("57,40 57,38.5 57,41.5 57,37 57,43")


@pytest.mark.rule("skirmish.company.placement")
def test_no_figure_goes_beyond_its_own_move():
    game = position("RIFLES 50,40", FAR)
    before = game.unit("U1").figures
    game.turn("MOVE U1 61,40")
    after = game.unit("U1").figures

    assert (facts(game, "ap"), game.at("U1")) == ([1], (61, 40))
    assert len(chains(after)) == 1
    # The figure that stood 3 cm farther back must be one of them.
    assert min(distance(min(before), figure) for figure in after) <= 110


@pytest.mark.rule("skirmish.company.placement")
def test_a_move_is_shortened_until_the_last_figure_can_keep_up():
    # A file at full stretch cannot both keep its pace and fan out.
    game = position("RIFLES 50,40 48,40 46,40 44,40 42,40", FAR)

    assert game.turn("MOVE U1 61,40") == ["moved_near"]
    assert len(chains(game.unit("U1").figures)) == 1
    assert min(game.unit("U1").figures)[0] <= 420 + 110
    assert 55 < game.at("U1")[0] < 61


@pytest.mark.rule("skirmish.company.placement")
def test_a_company_files_onto_a_narrow_bridge():
    banks = box("river impassable", 0, 50, 49, 60) + box("river impassable", 51, 50, 150, 60)
    game = position("RIFLES 50,40", FAR, banks)
    game.turn("MOVE U1 50,55")
    figures = game.unit("U1").figures

    assert game.at("U1") == (50, 55)
    assert all(490 < x < 510 or y < 500 for x, y in figures)
    assert len(chains(figures)) == 1


@pytest.mark.rule("skirmish.company.cohesion")
def test_figures_cut_off_by_losses_close_up_for_nothing():
    game = position("SNIPER 50,40", "RIFLES 50,60")
    game.turn("FIRE U1 X1", dice=[6])

    # Figure 2 stood at 48.5 and is now the first, with his neighbour at 47.
    assert game.unit("U1", BLUE).figures == points("48.5,60 50,60 47,60 51.5,60")
    assert game.turn("MOVE U1 48,119") == ["moved_short"]
    assert facts(game, "ap") == [3]


@pytest.mark.rule("skirmish.company.cohesion")
def test_figures_that_cannot_close_up_become_a_unit_until_they_are_back_in_cohesion():
    game = position("MG 50,40 51.5,40 59,40", FAR)

    assert {id: unit.strength for id, unit in game.side().units.items()} == {"U1": 2, "U2": 1}
    game.round("MOVE U2 53,40")
    assert {id: unit.strength for id, unit in game.side().units.items()} == {"U1": 3}


@pytest.mark.rule("skirmish.company.cohesion")
@pytest.mark.parametrize(("third", "ends_at"), [(53.5, 53.5), (53.6, 53), (58, 53), (58.4, 53.4), (58.6, None)])
def test_a_link_is_two_centimetres_and_a_stray_closes_up_by_five(third, ends_at):
    game = position(f"MG 50,40 51.5,40 {third},40", FAR)

    assert game.unit("U1").figures == points("50,40 51.5,40" + (f" {ends_at},40" if ends_at else ""))


@pytest.mark.rule("skirmish.company.cohesion")
def test_parts_of_a_company_do_not_rejoin_through_a_wall():
    game = position("MG 50,40 48.5,40 60,40", FAR, box("wall impassable", 50.5, 20, 51.5, 60))
    game.round("MOVE U2 52,40")

    assert {id: unit.strength for id, unit in game.side().units.items()} == {"U1": 2, "U2": 1}


@pytest.mark.rule("skirmish.company.placement", "skirmish.terrain.impassable")
def test_a_follower_pays_for_the_way_round_what_bars_it():
    # Figure 1 runs past the wall's end. The last must go back to that end before it can follow.
    game = position("MG 50,40 51.5,40 53,40", FAR, box("wall impassable", 50.3, 40.3, 70, 41))
    game.turn("MOVE U1 50,48")
    corner = (503, 403)

    assert facts(game, "ap") == [1]
    assert min(distance((530, 400), corner) + distance(corner, at) for at in game.unit("U1").figures) <= 80
    assert game.at("U1")[1] > 46


@pytest.mark.rule("skirmish.move.contact")
def test_a_unit_that_backs_up_from_a_halt_has_spent_the_ap_begun_and_knows_what_it_saw():
    # It sees the sniper from 50,46, which is 1 cm into its second AP and on the edge of the tank's base.
    game = position("SMG 50,30 figures=1; TANK 52,45", "SNIPER 50,61", box("field cover", 40, 60, 60, 80))

    assert (game.turn("MOVE U1 50,70"), facts(game, "ap"), game.at("U1")) == (["surprised"], [2], (50, 43.5))
    assert [(each.type, each.at) for each in game.side().lost.values()] == [("SNIPER", (500, 610))]


@pytest.mark.rule("skirmish.move.path")
def test_a_route_goes_round_a_whole_line_of_companies():
    game = position("JEEP 20,45", "; ".join(f"RIFLES {4 + 9 * n},56" for n in range(4)))

    assert game.turn("MOVE U1 20,67") == ["moved"]
    assert 370 <= max(x for x, _y in game.of(UnitMoved)[0].route) <= 375  # the last figure stands at 34,56
