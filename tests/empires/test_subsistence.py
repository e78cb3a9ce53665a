import pytest

from rules.empires.events.armies import ForceFed
from rules.empires.events.calendar import InitiativeRolled
from rules.empires.policies import agrees
from tests.empires.positions import HERE, NORTH, QUIET, Position


@pytest.mark.rule("empires.subsistence.requisition")
@pytest.mark.parametrize(
    ("settlement", "fed"), [("barren", 0), ("village", 1), ("fortress", 1), ("city", 2), ("capital", 4)]
)
def test_a_settlement_feeds_as_many_forces_as_its_requisition(settlement, fed):
    position = Position()
    position.land(HERE, settlement)
    forces = [position.force(provisions=2) for _ in range(5)]

    position.play()

    assert [force.provisions for force in forces] == [2] * fed + [1] * (5 - fed)


@pytest.mark.rule("empires.subsistence.requisition")
def test_the_worst_supplied_requisitions_then_the_stock_is_eaten_then_provisions():
    position = Position()
    village = position.land(HERE, "village", stock=1)
    for provisions in 5, 2, 1:
        position.force(provisions=provisions)

    position.play()

    assert [event.source for event in position.happened(ForceFed)] == ["provisions", "stock", "requisition"]
    assert village.stock == 0


@pytest.mark.rule("empires.subsistence.requisition")
def test_ruins_feed_nobody():
    position = Position()
    position.land(HERE, "city", owner="", razed=True)
    force = position.force(provisions=2)

    position.play()

    assert force.provisions == 1


@pytest.mark.rule("empires.subsistence.shortage")
@pytest.mark.parametrize(
    ("dice", "lost"), [([1, 4], 200), ([2, 4], 80), ([3, 4], 40), ([4, 4], 20), ([5], 0), ([6], 0)]
)
def test_a_force_that_cannot_eat_rolls_for_shortage(dice, lost):
    position = Position()
    force = position.force(provisions=0)

    position.play(dice=dice)

    assert force.points == 1000 - lost


@pytest.mark.rule("empires.subsistence.shortage")
def test_eating_the_last_provision_is_no_shortage():
    position = Position()
    force = position.force(provisions=1)

    position.play(dice=[])

    assert (force.provisions, force.points) == (0, 1000)


@pytest.mark.rule("empires.turn.sequence")
def test_initiative_goes_to_the_highest_die_and_ties_roll_again():
    position = Position(realms=3)

    position.play(dice=[4, 2, 4, 3, 3, 1, 6], unscripted={})

    assert position.happened(InitiativeRolled, "S2")[0].order == ("S3", "S1", "S2")


@pytest.mark.rule("empires.turn.sequence")
def test_the_realm_with_the_initiative_scouts_a_hex_first():
    position = Position()
    position.force()
    position.force("0503", "S2")

    position.play("SCOUT F1 N", blue=["SCOUT F1 S"], dice=[1, 6, 1, 4, *QUIET], unscripted={})

    assert (position.state.lands[NORTH].owner, position.state.lands[NORTH].settlement) == ("S2", "village")


@pytest.mark.rule("empires.turn.sequence")
def test_an_impossible_order_is_skipped_for_free_with_its_reason():
    position = Position({NORTH: "sea"})
    force = position.force()

    position.play("MOVE F1 N", "SCOUT F7 S", dice=[])

    assert position.verdicts() == [("skipped", "sea"), ("skipped", "gone")]
    assert (force.hex, force.points) == (HERE, 1000)


@pytest.mark.rule("empires.turn.policies")
def test_a_policy_is_the_forces_else_the_realms_else_the_default():
    position = Position()
    bold, plain = position.force(), position.force()
    realm = position.state.realms["S1"]
    assert [agrees(realm, plain, "SALLY", own, 1000) for own in (1499, 1500)] == [False, True]

    position.play("POLICY REALM SALLY NO", "POLICY F1 SALLY 80")

    assert [agrees(realm, bold, "SALLY", own, 1000) for own in (799, 800)] == [False, True]
    assert not agrees(realm, plain, "SALLY", 9000, 1)


def hungry_force_near_home():
    position = Position()
    position.land("0503", "village")
    position.land(NORTH)
    return position, position.force(provisions=1)


@pytest.mark.rule("empires.turn.silence")
def test_an_idle_force_with_no_food_for_next_month_walks_home():
    position, force = hungry_force_near_home()

    position.play(dice=QUIET)
    assert force.hex == NORTH
    position.play(dice=[6, *QUIET])
    assert force.hex == "0503"
    position.play()
    assert force.hex == "0503"


@pytest.mark.rule("empires.turn.silence")
@pytest.mark.parametrize("order", ["HALT F1", "POLICY F1 HOME NO"])
def test_a_force_told_to_stay_goes_hungry_where_it_is(order):
    position, force = hungry_force_near_home()

    position.play(order)
    position.play(dice=[6])

    assert force.hex == HERE


@pytest.mark.rule("empires.turn.silence")
def test_home_is_only_a_settlement_with_room_to_spare_reached_through_own_hexes():
    position, force = hungry_force_near_home()
    position.force("0503")
    position.land("0507", "city")

    position.play()

    assert force.hex == HERE
