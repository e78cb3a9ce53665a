import pytest

from rules.operations.events import UnitLost
from tests.operations.positions import BLUE, RED, needs, position

ROW = "Ash red source, Bay red city {}, Cole red, Dale red city, Elm red, Fen red, Gap red"


@pytest.mark.rule("operations.map.terrain", "operations.move.path")
@pytest.mark.parametrize(
    ("terrain", "end"),
    [
        ("clear", "Dale"),
        ("urban", "Dale"),
        ("forest", "Cole"),
        ("hills", "Cole"),
        ("marsh", "Bay"),
        ("mountain", "Bay"),
    ],
)
def test_three_points_go_as_far_as_the_terrain_allows(terrain, end):
    game = position(ROW.format(terrain), red="foot Ash")

    assert game.turn("MOVE U1 Gap") == ["fell_short"]
    assert game.places() == end


@pytest.mark.rule("operations.map.links")
@pytest.mark.parametrize(("kind", "end"), [("plain", "Cole"), ("road", "Dale"), ("bridge", "Dale"), ("river", "Bay")])
def test_a_link_changes_the_cost_of_entering_a_forest(kind, end):
    links = f"Ash-Bay {kind}, Bay-Cole, Cole-Dale, Dale-Elm, Elm-Fen, Fen-Gap"
    game = position(ROW.format("forest"), links, red="foot Ash")
    game.turn("MOVE U1 Gap")

    assert game.places() == end


@pytest.mark.rule("operations.map.links")
@pytest.mark.parametrize(("owner", "end"), [("red", "Fen"), ("blue", "Dale")])
def test_rail_costs_a_third_only_between_own_regions(owner, end):
    regions = f"Ash red source, Bay red, Cole {owner}, Dale red, Elm red, Fen red, Gap red"
    game = position(regions, "Ash-Bay rail, Bay-Cole rail, Cole-Dale rail, Dale-Elm, Elm-Fen, Fen-Gap", red="foot Ash")
    game.turn("MOVE U1 Gap")

    assert game.places() == end


@pytest.mark.rule("operations.map.links")
def test_only_aircraft_cross_a_blocked_link():
    regions = "Ash red source airfield, Bay red, Cole red, Dale red, Elm red"
    game = position(regions, "Ash-Bay, Bay-Cole, Cole-Dale, Dale-Elm, Ash-Elm blocked", red="foot Ash, bomber Ash")

    assert game.turn("MOVE U1 Elm; STRIKE U2 Elm") == ["fell_short", "struck"]
    assert game.places() == "Dale Ash"


@pytest.mark.rule("operations.move.path")
def test_one_step_is_always_allowed():
    game = position("Ash red source, Bay red marsh", "Ash-Bay river", red="foot Ash")

    assert game.turn("MOVE U1 Bay") == ["moved"]


@pytest.mark.rule("operations.move.path")
@pytest.mark.parametrize(
    ("orders", "places"),
    [
        ("MOVE U1, U2 Fen", "Dale Dale"),
        ("MOVE Ash Fen", "Dale Dale"),
        ("MOVE U1 Gap; MOVE U2 Fen", "Dale Fen"),
        ("MOVE Ash Fen; MOVE U1 Ash", "Ash Fen"),
    ],
)
def test_a_group_keeps_to_its_slowest_and_a_units_own_line_takes_it_out(orders, places):
    game = position(ROW.format(""), red="foot Ash, tank Ash")
    game.turn(orders)

    assert game.places() == places


@pytest.mark.rule("operations.move.path")
def test_a_unit_moves_once_though_it_joins_a_region_that_is_ordered_on():
    game = position(ROW.format(""), red="foot Ash, foot Bay")
    game.turn("MOVE U1 Bay; MOVE Bay Cole")

    assert game.places() == "Bay Cole"


DIAMOND = "Ash red source, Bay blue {}, Cole blue, Dale blue", "Ash-Bay, Ash-Cole, Bay-Dale, Cole-Dale"


@pytest.mark.rule("operations.move.path", "operations.map.regions")
@pytest.mark.parametrize(
    ("terrain", "blue", "route", "taken"),
    [
        ("", "", "Dale", "Bay"),
        ("hills", "", "Dale", "Cole"),
        ("hills", "", "Bay Dale", "Bay"),
        ("", "foot Bay", "Dale", "Cole"),
    ],
)
def test_the_route_is_the_cheapest_known_and_takes_what_it_passes(terrain, blue, route, taken):
    game = position(DIAMOND[0].format(terrain), DIAMOND[1], red="foot Ash", blue=blue)

    assert game.turn(f"MOVE U1 {route}") == ["moved"]
    assert [name for name in ("Bay", "Cole", "Dale") if game.owner(name) == RED] == [taken, "Dale"]


@pytest.mark.rule("operations.move.path", "operations.turn.failures")
def test_an_unseen_enemy_ends_the_move_in_a_battle_that_the_receipt_did_not_foresee():
    game = position("Ash red source, Bay blue, Cole blue, Dale blue source", red="foot Ash", blue="foot Cole")

    assert [problem.severity for problem in game.receipt("MOVE U1 Dale").problems] == ["note"]
    assert game.turn("MOVE U1 Dale") == ["met_enemy"]
    assert game.name(game.fight.region) == "Cole"


@pytest.mark.rule("operations.map.regions", "operations.units.traits")
def test_support_units_take_no_ground_and_do_not_hold_it():
    game = position("Ash red source, Bay blue, Cole blue source", red="train Ash, foot Ash", blue="chief Cole")
    game.round("MOVE U1 Bay")
    assert game.owner("Bay") == BLUE

    game.turn("MOVE U2 Cole")
    assert (game.places(BLUE), game.owner("Cole"), game.fights, game.state.score(RED)) == ("", RED, [], 0)


@pytest.mark.rule("operations.units.traits")
def test_a_leader_who_walks_alone_into_the_enemy_is_lost():
    game = position("Ash red source, Bay blue source", red="chief Ash", blue="foot Bay")
    game.turn("MOVE U1 Bay")

    assert [(lost.side, lost.cause) for lost in game.of(UnitLost)] == [(RED, "overrun")]


@pytest.mark.rule("operations.move.stacking", "operations.map.terrain")
def test_those_listed_last_stop_in_the_last_region_with_room():
    red = "tank Ash, tank Ash, tank Ash, chief Ash, foot Cole"
    game = position("Ash red source, Bay red, Cole red mountain", red=red)

    assert game.turn("MOVE U3 U4 U2 U1 Cole") == ["moved", "moved", "overstacked", "overstacked"]
    assert game.places() == "Bay Bay Cole Cole Cole"


@pytest.mark.rule("operations.move.stacking")
def test_a_full_region_can_be_crossed_and_the_enemy_takes_no_room():
    regions = "Ash red source, Bay red mountain, Cole blue mountain"
    game = position(
        regions,
        "Ash-Bay road, Bay-Cole road",
        red="foot Ash, foot Ash, foot Bay, foot Bay",
        blue="foot Cole, foot Cole",
    )

    assert game.turn("MOVE Ash Cole") == ["attacked"]
    assert len(game.fight.combatants) == 4
    assert game.places() == "Ash Ash Bay Bay"  # beaten, they hop back over the full region


@pytest.mark.rule("operations.move.entrench")
def test_an_idle_supplied_unit_digs_in_until_it_moves():
    regions = "Ash red source, Bay blue source, Cole blue, Dale blue mountain"
    game = position(regions, red="foot Ash", blue="foot Bay, foot Cole, foot Dale")
    game.turn()
    game.turn("MOVE U2 Bay")
    assert [unit.is_entrenched for unit in game.side(BLUE).units.values()] == [True, False, False]

    game.turn("MOVE U1 Bay")
    assert needs(game.fight, seat=BLUE) == [5, 4]

    game.turn("MOVE U1 Cole")
    assert not game.unit("U1", BLUE).is_entrenched


def test_orders_to_the_wrong_sort_of_unit_say_so():
    game = position("Ash red source airfield, Bay red, Sound sea", red="mine Ash, bomber Ash, foot Ash")

    orders = "MOVE U1 Bay; MOVE U2 Bay; MOVE U3 Sound; STRIKE U3 Bay; ASSAULT U2; MOVE Bay Ash"
    assert game.turn(orders) == ["immobile", "flies", "no_route", "not_aircraft", "cannot_assault", "nobody_there"]
