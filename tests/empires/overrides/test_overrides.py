import pytest

from rules.empires.faults import faults
from rules.empires.lands import INDEPENDENT
from rules.empires.overrides.verbs import OVERRIDES
from rules.empires.ruleset import Empires
from rules.kernel.events import told
from rules.kernel.languages import speaking
from rules.kernel.parser import Parser
from rules.kernel.seats import PUBLIC, REFEREE
from tests.empires.positions import HERE, NORTH, SOUTH, Position
from tests.empires.war.fronts import at_the_table, say

FAR, SEA, PORT = "0902", "0101", "0201"


@pytest.fixture
def position():
    """Red F1 stands next to Blue F1, which holds a fortress. Green sees neither."""
    position = Position({SEA: "sea"}, realms=3)
    position.land(NORTH, "fortress", "S2")
    position.force(HERE)
    position.force(NORTH, "S2")
    position.look()
    return position


def decree(position, *lines):
    """Returns the warnings of the last line."""
    for line in lines:
        warnings = say(position, REFEREE, line)
        assert position.events, warnings
    assert list(faults(position.state)) == []
    return warnings


def refusal(position, line):
    before, view = position.game.snapshot(), position.view(REFEREE)
    orders = Parser(OVERRIDES, Empires.things(view)).read(line)
    [remark] = Empires.check(view, orders)
    assert (remark.severity, position.game.react(REFEREE, orders[0]), position.game.snapshot()) == ("error", [], before)
    return f"{remark.cause} {remark.fix}"


def heard(position, viewer):
    notice = position.game.notice(viewer, position.events)
    return notice and [item.text for item in notice.sections[0].blocks[0].items]


@pytest.mark.parametrize("line", ["MOVE Blue F1 0902", "déplacer blue f1 vers 0902.", "move S2F1 to 0902"])
def test_a_piece_is_named_by_its_realm(position, line):
    assert Parser(OVERRIDES, Empires.things(position.view(REFEREE))).read(line)[0].line == "MOVE S2F1 0902"


def test_a_piece_without_its_realm_is_never_guessed_at(position):
    misread = Parser(OVERRIDES, Empires.things(position.view(REFEREE))).read("MOVE F1 0902")

    assert "Put the realm first" in misread.cause


def test_the_referee_can_tap_every_piece_and_no_one_else_gets_the_whole_state(position):
    view = position.view(REFEREE)

    assert {token.id for token in Empires.scene(view, []).tokens if token.id} == set(Empires.things(view)["force"])
    assert [position.view(viewer).truth for viewer in ("S1", PUBLIC)] == [None, None]


@pytest.mark.rule("empires.referee.told")
def test_a_neighbour_sees_the_banner_go_but_not_where_and_a_stranger_hears_nothing(position):
    decree(position, f"MOVE Red F1 {FAR}")

    assert heard(position, "S1") == ["F1 is moved to 0902."]
    assert heard(position, REFEREE) == ["Red F1 is moved to 0902."]
    assert heard(position, "S2") == ["No banner of Red is left at 0505."]
    assert FAR not in str(told(position.events, "S2"))
    assert told(position.events, "S3") == []
    with speaking("fr"):
        assert heard(position, "S1") == ["F1 est déplacée à 0902."]


@pytest.mark.rule("empires.referee.told")
@pytest.mark.parametrize("line", ["EDIT Red F1 POINTS 800", "PROVISIONS Red F1 SET 0", "CROWNS Red ADD 3"])
def test_what_a_neighbour_cannot_see_is_told_to_the_owner_alone(position, line):
    decree(position, line)

    assert [seat for seat in position.state.realms if told(position.events, seat)] == ["S1"]


@pytest.mark.rule("empires.referee.overrides")
def test_the_next_report_tells_of_it_and_skips_the_orders_of_a_removed_force(position):
    assert "Its characters go with it" in decree(position, "REMOVE Red F1")[0]
    removal = position.events

    position.events = removal + position.play("MOVE F1 S", "SCOUT F1 S", "RAZE F1", "TRANSFER F1 NEW U2")

    assert position.verdicts() == [("skipped", "gone")] * 4
    assert "F1 is taken out of the game." in str(position.report())
    assert "wiped out" not in str(position.report())


@pytest.mark.rule("empires.referee.limits")
def test_a_force_may_be_made_too_large_with_a_warning(position):
    assert decree(position, "EDIT Red F1 POINTS 1900") == ["Red F1 has 1900 points, over the limit of 1500."]
    assert [(u.points, u.models) for u in position.state.force("S1", "F1").units.values()] == [(100, 1), (1800, 180)]


@pytest.mark.rule("empires.referee.limits")
@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"MOVE Red F1 {NORTH}", "are enemies, together at 0504"),
        (f"MOVE Red F1 {SEA}", "A force needs land"),
        (f"CREATE FLEET Red {HERE} 2", "Red V1 is aground"),
        (f"TERRAIN {HERE} SEA", "A force needs land"),
        ("TERRAIN 0808 SWAMP", "must stay land"),
        ("PROVISIONS Red F1 ADD 4", "carries 7 provisions"),
        ("CROWNS Red TAKE 1", "out of only 0"),
        (f"PROVISIONS {HERE} ADD 1", "First: SETTLEMENT 0505 VILLAGE"),
        ("SETTLEMENT 0202 RUINS", "is the capital of Red"),
        ("MOVE Red U2 Blue F1", "cannot change realms"),
        ("EDIT Red U2 LEVEL 2", "is not a character"),
        ("EDIT Red F1 POINTS 100", "worth 100 points alone"),
        (f"MOVE Red F1 {HERE}", "would change nothing"),
    ],
)
def test_an_impossible_override_is_refused_with_its_reason(position, line, words):
    assert words in refusal(position, line)


def test_a_new_force_has_a_general_and_can_be_given_a_better_one(position):
    decree(
        position, f"CREATE FORCE Green {FAR} 600 NAME Iron Guard", "CREATE CHARACTER Green F1 150 WIZARD NAME Ysolde"
    )
    force = position.state.force("S3", "F1")
    assert (force.name, force.points, force.general.id) == ("Iron Guard", 750, "U1")

    decree(position, "EDIT Green F1 LEADER Green U3")
    assert (force.general.name, force.general.wizard) == ("Ysolde", True)

    decree(position, "EDIT Green U3 LEVEL 3")
    assert 'First: EDIT "Green U1" LEVEL 3' in refusal(position, "EDIT Green F1 LEADER Green U1")


def test_a_wounded_general_leaves_a_captain_in_charge_until_healed(position):
    red = position.state.realms["S1"]

    decree(position, "WOUND Red U1")
    assert (list(red.absent), red.forces["F1"].general.level) == (["U1"], 0)

    decree(position, "HEAL Red U1 Red F1")
    assert (red.absent, red.forces["F1"].general.id) == ({}, "U1")


def test_a_captured_character_is_freed_to_its_capital(position):
    decree(position, "CAPTURE Red U1 Blue")
    assert [captive.holder for captive in position.view().war.captives["S1"]] == ["S2"]

    decree(position, "FREE Blue U3")
    assert position.state.realms["S2"].prisoners == {}
    assert [unit.level for force in position.state.realms["S1"].forces.values() for unit in force.characters].count(
        1
    ) == 1


def test_a_fleet_is_removed_in_port_but_not_from_under_its_passengers(position):
    decree(position, f"OWNER {PORT} Red", f"SETTLEMENT {PORT} CITY", f"CREATE FLEET Red {SEA} 2", "MOVE Red F1 Red V1")
    assert "carries Red F1" in refusal(position, "REMOVE Red V1")

    decree(position, f"MOVE Red V1 {PORT}", "REMOVE Red V1")

    assert position.state.forces_at(PORT) == [position.state.force("S1", "F1")]


@pytest.mark.rule("empires.referee.overrides")
@pytest.mark.parametrize("ending", [f"LIFT {NORTH}", f"MOVE Red F1 {HERE}"])
def test_a_siege_is_begun_and_lifted(position, ending):
    red, blue = position.state.force("S1", "F1"), position.state.force("S2", "F1")

    decree(position, f"BESIEGE Red F1 {NORTH}")
    assert (position.state.sieges[NORTH].besieger, red.hex, blue.inside) == ("S1", NORTH, True)
    assert "First: LIFT 0504" in refusal(position, f"OWNER {NORTH} Green")

    decree(position, ending)
    assert (position.state.sieges, red.hex, blue.inside) == ({}, HERE, False)


def test_an_independent_is_besieged_once_it_has_a_garrison(position):
    decree(position, f"SETTLEMENT {SOUTH} CITY", f"OWNER {SOUTH} INDEPENDENT")
    assert "First: GARRISON 0506" in refusal(position, f"BESIEGE Red F1 {SOUTH}")

    decree(position, f"GARRISON {SOUTH} 300", f"BESIEGE Red F1 {SOUTH}")

    assert (position.state.lands[SOUTH].owner, position.state.lands[SOUTH].garrison) == (INDEPENDENT, 300)
    assert SOUTH in position.view().sieges


def test_a_capital_is_moved_for_all_to_hear_and_a_lost_one_is_a_city(position):
    lands = position.state.lands

    decree(position, f"SETTLEMENT {NORTH} CAPITAL NAME Velmar")
    assert (lands["0808"].settlement, position.state.banners["S2"].capital) == ("city", NORTH)
    assert heard(position, "S3") == ["Blue now rules from Velmar (0504)."]

    assert "Red loses its capital" in decree(position, "OWNER 0202 Green")[0]
    assert (lands["0202"].settlement, position.view().lands()) == ("city", [HERE])


def test_a_flood_is_public_and_cuts_the_routes_through_it(position):
    position.play("MOVE F1 0506 0507", dice=[3, 4])

    decree(position, "TERRAIN 0507 SWAMP")

    assert position.state.force("S1", "F1").route is None
    assert heard(position, "S3") == ["The terrain of 0507 is now: swamp."]


@pytest.mark.rule("empires.referee.overrides")
def test_a_void_pact_sends_guests_home_and_leaves_no_proof(position):
    position.pact("alliance")
    decree(position, f"MOVE Red F1 {NORTH}", "VOID Blue P1")

    assert (position.state.treaties.stance("S1", "S2"), position.state.treaties.proofs) == ("war", {})
    assert position.state.force("S1", "F1").hex == HERE
    assert told(position.events, "S3") == []


def test_a_force_is_shown_to_one_seat_without_its_id(position):
    decree(position, "SHOW Green Red F1")

    assert position.view("S3").knowledge.strength(HERE, "S1").points == (1000,)
    assert "At 0505, Red has 1000 points." in " ".join(heard(position, "S3"))
    assert "F1" not in str(told(position.events, "S3"))
    assert told(position.events, "S1") == []


@pytest.mark.rule("empires.referee.limits")
def test_forces_in_a_battle_keep_their_rosters_until_it_is_settled():
    position, _attacker, _defender = at_the_table()

    for line in "REMOVE Blue F1", "EDIT Red F1 POINTS 700", f"MOVE Red F1 {FAR}", f"TERRAIN {NORTH} MOUNTAIN":
        assert "A battle is being fought at 0504" in refusal(position, line)
    assert decree(position, "EDIT Red F1 NAME Old Guard", f"CREATE FORCE Blue {FAR} 500") == []
