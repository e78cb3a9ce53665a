import pytest

from rules.empires.lands import Siege
from rules.empires.sea.events import SeaBattleFought
from rules.empires.territory import annex
from tests.empires.sea.straits import BLUE_PORT, RED_PORT, strait

pytestmark = pytest.mark.rule("empires.fleet.move")


def test_a_fleet_sails_four_hexes_a_month_and_its_course_stands():
    position = strait()
    fleet = position.fleet("0401")
    position.play("MOVE V1 0407")
    assert (fleet.hex, position.verdicts()) == ("0405", [("done", "on-the-way")])
    position.play()
    assert (fleet.hex, fleet.route, position.verdicts()) == ("0407", None, [("done", "arrived")])


def test_halt_drops_a_course():
    position = strait()
    fleet = position.fleet("0401")
    position.play("MOVE V1 0409")
    position.play("HALT V1")
    assert (fleet.hex, fleet.route, position.verdicts()) == ("0405", None, [("done", "noted")])


def test_a_fleet_remembers_the_coast_that_it_passed():
    position = strait()
    position.land("0703", "village", "S2")
    position.fleet("0601")
    position.play("MOVE V1 S S S S")
    assert position.view().at("0703").settlement == "village"


@pytest.mark.parametrize(
    ("pact", "port", "enters"),
    [(None, RED_PORT, True), (None, BLUE_PORT, False), ("peace", BLUE_PORT, False), ("passage", BLUE_PORT, True)],
)
def test_a_fleet_enters_only_a_friendly_port(pact, port, enters):
    position = strait()
    fleet = position.fleet("0505" if enters else "0605")
    if pact:
        position.pact(pact)
    position.fleet("0604")  # it keeps Blue's port in sight
    position.play(f"MOVE V1 {port}")
    assert (fleet.hex == port) == enters
    assert position.verdicts() == [("done", "arrived") if enters else ("skipped", "not-navigable")]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("MOVE V1 0304", "not-navigable"),
        ("MOVE V1 0405", "already-there"),
        ("MOVE V1 0901", "no-sea-way"),
        ("MOVE V1 N N N N N", "off-the-map"),
        ("MOVE V1 N UNDER 500", "no-conditions-at-sea"),
        ("MOVE V2 N", "gone"),
    ],
)
def test_an_impossible_course_is_skipped_with_its_reason(line, reason):
    position = strait({"0901": "sea"})
    fleet = position.fleet("0405")
    position.play(line)
    assert (fleet.hex, position.verdicts()) == ("0405", [("skipped", reason)])


def test_a_razed_port_is_no_port():
    position = strait()
    position.land(RED_PORT, "city", "", razed=True)
    position.fleet("0405")
    position.play(f"MOVE V1 {RED_PORT}")
    assert position.verdicts() == [("skipped", "not-navigable")]


def test_ships_can_leave_a_besieged_port_but_not_enter_it():
    position = strait()
    position.force(RED_PORT, inside=True), position.force(RED_PORT, "S2")
    position.state.sieges[RED_PORT] = Siege(besieger="S2", since=0)
    leaving, coming = position.fleet(RED_PORT), position.fleet("0404")
    position.play("MOVE V1 0405", f"MOVE V2 {RED_PORT}")
    assert (leaving.hex, coming.hex) == ("0405", "0404")
    assert ("skipped", "port-closed") in position.verdicts()


def test_a_fleet_stops_at_a_hostile_one_and_pins_it():
    position = strait()
    position.fleet("0401"), position.fleet("0403", realm="S2")
    position.play("MOVE V1 0405", blue=["MOVE V1 0406"], dice=[1, 1, 1, 1])
    assert position.verdicts() == [("done", "met-a-fleet")]
    assert position.verdicts("S2") == [("waiting", "engaged")]
    assert [battle.hex for battle in position.happened(SeaBattleFought)] == ["0403"]


def test_fleets_at_peace_share_the_sea():
    position = strait()
    position.pact("peace")
    fleet, _other = position.fleet("0401"), position.fleet("0403", realm="S2")
    position.play("MOVE V1 0403")
    assert (fleet.hex, position.happened(SeaBattleFought)) == ("0403", [])


@pytest.mark.parametrize(("goal", "stance", "dice"), [("0403", "war", [1, 1, 1, 1]), ("0404", "peace", [])])
def test_break_attacks_the_fleet_at_the_end_of_the_course_and_no_other(goal, stance, dice):
    position = strait()
    position.pact("peace")
    position.fleet("0401"), position.fleet("0403", realm="S2")
    position.play(f"MOVE V1 {goal} BREAK", dice=dice)
    assert position.state.treaties.stance("S1", "S2") == stance


@pytest.mark.parametrize(("face", "left"), [(1, 2), (2, 3), (3, 3), (4, 3), (5, 3), (6, 3)])
def test_a_month_ended_far_from_land_sinks_a_ship_on_a_one(face, left):
    position = strait()
    fleet = position.fleet("0505", ships=3)
    position.play(dice=[face])
    assert fleet.ships == left


def test_fair_skies_keep_storms_away():
    position = strait()
    position.state.realms["S1"].fair_skies = True
    fleet = position.fleet("0505")
    position.play(dice=[])
    assert fleet.ships == 1


def test_ships_in_a_captured_port_put_to_sea():
    position = strait()
    fleet = position.fleet(RED_PORT)
    position.run(lambda dice: annex(position.state, RED_PORT, "S2", dice))
    assert fleet.hex in ("0404", "0405")
