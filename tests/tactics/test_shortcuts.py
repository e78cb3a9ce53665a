from rules.tactics.shortcuts import shortcuts
from tests.tactics.positions import BLUE, RED, lines, position


def offered(game, subject, sheet="", viewer=RED):
    return shortcuts(game.view(viewer), game.orders(lines(sheet)), subject)


def lit(*args):
    return {shortcut.area: shortcut.line for shortcut in offered(*args) if shortcut.area}


def buttons(*args):
    return [shortcut.line for shortcut in offered(*args) if shortcut.label]


def test_a_unit_lights_the_free_cells_that_it_can_reach():
    game = position("..~ .~", "BAZOOKA A1, TANK B1", "TANK J9")

    assert lit(game, "U1") == {"A2": "MOVE U1 A2", "A3": "MOVE U1 A3"}


def test_a_cell_that_a_friend_will_leave_is_lit_and_the_one_that_it_will_take_is_not():
    game = position("..~ .~", "BAZOOKA A1, TANK B1", "TANK J9")

    assert lit(game, "U1", "MOVE U2 A3").keys() == {"B1", "A2"}


def test_after_a_move_only_the_targets_from_there_are_lit():
    game = position("", "TANK A1", "TANK D1")

    [shot, _at_will] = offered(game, "U1", "MOVE U1 C1")

    # Ten dice on 6, and then four.
    assert (shot.line, shot.area, shot.note) == ("FIRE U1 X1", "D1", "deals 6, takes 2")
    assert lit(game, "U1", "MOVE U1 C1; FIRE U1 X1") == {}


def test_artillery_is_offered_a_shot_only_if_it_stays():
    game = position("", "ARTILLERY A1, RECON A2", "TANK D1")

    assert buttons(game, "U1") == ["FIRE U1 X1"]
    assert buttons(game, "U1", "MOVE U1 B1") == []


def test_infantry_is_offered_the_building_where_its_move_ends():
    game = position(".C", "INFANTRY A1", "TANK J9", fog=False)

    assert buttons(game, "U1") == []
    assert buttons(game, "U1", "MOVE U1 B1") == ["CAPTURE U1"]


def test_a_transport_is_boarded_by_a_tap_and_unloads_beside_the_end_of_its_move():
    game = position("....~ ...~", "INFANTRY A1, APC B1", "TANK J9")

    assert lit(game, "U1")["B1"] == "LOAD U1 U2"
    assert lit(game, "U2", "LOAD U1 U2; MOVE U2 D1") == {"C1": "UNLOAD U1 C1"}


def test_a_factory_offers_what_the_rest_of_the_sheet_leaves_funds_for():
    game = position("WW", "", "TANK J9", owners=["A1 B1"], funds=3)  # and 2 of income

    assert [(each.label, each.note) for each in offered(game, "A1")] == [
        *(("Infantry", "1"), ("Bazooka", "3"), ("Recon", "4"), ("APC", "5"))
    ]
    assert buttons(game, "A1", "BUY RECON B1") == ["BUY INFANTRY A1"]
    assert offered(game, "C1") == []


def test_the_hq_offers_the_generals_and_later_a_power_that_is_ready():
    game = position("H", "TANK B1", "TANK J9", owners=["A1"], generals=True)
    assert len(buttons(game, "A1")) == 6

    game.turn(S1="GENERAL BLITZ")
    assert buttons(game, "A1") == []
    game.side().meter = 50
    assert buttons(game, "A1") == ["POWER"]


def test_a_side_is_offered_nothing_out_of_its_turn():
    assert offered(position("", "TANK A1", "TANK B1"), "U1", viewer=BLUE) == []
