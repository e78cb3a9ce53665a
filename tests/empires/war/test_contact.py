import pytest

from rules.empires.lands import INDEPENDENT
from rules.empires.war.events import BattleFought
from tests.empires.positions import HERE, NORTH, QUIET, Position
from tests.empires.war.fronts import APPROACH, UNHARMED, battle, by, front, working

DRAWN = [*by(0), *UNHARMED, 6]  # attack against hold: only the attacker has fallen to tend


@pytest.mark.rule("empires.move.contact")
def test_in_a_head_on_swap_the_earlier_mover_attacks_and_the_other_defends_at_home():
    position, _attacker, defender = front()

    position.play("MOVE F1 N", blue=["MOVE F1 S"], dice=[*APPROACH, *APPROACH, *DRAWN])

    assert (battle(position).hex, [side.owner for side in battle(position).sides]) == (NORTH, ["S1", "S2"])
    assert (defender.hex, position.verdicts("S2")) == (NORTH, [("waiting", "pinned")])


@pytest.mark.rule("empires.move.contact")
def test_a_realms_forces_attack_together_and_later_arrivals_join_their_side():
    position, _attacker, _defender = front()
    position.force(points=500)
    position.force("0503", "S2", points=600)

    position.play("MOVE F1 N", "MOVE F2 N", blue=["MOVE F2 S"], dice=[*APPROACH, *QUIET, *by(0), *[100] * 4, 6])

    assert [side.points for side in battle(position).sides] == [1500, 1600]


@pytest.mark.rule("empires.move.contact", "empires.pact.terms")
def test_a_realm_at_peace_with_the_occupant_stays_out():
    position, force, _defender = front()
    position.land(NORTH, owner="", razed=True)
    position.pact("peace")

    position.play("MOVE F1 N", dice=QUIET)

    assert (force.hex, position.verdicts()) == (HERE, [("waiting", "needs-break")])


@pytest.mark.rule("empires.pact.terms")
def test_passage_lets_a_force_in_and_annexes_nothing():
    position, force, _host = front("village")
    position.pact("passage")

    position.play("MOVE F1 N", dice=QUIET)

    assert (force.hex, position.state.lands[NORTH].owner, position.happened(BattleFought)) == (NORTH, "S2", [])


@pytest.mark.rule("empires.pact.breach")
@pytest.mark.parametrize("terms", ["peace", "alliance"])
def test_an_order_with_break_ends_the_pact_and_attacks(terms):
    position, _force, _host = front()
    position.pact(terms)
    assert "breaks your pact" in position.receipt("MOVE F1 N BREAK").problems[0].cause

    position.play("MOVE F1 N BREAK", dice=[*QUIET, *DRAWN])

    assert (position.state.treaties.stance("S1", "S2"), battle(position).hex) == ("war", NORTH)


@pytest.mark.rule("empires.move.routes", "empires.move.conditions")
@pytest.mark.parametrize(
    ("suffix", "dice", "fights"), [("", [], False), (" UNDER 1001", [*by(-10), *UNHARMED, 6], True)]
)
def test_a_standing_route_waits_rather_than_attack_unless_it_has_under(suffix, dice, fights):
    position, force, _defender = front()
    position.state.lift(force)
    position.state.place(force, "0506")

    position.play(f"MOVE F1 N N{suffix}", dice=QUIET)
    position.play(dice=[*QUIET, 3, *dice])

    assert bool(position.happened(BattleFought)) == fights


@pytest.mark.rule("empires.move.terrain")
def test_attacking_needs_no_terrain_test():
    position, _attacker, _defender = front(tiles={NORTH: "mountain"})

    position.play("MOVE F1 N", dice=[*APPROACH, *by(20), *UNHARMED, 6])

    assert working(position, 1)["deus"] == 20


@pytest.mark.rule("empires.move.three-way", "empires.battle.auto-result")
def test_a_third_realm_fights_whoever_holds_the_field_who_is_still_tired():
    position, first, defender = front(realms=3)
    third = position.force("0404", "S3")
    # 46-55 leaves the winner moderately tired. The second margin is 10 less, for that.
    dice = [*APPROACH, *APPROACH, *by(50), *UNHARMED, 6, 6, *by(-10), *UNHARMED, 6]

    position.play("MOVE F1 N", green=["MOVE F1 NE"], dice=dice)

    second = position.happened(BattleFought)[1]
    assert [side.owner for side in second.sides] == ["S3", "S1"]
    assert dict(second.sides[1].working)["fatigue"] == -10
    assert (first.hex, defender.hex, third.hex, position.state.lands[NORTH].owner) == (NORTH, "0503", "0404", "S1")


@pytest.mark.rule("empires.move.support")
def test_an_ally_in_the_hex_counts_three_quarters_and_shares_the_losses_by_points():
    position, _attacker, defender = front(own=1160, realms=3)
    ally = position.force(NORTH, "S3", points=1000)
    position.pact("alliance", "S2", "S3")
    position.land("0403", owner="S3")

    # 1750 against 1160 is 1.5 to 1, for +15; with the ally at 74% it would not be.
    position.play("MOVE F1 N", dice=[*APPROACH, *by(15 + 35), 100, 100, 100, 6, 1])

    assert (working(position, 1)["numbers"], battle(position).sides[1].allies) == (15, ("S3",))
    assert defender.points == ally.points < 1000


@pytest.mark.rule("empires.move.support")
def test_an_ally_of_both_sides_abstains():
    position, _attacker, _defender = front(realms=3)
    position.force(NORTH, "S3")
    position.pact("alliance", "S2", "S3")
    position.pact("alliance", "S1", "S3")

    position.play("MOVE F1 N", dice=[*APPROACH, *DRAWN])

    assert [side.allies for side in battle(position).sides] == [(), ()]


@pytest.mark.rule("empires.battle.independents")
@pytest.mark.parametrize(
    ("settlement", "column"),
    [
        ("village", [100, 200, 300, 400, 500, 600]),
        ("fortress", [200, 400, 600, 800, 900, 1000]),
        ("city", [300, 600, 900, 1200, 1500, 1800]),
    ],
)
def test_the_garrison_table_row_by_row_rolled_once_a_year(settlement, column):
    for face, points in enumerate(column, 1):
        position = Position(months=2)
        position.force()
        land = position.land(NORTH, settlement, INDEPENDENT)

        position.play("SCOUT F1 N", dice=[*QUIET, face])
        assert land.garrison == points
        position.play("SCOUT F1 N", dice=QUIET)
        assert land.garrison is None


@pytest.mark.rule("empires.battle.independents")
@pytest.mark.parametrize(("margin", "owner", "garrison"), [(30, "S1", None), (-5, INDEPENDENT, 1000)])
def test_independents_of_equal_points_fight_outside_and_vanish_or_are_restored(margin, owner, garrison):
    position = Position()
    position.force()
    land = position.land(NORTH, "fortress", INDEPENDENT, garrison=1000)

    position.play("MOVE F1 N", dice=[*QUIET, *by(margin), 100, 6])

    assert (land.owner, land.garrison, working(position, 1)["rating"]) == (owner, garrison, 65)


@pytest.mark.rule("empires.spring.mire")
@pytest.mark.parametrize("mired", [HERE, NORTH])
def test_no_force_enters_or_leaves_a_mire_in_the_first_two_months(mired):
    position = Position()
    force = position.force(provisions=6)
    position.land(mired, mired=True)
    stops = []

    for orders in ["MOVE F1 N"], [], []:
        position.play(*orders, dice=QUIET)
        stops.append(force.hex)

    assert stops == [HERE, HERE, NORTH]


@pytest.mark.rule("empires.spring.fair-skies")
def test_fair_skies_ignore_bad_weather_and_ease_difficult_terrain():
    position = Position({NORTH: "mountain"})
    force = position.force()
    position.state.realms["S1"].fair_skies = True

    position.play("MOVE F1 N", dice=[1, 2, 1, 5, *QUIET, 4])

    assert force.hex == NORTH


@pytest.mark.parametrize(("needs", "dice", "ends_at"), [(7, [], HERE), (4, [3], HERE), (4, [4], NORTH)])
def test_a_held_force_moves_only_on_its_roll(needs, dice, ends_at):
    position = Position()
    force = position.force(holds={1: needs})

    position.play("MOVE F1 N", dice=[*QUIET, *dice])

    assert force.hex == ends_at
