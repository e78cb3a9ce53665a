"""The referee's overrides: what each does, what is refused, and who is told."""

import pytest

from campaign.reports.text import as_text
from rules.kernel.events import told
from rules.kernel.languages import speaking
from rules.kernel.parser import Misread, Parser
from rules.kernel.seats import PUBLIC, REFEREE
from rules.tactics import TACTICS
from tests.tactics.positions import BLUE, GREEN, RED, position


def field(**rules):
    return position(
        "H.C~~ W.m~~ . . . . . . . ........CH",
        "TANK B1, INFANTRY B2, APC A3, SUB D1",
        "INFANTRY I10, COPTER H9",
        owners=["A1 A2", "J10 I10"],
        **rules,
    )


def read(game, line):
    return Parser(TACTICS.overrides, TACTICS.things(game.view(REFEREE))).read(line)


def remarks(game, line):
    return [(each.severity, each.cause) for each in TACTICS.check(game.view(REFEREE), read(game, line))]


def override(game, *lines):
    game.events = []
    for line in lines:
        assert "error" not in dict(remarks(game, line))
        game.events += game.react(REFEREE, read(game, line)[0])
        assert list(TACTICS.faults(game.state)) == []


def test_a_unit_is_named_by_its_side_in_either_language():
    game = field()

    assert read(game, "déplacer red u1 vers e5")[0].line == "MOVE S1U1 E5"
    assert read(game, "Edit Blue U2 hp 3")[0].line == "EDIT S2U2 HP 3"
    assert isinstance(bare := read(game, "MOVE U1 E5"), Misread)
    assert "Put its side first" in bare.cause


def test_a_moved_unit_takes_its_cargo_and_gives_up_its_capture():
    game = field()
    game.round("MOVE U2 C1; CAPTURE U2")

    override(game, "MOVE Red U2 Red U3", "MOVE Red U3 F6")

    assert (game.unit("U2").aboard, game.unit("U2").cell, game.state.buildings["C1"].points) == ("U3", "F6", 20)
    override(game, "MOVE Red U2 F7")
    assert (game.unit("U2").aboard, game.unit("U2").cell) == ("", "F7")


def test_a_contact_moved_within_sight_keeps_its_label_and_one_moved_out_is_lost():
    game = field()

    override(game, "MOVE Blue U2 B3", "MOVE Blue U2 B4")
    assert game.contacts() == {"X1": "B4"}
    override(game, "MOVE Blue U2 J1")
    assert (game.contacts(), game.view(RED).lost["X1"].cell) == ({}, "B4")


@pytest.mark.parametrize(
    "line",
    [
        "MOVE Blue U2 G8",
        "CREATE Blue TANK G8",
        "EDIT Blue U1 HP 1",
        "REMOVE Blue U2",
        "FUNDS Blue ADD 9",
        "OWNER I10 NOBODY",
    ],
)
def test_a_change_out_of_sight_reaches_its_side_and_nobody_else(line):
    game = field()
    before = repr(game.view(RED)), repr(game.view(PUBLIC))

    override(game, line)

    assert (repr(game.view(RED)), repr(game.view(PUBLIC))) == before
    assert told(game.events, RED) == []
    assert game.notice(BLUE, game.events)


def test_a_rival_sees_a_new_unit_but_not_its_id_or_its_hp():
    game = field()

    override(game, "CREATE Blue HEAVY B3 HP 7")

    assert "U3 Heavy tank on B3, with 7 HP" in as_text(game.notice(BLUE, game.events))
    seen = as_text(game.notice(RED, game.events))
    assert "X1 Heavy tank" in seen
    assert "U3" not in seen
    assert "7" not in seen
    assert game.side(BLUE).funds == 5


def test_an_edit_changes_only_what_it_names():
    game = field(fuel=True)

    override(game, "EDIT Red U4 AMMO 0 DIVED YES", "EDIT Red U4 FUEL 3")

    sub = game.unit("U4")
    assert (sub.hp, sub.ammo, sub.fuel, sub.is_dived) == (10, 0, 3, True)


def test_funds_meter_general_weather_and_limit_are_set():
    game = field(generals=True)
    game.turn(S1="GENERAL MEDIC")

    override(game, "FUNDS Red SET 9", "FUNDS Red TAKE 2", "METER Red ADD 50", "GENERAL Red ASSAULT", "ROUNDS 1")
    override(game, "WEATHER SNOW")

    assert (game.side().funds, game.state.weather) == (7, "snow")
    game.turn("POWER")
    assert (game.state.powers, game.side().meter) == ({RED: "ASSAULT"}, 0)
    game.turn()
    assert game.step.ending == "limit"


def test_a_new_building_can_be_given_and_used_and_a_razed_one_stops_paying():
    game = field()

    override(game, "TERRAIN F5 AIRPORT", "OWNER F5 Red", "TERRAIN A2 FOREST", "FUNDS Red SET 9")
    game.round("BUY COPTER F5")

    assert (game.unit("U5").cell, game.side().funds) == ("F5", 2)  # the HQ and the airport
    assert {cell: each.owner for cell, each in game.view(BLUE).buildings.items() if cell in ("F5", "A2")} == {"F5": ""}


def test_a_capture_goes_on_from_the_points_that_were_set():
    game = field()

    override(game, "MOVE Red U2 C1", "CAPTURE C1 4")
    game.turn()

    assert game.state.buildings["C1"].owner == RED


def test_eliminating_the_side_to_play_passes_the_turn_on_and_the_last_rival_ends_the_game():
    game = position("H", "TANK B1", "TANK E5", "TANK J10", owners=["A1"])

    override(game, "ELIMINATE Red")
    assert (game.step.awaits, game.state.owned(RED)) == ((), [])
    game.turn()
    assert game.step.awaits == (BLUE,)
    assert remarks(game, "FUNDS Red ADD 1") == [("error", "Red is out of the game.")]
    assert remarks(game, "ELIMINATE Blue") == [("warning", "This ends the game: Green wins.")]
    override(game, "ELIMINATE Blue")
    assert game.step.winners == (GREEN,)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("MOVE Red U1 C2", "Tank cannot be on C2 (mountain)."),
        ("MOVE Red U1 I10", "Blue U1 Infantry is on I10."),
        ("MOVE Red U1 B1", "This would change nothing."),
        ("MOVE Red U1 Red U3", "Red U3 APC cannot carry Red U1 Tank."),
        ("MOVE Blue U1 Red U3", "Red U3 APC cannot carry Blue U1 Infantry."),
        ("CREATE Red CARRIER E1", "This game is played without aircraft carriers."),
        ("EDIT Red U1", "This would change nothing."),
        ("EDIT Red U1 AMMO 9", "Red U1 Tank holds at most 8 ammunition."),
        ("EDIT Red U2 AMMO 1", "No ammunition is counted for Red U2 Infantry."),
        ("EDIT Red U1 FUEL 1", "No fuel is counted for Red U1 Tank."),
        ("EDIT Red U1 DIVED YES", "Red U1 Tank is not a submarine."),
        ("FUNDS Blue TAKE 6", "That takes 6, out of only 5."),
        ("METER Red SET 50", "This game is played without generals."),
        ("OWNER B5 Red", "B5 (plain) is not a building."),
        ("OWNER J10 Red", "J10 is the HQ of Blue."),
        ("TERRAIN A1 CITY", "A1 is the HQ of Red."),
        ("TERRAIN B1 SEA", "Red U1 Tank is on B1, and could not stay there."),
        ("CAPTURE I10 5", "No infantry or bazooka stands on I10 that could capture it."),
    ],
)
def test_a_refusal_gives_its_cause_and_changes_nothing(line, cause):
    game = field()
    before = game.snapshot()

    assert remarks(game, line) == [("error", cause)]
    assert (game.react(REFEREE, read(game, line)[0]), game.snapshot()) == ([], before)


def test_a_full_transport_takes_nobody_and_a_side_is_not_routed_by_a_slip():
    game = position("", "APC A1, INFANTRY A2, INFANTRY A3", "TANK J10")
    override(game, "MOVE Red U2 Red U1")

    assert remarks(game, "MOVE Red U3 Red U1") == [("error", "Red U1 APC has no seat left for Red U3 Infantry.")]
    assert remarks(game, "REMOVE Red U1") == [("warning", "Its cargo goes with it: U2 Infantry.")]
    override(game, "REMOVE Red U3")
    assert remarks(game, "REMOVE Red U1") == [("error", "Red would be left with no unit, and so be out.")]


def test_taps_are_offered_only_the_cells_and_transports_that_would_do():
    game = field()

    def offered(line, kind):
        return TACTICS.targets(game.view(REFEREE), read(game, line)[0], kind)

    assert offered("MOVE Red U4 E1", "cell") == ["E1", "D2", "E2"]
    assert (offered("MOVE Red U2 E1", "piece"), offered("MOVE Red U1 E1", "piece")) == (["S1U3"], [])
    assert offered("OWNER C1 Red", "cell") == ["A1", "C1", "A2", "I10", "J10"]


def test_a_player_is_told_in_french():
    game = field()
    override(game, "MOVE Red U1 E5")

    with speaking("fr"):
        assert "L’arbitre a déplacé U1 Tank de B1 en E5." in as_text(game.notice(RED, game.events))


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda game: setattr(game.unit("U1"), "cell", "B2"), "B2 holds more than one unit."),
        (lambda game: setattr(game.unit("U1"), "cell", "E1"), "Red U1 Tank cannot be where it is, at E1."),
        (lambda game: setattr(game.unit("U2"), "aboard", "U3"), "Red U2 Infantry cannot be where it is, at B2."),
        (lambda game: setattr(game.unit("U1"), "hp", 11), "Red U1 Tank has impossible HP, ammunition or fuel."),
        (lambda game: setattr(game.side(), "funds", -1), "The funds or the meter of Red are below 0."),
        (lambda game: setattr(game.side(), "is_out", True), "Red is out, but has units or buildings."),
        (
            lambda game: setattr(game.state.buildings["C1"], "points", 5),
            "C1 is half captured, with nobody to capture it.",
        ),
        (lambda game: setattr(game.unit("U1"), "cell", "H10"), "What a side knows is not what it can see."),
    ],
)
def test_an_impossible_state_is_a_fault(spoil, fault):
    game = field()

    spoil(game)

    assert list(TACTICS.faults(game.state)) == [fault]
