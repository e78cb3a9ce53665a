from itertools import chain

import pytest

from rules.empires.economy.events import StockShared
from rules.empires.lands import Siege
from rules.empires.month.reorganisation import close_ranks, transfer
from tests.empires.economy.winters import GENERAL, core
from tests.empires.positions import HERE, NORTH, QUIET, SOUTH, Position


def reorganise(position, *lines):
    """That phase alone. Returns the reason of each verdict."""
    state, realm = position.state, position.state.realms["S1"]
    position.run(lambda dice: chain(transfer(state, realm, position.game.orders(lines)), close_ranks(state, realm)))
    return [reason for _outcome, reason in position.verdicts()]


def two_forces(**options):
    """F1 has U1 to U4 and F2 has U5 to U8."""
    position = Position(**options)
    position.land(HERE, "city")
    return position, *(position.force(units=[GENERAL, core(30), core(30), core(20, 15)]) for _ in range(2))


@pytest.mark.rule("empires.reorganise.transfer")
def test_units_pass_between_forces_that_end_the_month_in_one_hex():
    position, first, second = two_forces()
    position.force(NORTH)

    position.play("TRANSFER F1 F2 U2", "TRANSFER F1 F3 U3")
    assert (first.points, second.points, position.verdicts()[1]) == (700, 1300, ("skipped", "apart"))

    position.play("MOVE F2 N", "TRANSFER F2 F3 U2", dice=QUIET)
    assert second.points == 1000


@pytest.mark.rule("empires.army.forces")
def test_a_transfer_cannot_take_a_force_over_its_maximum():
    position, _first, second = two_forces()

    position.play("TRANSFER F1 F2 U2", "TRANSFER F1 F2 U3")

    assert (second.points, position.verdicts()[1]) == (1300, ("skipped", "too-large"))


@pytest.mark.rule("empires.reorganise.transfer")
def test_a_unit_takes_in_five_models_a_month_and_they_keep_their_cost():
    position, _first, second = two_forces()

    position.play("TRANSFER U4 U6 4 MODELS", "TRANSFER U2 U6 2 MODELS", "TRANSFER U3 U6 1 MODELS")

    assert (second.units["U6"].models, second.units["U6"].points) == (35, 300 + 4 * 15 + 10)
    assert position.verdicts()[1] == ("skipped", "too-many-models")


@pytest.mark.rule("empires.reorganise.transfer")
def test_models_only_join_a_unit_of_their_category():
    position = Position()
    position.force(units=[GENERAL, core(50), {"category": "rare", "points": 200, "models": 5}])

    position.play("TRANSFER U2 U3 1 MODELS")

    assert position.verdicts() == [("skipped", "unlike-units")]


@pytest.mark.rule("empires.army.forces")
def test_a_new_force_without_a_character_promotes_a_free_captain():
    position = Position()
    position.force(units=[GENERAL, core(50), core(30), core(30)])

    position.play("TRANSFER F1 NEW U3", "TRANSFER F1 NEW U4", "TRANSFER F1 NEW 1 PROVISIONS")

    new = position.state.force("S1", "F2")
    assert (new.points, new.provisions, new.general.level, new.general.points) == (600, 1, 0, 0)


@pytest.mark.rule("empires.reorganise.transfer", "empires.army.forces")
@pytest.mark.parametrize(
    ("sizes", "patrols", "after"),
    [([400, 1000, 800], False, [1000, 1200]), ([400, 1200], False, [400, 1200]), ([400, 800], True, [400, 800])],
)
def test_an_undersized_force_merges_with_the_smallest_present_if_it_fits(sizes, patrols, after):
    position = Position(patrols=patrols)
    for points in sizes:
        position.force(points=points)

    position.play()

    assert [force.points for force in position.state.realms["S1"].forces.values()] == after


@pytest.mark.rule("empires.reorganise.stocks")
def test_a_settlement_stocks_up_to_six_provisions_which_forces_may_draw_or_destroy():
    position, first, second = two_forces()
    city = position.land(HERE, "city", stock=4)

    position.play("TRANSFER F1 STOCK 2 PROVISIONS", "TRANSFER F2 STOCK 1 PROVISIONS")
    assert (first.provisions, second.provisions, city.stock) == (1, 3, 6)

    position.play("TRANSFER STOCK F2 3 PROVISIONS", f"TRANSFER STOCK NONE 2 PROVISIONS {HERE}")
    assert (second.provisions, city.stock) == (6, 1)


@pytest.mark.rule("empires.reorganise.stocks")
def test_barren_land_holds_no_stock():
    position = Position()
    position.force()

    position.play("TRANSFER F1 STOCK 1 PROVISIONS")

    assert position.verdicts() == [("skipped", "no-stock-here")]


@pytest.mark.rule("empires.reorganise.stocks")
def test_provisions_gained_beyond_six_go_to_the_stock_and_the_rest_are_lost():
    position = Position()
    city = position.land(HERE, "city", stock=4)
    position.force(points=600, provisions=5)
    second = position.force(points=600, provisions=5)

    position.play("TRANSFER F1 F2 ALL")

    assert (second.points, second.provisions, city.stock) == (1200, 6, 6)


@pytest.mark.rule("empires.reorganise.stocks")
@pytest.mark.parametrize(("terms", "carried"), [("alliance", 5), ("passage", 3)])
def test_an_ally_draws_what_it_finds_in_a_stock_and_the_owner_is_told(terms, carried):
    position = Position()
    position.land(HERE, "city", "S2", stock=2)
    position.pact(terms)
    force = position.force()

    reorganise(position, "TRANSFER STOCK F1 3 PROVISIONS")

    assert force.provisions == carried
    assert len(position.happened(StockShared, "S2")) == (terms == "alliance")


@pytest.mark.rule("empires.siege.blockade")
def test_nothing_passes_the_walls_of_a_besieged_place():
    position, first, second = two_forces()
    position.land(HERE, "city", stock=2)
    position.state.sieges[HERE] = Siege(besieger="S2", since=1)
    first.inside = True

    reasons = reorganise(
        position,
        "TRANSFER F2 F1 U6",
        "TRANSFER F2 F1 1 PROVISIONS",
        "TRANSFER F2 STOCK 1 PROVISIONS",
        "TRANSFER STOCK F1 1 PROVISIONS",
        "TRANSFER F1 NEW U2",
        "TRANSFER F1 NEW U3",
    )

    assert reasons == ["walls-between"] * 3 + ["noted"] * 3
    assert (position.state.force("S1", "F3").inside, second.points) == (True, 1000)


@pytest.mark.rule("empires.fleet.transport")
def test_nothing_passes_between_ship_and_shore():
    position, first, _second = two_forces(tiles={SOUTH: "sea"})
    first.aboard = position.fleet(HERE, ships=2).id

    reasons = reorganise(position, "TRANSFER F1 F2 U2", "TRANSFER F1 STOCK 1 PROVISIONS")

    assert reasons == ["ship-and-shore"] * 2


@pytest.mark.rule("empires.fleet.transport")
def test_a_force_formed_at_sea_stays_aboard():
    position = Position(tiles={HERE: "sea"})
    position.force(units=[GENERAL, core(50), core(50)], aboard=position.fleet(HERE, ships=3).id)

    assert reorganise(position, "TRANSFER F1 NEW U3", "TRANSFER F1 NEW 1 PROVISIONS") == ["noted"] * 2
    assert position.state.force("S1", "F2").aboard == "V1"


@pytest.mark.rule("empires.fleet.transport", "empires.reorganise.transfer")
def test_ships_pass_between_fleets_in_one_hex_but_never_from_under_their_troops():
    position = Position(tiles={HERE: "sea", NORTH: "sea"})
    position.force(aboard=position.fleet(HERE, ships=4).id)
    position.fleet(HERE), position.fleet(NORTH)

    reasons = reorganise(
        position,
        "TRANSFER V1 V3 1 SHIPS",
        "TRANSFER V1 V2 1 SHIPS",
        "TRANSFER V1 NEW 1 SHIPS",
        "TRANSFER V1 NONE 1 SHIPS",
    )

    assert reasons == ["apart", "noted", "noted", "ships-needed"]
    assert [fleet.ships for fleet in position.state.realms["S1"].fleets.values()] == [2, 2, 1, 1]


@pytest.mark.rule("empires.army.units")
def test_a_budget_is_split_in_steps_of_25_with_no_limit_of_five():
    position = Position(lists="free")
    position.force(units=[GENERAL, core(56, 25)]), position.force(units=[GENERAL, core(20, 25)])

    reasons = reorganise(position, "TRANSFER F1 F2 110 POINTS", "TRANSFER U2 F2 8 MODELS", "TRANSFER F1 NEW 500 POINTS")

    forces = position.state.realms["S1"].forces.values()
    assert reasons == ["in-steps", "noted", "noted"]
    assert [(force.points, len(force.troops)) for force in forces] == [(800, 1), (800, 1), (500, 1)]


def test_fixed_lists_are_not_split():
    position, _first, _second = two_forces()

    assert reorganise(position, "TRANSFER F1 F2 100 POINTS", "TRANSFER U2 NEW 5 MODELS") == ["whole-units"] * 2


@pytest.mark.rule("empires.grush.army", "empires.grush.siege-gear", "empires.grush.provisions")
def test_in_grushs_variant_a_lord_leads_2000_points_gear_aside_and_small_forces_carry_less():
    position = Position(variant="grush", lists="free")
    lords = position.force(units=[GENERAL | {"lord": True}, core(72, 25)])
    position.force(provisions=1, units=[GENERAL, core(40, 25), core(2, 25, category="gear")])

    reasons = reorganise(
        position,
        "TRANSFER F2 F1 100 POINTS",
        "TRANSFER F2 F1 U5",
        "TRANSFER U4 F1 1 MODELS",
        "TRANSFER F1 F2 U1",
        "TRANSFER F1 F2 2 PROVISIONS",
    )

    assert (reasons, lords.points) == (["noted", "noted", "too-large", "too-large", "packs-full"], 2000)
