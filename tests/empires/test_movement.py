import pytest

from rules.empires.lands import INDEPENDENT
from rules.empires.world import Tile
from tests.dice import two
from tests.empires.positions import EVENT, HERE, NORTH, QUIET, SOUTH, Position


@pytest.mark.rule("empires.move.routes", "empires.turn.silence")
def test_a_route_stands_at_one_hex_a_month_and_a_blocked_step_is_retried():
    position = Position()
    force = position.force(provisions=6)
    stops = []

    for orders, dice in (["MOVE F1 N N"], QUIET), ([], EVENT + two(6)), ([], QUIET), ([], []):
        position.play(*orders, dice=dice)
        stops.append(force.hex)

    assert stops == [NORTH, NORTH, "0503", "0503"]


@pytest.mark.rule("empires.move.routes")
@pytest.mark.parametrize(("order", "dice", "ends_at"), [("HALT F1", [], NORTH), ("MOVE F1 S", QUIET, HERE)])
def test_a_new_order_replaces_the_route(order, dice, ends_at):
    position = Position()
    force = position.force()

    position.play("MOVE F1 0501", dice=QUIET)
    position.play(order, dice=dice)

    assert (force.hex, force.route) == (ends_at, None)


@pytest.mark.rule("empires.move.routes")
@pytest.mark.parametrize(("tiles", "first"), [({}, "0604"), ({"0604": "swamp"}, "0605")])
def test_a_gap_takes_the_shortest_way_with_ties_north_then_clockwise(tiles, first):
    position = Position(tiles)
    force = position.force()

    position.play("MOVE F1 0705", dice=QUIET)

    assert (force.hex, force.route.hexes) == (first, ("0705",))


def test_a_gap_goes_round_an_independent_that_the_realm_knows_of():
    position = Position()
    force = position.force()
    position.land(NORTH, "city", INDEPENDENT)

    position.play("MOVE F1 0503", dice=QUIET)

    assert (force.hex, *force.route.hexes) == ("0604", "0603", "0503")


@pytest.mark.rule("empires.move.conditions")
@pytest.mark.parametrize(("skirmish", "reason"), [(3, "too-strong"), (2, "strength-unknown")])
def test_under_fails_against_as_many_points_or_an_unknown_strength(skirmish, reason):
    position = Position()
    force = position.force()
    position.force(NORTH, "S2", points=900)

    position.play("MOVE F1 N UNDER 900", dice=[*QUIET, skirmish])

    assert (force.hex, position.verdicts()) == (HERE, [("waiting", reason)])


@pytest.mark.rule("empires.move.conditions")
def test_under_steps_where_there_are_no_defenders():
    position = Position()
    force = position.force()

    position.play("MOVE F1 N UNDER 1", dice=QUIET)

    assert force.hex == NORTH


@pytest.mark.rule("empires.move.conditions")
@pytest.mark.parametrize(("orders", "dice", "ends_at"), [(["SCOUT F2 S"], QUIET, SOUTH), ([], [], HERE)])
def test_else_is_entered_instead_if_it_was_scouted_and_ends_the_route(orders, dice, ends_at):
    position = Position()
    force, _scouts = position.force(), position.force()
    position.land(NORTH, "city", INDEPENDENT, garrison=900)

    position.play("MOVE F1 N N UNDER 500 ELSE S", *orders, dice=[*QUIET, *dice])

    assert (force.hex, force.route is None) == (ends_at, ends_at == SOUTH)


@pytest.mark.rule("empires.move.terrain")
@pytest.mark.parametrize("tile", [Tile("mountain"), Tile("river", deep=True)])
@pytest.mark.parametrize(("face", "enters"), [(1, False), (2, False), (3, False), (4, False), (5, True), (6, True)])
def test_difficult_terrain_needs_a_route_and_a_perilous_one_is_refused_by_default(tile, face, enters):
    position = Position({NORTH: tile})
    force = position.force()

    position.play("MOVE F1 N", dice=[*two(2), face])

    assert (force.hex == NORTH) == enters
    assert position.verdicts()[0][1] == ["no-route", "peril-refused", "arrived"][(face - 1) // 2]


@pytest.mark.rule("empires.move.terrain")
def test_no_test_is_needed_for_an_own_settlement_a_shallow_river_or_on_leaving():
    position = Position({NORTH: "mountain", "0503": "river"})
    position.land(NORTH, "village")
    force = position.force()

    position.play("MOVE F1 N N", dice=QUIET)
    position.play(dice=two(2))

    assert force.hex == "0503"


@pytest.mark.rule("empires.move.perilous")
@pytest.mark.parametrize(
    ("carried", "dice", "lost", "left"),
    [
        (2, [1, 3], 150, 2),
        (2, [2, 3], 60, 2),
        (2, [3], 0, 1),
        (0, [3, 3], 150, 0),
        (2, [4], 0, 1),
        (0, [4], 0, 0),
        (2, [5], 0, 2),
        (2, [6], 0, 2),
    ],
)
def test_the_perilous_table_row_by_row(carried, dice, lost, left):
    position = Position({NORTH: "mountain"})
    force = position.force(provisions=carried + 1)

    position.play("POLICY F1 PERIL YES", "MOVE F1 N", dice=[*QUIET, 3, *dice])

    assert (force.hex, force.points, force.provisions) == (NORTH, 1000 - lost, left)


@pytest.mark.rule("empires.move.annex", "empires.reorganise.stocks")
def test_entering_an_undefended_enemy_hex_annexes_it_with_its_stock():
    position = Position()
    position.force()
    village = position.land(NORTH, "village", "S2", stock=4)

    position.play("MOVE F1 N", dice=QUIET)

    assert (village.owner, position.view().stocks, position.view("S2").stocks) == ("S1", {NORTH: 4}, {})


@pytest.mark.rule("empires.move.annex")
def test_even_an_empty_capital_falls_and_is_a_city_until_retaken():
    position = Position()
    position.force("0807")
    position.force("0809", "S2", provisions=6)
    capital = position.state.lands["0808"]

    position.play("MOVE F1 S N", dice=QUIET)
    assert (capital.owner, capital.settlement) == ("S1", "city")

    position.play(blue=["MOVE F1 N"], dice=[*QUIET, *QUIET, 2])
    assert (capital.owner, capital.settlement) == ("S2", "capital")


@pytest.mark.rule("empires.raze.hex")
@pytest.mark.parametrize(
    ("settlement", "stock", "gained"), [("barren", 0, 0), ("village", 0, 1), ("city", 1, 3), ("city", 6, 5)]
)
def test_razing_yields_the_requisition_and_the_stock_and_leaves_the_hex_unowned(settlement, stock, gained):
    position = Position()
    force = position.force(provisions=2)
    land = position.land(NORTH, settlement, "S2", stock=stock)

    position.play("MOVE F1 N", "RAZE F1", dice=QUIET)

    assert (force.provisions, land.razed, land.owner, land.stock) == (1 + gained, True, "", 0)


@pytest.mark.rule("empires.raze.hex")
def test_a_razed_hex_can_be_entered_but_not_annexed():
    position = Position()
    force = position.force()
    ruins = position.land(NORTH, "village", "", razed=True)

    position.play("MOVE F1 N", dice=QUIET)

    assert (force.hex, ruins.owner) == (NORTH, "")


@pytest.mark.rule("empires.raze.hex")
def test_a_capital_cannot_be_razed():
    position = Position()
    position.force("0202")

    position.play("RAZE F1")

    assert (position.verdicts(), position.state.lands["0202"].razed) == ([("skipped", "capital")], False)


def test_a_force_whose_march_fails_does_not_burn_its_own_home():
    position = Position()
    home = position.land(HERE, "village")
    position.force()

    position.play("MOVE F1 N", "RAZE F1", dice=EVENT + two(6))

    assert (home.razed, position.verdicts()[-1]) == (False, ("skipped", "never-arrived"))


def test_a_force_that_turns_aside_does_not_burn_the_hex_it_falls_back_on():
    position = Position()
    position.force(), position.force()
    position.land(NORTH, "village", INDEPENDENT, garrison=500)
    city = position.land(SOUTH, "city")

    position.play("MOVE F1 N UNDER 100 ELSE S", "SCOUT F2 S", "RAZE F1", dice=QUIET + QUIET)

    assert (position.state.force("S1", "F1").hex, city.razed) == (SOUTH, False)
