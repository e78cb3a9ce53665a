import pytest

from rules.empires.events.armies import ForceMoved
from rules.empires.events.base import about
from rules.empires.lands import INDEPENDENT, Siege
from rules.empires.sea.losses import sink
from rules.empires.sea.transport import reembark
from tests.empires.positions import QUIET
from tests.empires.sea.straits import RED_PORT, laden, strait

pytestmark = pytest.mark.rule("empires.fleet.transport")


@pytest.mark.parametrize("berth", [RED_PORT, "0405"])
def test_a_force_embarks_in_or_beside_the_fleets_hex_and_sails_with_it(berth):
    position = strait()
    force, _fleet = position.force(RED_PORT), position.fleet(berth, ships=2)
    position.play("MOVE V1 0605", "EMBARK F1 V1")
    assert (force.hex, force.aboard) == ("0605", "V1")
    assert position.verdicts() == [("done", "embarked"), ("done", "arrived")]


@pytest.mark.parametrize(("berth", "points", "reason"), [("0403", 1000, "fleet-too-far"), ("0405", 1010, "no-berths")])
def test_a_fleet_must_be_at_hand_and_have_a_ship_for_each_500_points(berth, points, reason):
    position = strait()
    force, _fleet = position.force(RED_PORT, points=points), position.fleet(berth, ships=2)
    position.play("EMBARK F1 V1")
    assert (force.aboard, position.verdicts()) == ("", [("skipped", reason)])


def test_forces_board_in_written_order_while_there_is_room():
    position = strait()
    first, second = position.force(RED_PORT, points=600), position.force(RED_PORT, points=600)
    position.fleet("0405", ships=2)
    assert [p.line for p in position.receipt("EMBARK F2 V1", "EMBARK F1 V1").problems if p.severity == "error"] == [
        "EMBARK F1 V1"
    ]
    position.play("EMBARK F2 V1", "EMBARK F1 V1")
    assert (first.aboard, second.aboard) == ("", "V1")


def test_a_besieged_force_cannot_embark():
    position = strait()
    position.force(RED_PORT, inside=True), position.force(RED_PORT, "S2"), position.fleet(RED_PORT, ships=2)
    position.state.sieges[RED_PORT] = Siege(besieger="S2", since=0)
    position.play("EMBARK F1 V1")
    assert position.verdicts() == [("skipped", "cut-off-from-ships")]


@pytest.mark.parametrize(("needs", "dice", "aboard"), [(7, [], ""), (4, [3], ""), (4, [4], "V1")])
def test_a_force_that_is_held_must_make_its_roll_to_embark(needs, dice, aboard):
    position = strait()
    force, _fleet = position.force(RED_PORT, holds={1: needs}), position.fleet("0405", ships=2)
    position.play("EMBARK F1 V1", dice=dice)
    assert force.aboard == aboard


@pytest.mark.parametrize("berth", ["0405", RED_PORT])
def test_a_force_aboard_eats_its_provisions_even_in_port(berth):
    position = strait()
    _fleet, force = laden(position, berth, provisions=3)
    position.play()
    assert force.provisions == 2


@pytest.mark.parametrize("shore", ["0703", "NE"])
def test_a_force_scouts_and_lands_from_where_its_fleet_has_sailed(shore):
    position = strait()
    _fleet, force = laden(position, "0404")
    position.play(f"MOVE F1 {shore}", "MOVE V1 0603", dice=QUIET)
    assert (force.hex, force.aboard, force.came_from) == ("0703", "", "0603")
    assert position.state.lands["0703"].owner == "S1"
    assert position.verdicts() == [("done", "arrived")] * 2


def test_a_landing_waits_for_the_fleet_to_arrive():
    position = strait()
    _fleet, force = laden(position, "0601")
    position.play("MOVE V1 0608", "MOVE F1 0709")
    assert (force.hex, position.verdicts()[-1]) == ("0605", ("waiting", "shore-too-far"))
    position.play(dice=QUIET)
    assert (force.hex, force.aboard) == ("0709", "")


def test_a_force_steps_ashore_in_port_without_scouts():
    position = strait()
    _fleet, force = laden(position, "0403")
    position.play(f"MOVE V1 {RED_PORT}", f"MOVE F1 {RED_PORT}", dice=[])
    assert (force.hex, force.aboard) == (RED_PORT, "")


def test_nobody_lands_from_a_fleet_that_must_fight():
    position = strait()
    _fleet, force = laden(position, "0601")
    position.fleet("0603", realm="S2")
    position.play("MOVE V1 0603", "MOVE F1 0703", dice=[5, 1, 1])
    assert (force.aboard, position.verdicts()[-1]) == ("V1", ("waiting", "fleet-engaged"))


def test_halt_keeps_a_force_aboard():
    position = strait()
    _fleet, force = laden(position, "0601")
    position.play("MOVE V1 0608", "MOVE F1 0709")
    position.play("HALT F1")
    assert (force.hex, force.aboard) == ("0608", "V1")


def test_a_force_that_goes_down_with_its_fleet_still_gets_a_verdict():
    position = strait()
    laden(position, "0404", ships=1, points=500)
    position.play("MOVE V1 0505 0605 0505 0504 0603", "MOVE F1 0703", dice=[1])
    assert position.verdicts() == [("done", "on-the-way"), ("skipped", "gone")]


@pytest.mark.parametrize(("sunk", "left"), [(1, [700, 600]), (2, [700, 300]), (3, [500]), (4, []), (9, [])])
def test_what_the_other_ships_cannot_carry_drowns(sunk, left):
    position = strait()
    fleet, _force = laden(position, "0405", ships=4, points=700)
    position.force("0405", points=600, aboard="V1")
    position.run(lambda dice: sink(position.state, fleet, sunk, "storm", dice))
    assert [force.points for force in position.state.realms["S1"].forces.values()] == left


@pytest.mark.parametrize(("ships", "aboard"), [(2, "V1"), (1, "")])
def test_a_repulsed_force_goes_back_aboard_if_there_is_room(ships, aboard):
    position = strait()
    fleet, force = laden(position, "0603")
    position.game.replay([ForceMoved(**about(force), to="0703", cause="march")])
    fleet.ships = ships
    position.run(lambda dice: reembark(position.state, force))
    assert (force.aboard, force.hex) == (aboard, "0603" if aboard else "0703")


def test_a_landing_that_the_garrison_beats_ends_the_month_aboard():
    position = strait()
    position.land("0703", "village", INDEPENDENT, garrison=600)
    _fleet, force = laden(position, "0603", points=300)
    unscripted = {"empires.scouting.plains": lambda subject, die: QUIET}
    position.play("MOVE F1 0703", unscripted=_AnyOther(unscripted))
    assert (force.hex, force.aboard, force.came_from) == ("0603", "V1", "0603")


class _AnyOther(dict):
    """Dice of every rule not named fall as they will."""

    def __contains__(self, rule):
        return True

    def __missing__(self, rule):
        return None
