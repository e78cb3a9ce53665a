import pytest

from tests.empires.positions import HERE, NORTH, QUIET, Position

GENERAL = {"category": "character", "points": 100, "level": 1}


def core(models, each=10):
    return {"category": "core", "points": models * each, "models": models}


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
