"""The referee's overrides: what each does, what is refused, and who is told."""

import pytest

from campaign.reports.text import as_text
from rules.kernel.events import told
from rules.kernel.parser import Misread, Parser
from rules.kernel.seats import PUBLIC, REFEREE
from rules.operations import OPERATIONS
from tests.operations.positions import BLUE, RED, position


def field():
    """Red's U1 to U6 are on the map, and its U7 is to come."""
    return position(
        "Home red source airfield port, Peak red mountain, Gate blue points=2, Fort blue fortress=2, Bay sea",
        "Home-Peak,Home-Gate,Gate-Fort,Home-Bay",
        red="foot Home, foot Peak, foot Peak, train Home, bomber Home, cruiser Home",
        blue="foot Fort",
        unit=[{"side": "red", "type": "tank", "turn": 5, "entries": ["Home"]}],
        card=[{"id": "luck", "name": "Good luck", "effects": [{"do": "vp"}]}],
        event=[
            {
                "id": "aid",
                "name": "Aid",
                "side": "blue",
                "private": True,
                "chance": 0,
                "effects": [{"do": "replacements"}],
            },
            {"id": "peace", "name": "Peace", "chance": 0, "effects": [{"do": "end_game"}]},
        ],
    )


def read(game, line):
    return Parser(OPERATIONS.overrides, OPERATIONS.things(game.view(REFEREE))).read(line)


def remarks(game, line):
    return {each.severity: each.cause for each in OPERATIONS.check(game.view(REFEREE), read(game, line))}


def override(game, *lines):
    game.events = []
    for line in lines:
        assert "error" not in remarks(game, line)
        game.events += game.react(REFEREE, read(game, line)[0])
        assert list(OPERATIONS.faults(game.state)) == []


def test_things_are_given_by_name_in_either_language():
    game = field()

    assert read(game, "déplacer red u1 vers gate")[0].line == "MOVE S1U1 R3"
    assert read(game, "Deal Blue good luck")[0].line == "DEAL S2 K1"
    assert read(game, "liaison Home Gate pont")[0].line == "LINK R1 R3 L5"
    assert isinstance(bare := read(game, "MOVE U1 Gate"), Misread)
    assert "side’s name first" in bare.cause


def test_a_combat_unit_takes_the_region_that_it_is_put_in_and_the_referee_is_warned():
    game = field()

    assert remarks(game, "MOVE Red U1 Gate") == {"warning": "Red takes Gate, as if it had marched in."}
    override(game, "MOVE Red U1 Gate")

    assert (game.owner("Gate"), game.state.score(RED)) == (RED, 2)
    assert list(game.view(BLUE).enemies) == [game.ids["Gate"]]


def test_a_unit_can_be_put_inside_a_besieged_fortress_and_removing_the_besieger_lifts_the_siege():
    game = field()
    game.turn("MOVE U1 Fort")

    override(game, "CREATE Blue foot Fort HP 2")
    assert (game.unit("U2", BLUE).is_inside, game.unit("U2", BLUE).hp) == (True, 2)
    assert remarks(game, "CREATE Blue foot Fort") == {"error": "The fortress of Fort is full."}
    assert remarks(game, "REMOVE Red U1") == {"warning": "This lifts the siege of Fort."}
    override(game, "REMOVE Red U1")

    assert (game.owner("Fort"), game.unit("U2", BLUE).is_inside, game.side(BLUE).kills) == (BLUE, False, 0)


def test_a_reinforcement_can_be_brought_on_early_or_withheld():
    early, never = field(), field()

    override(early, "EDIT Red U7 HP 3", "MOVE Red U7 Home")
    override(never, "REMOVE Red U7", "CREATE Red foot Home")

    assert (early.unit("U7").hp, early.side().waiting) == (3, {})
    assert (list(never.side().units)[-2:], never.side().waiting) == (["U6", "U8"], {})


def test_an_edit_leaves_the_rest_alone():
    game = field()

    override(game, "EDIT Red U1 HP 1 ENTRENCHED YES", "EDIT Red U1 SHORTAGES 2")

    assert (game.unit("U1").hp, game.unit("U1").is_entrenched, game.unit("U1").unsupplied) == (1, True, 2)


def test_a_region_is_given_with_its_fortress():
    game = field()

    override(game, "MOVE Blue U1 Gate", "OWNER Fort Red")

    assert (game.owner("Fort"), game.holder("Fort")) == (RED, RED)


def test_points_are_set_as_a_total_and_the_last_turn_can_be_moved():
    game = field()

    override(game, "POINTS Blue SET 1", "POINTS Red ADD 3", "TURNS 1")
    game.round()

    assert game.state.outcome.scores == {RED: 3, BLUE: 1}


def test_a_dealt_card_can_be_played_and_a_closed_link_bars_the_way():
    game = field()

    override(game, "DEAL Red Good luck", "DEAL Red Good luck", "DISCARD Red Good luck", "LINK Home Gate impassable")

    assert game.turn("PLAY C2; MOVE U1 Gate") == ["played", "no_route"]


def test_a_private_event_is_forced_in_private():
    game = field()

    override(game, "EVENT Aid")

    assert game.side(BLUE).replacements[""] == 1
    assert told(game.events, RED) == told(game.events, PUBLIC) == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("MOVE Red U1 Fort", "The enemy holds Fort."),
        ("MOVE Red U1 Peak", "Red has no stacking room left at Peak."),
        ("MOVE Red U1 Bay", "Bay is a sea."),
        ("MOVE Red U1 Home", "This would change nothing."),
        ("MOVE Red U4 Gate", "Only a combat unit can take Gate."),
        ("MOVE Red U5 Peak", "Red has no airfield with room at Peak."),
        ("MOVE Red U6 Peak", "Peak is neither a sea nor a port of Red."),
        ("EDIT Red U5 HP 4", "Red U5 Bomber has at most 3 HP."),
        ("EDIT Red U6 SHORTAGES 1", "Ships are always supplied."),
        ("EDIT Red U5 ENTRENCHED YES", "Only land combat units dig in."),
        ("EDIT Red U7 SHORTAGES 1", "Red U7 Tank is not on the map yet."),
        ("OWNER Fort Red", "Units are in the way at Fort: Blue U1 Foot."),
        ("LINK Home Fort road", "Home and Fort are not neighbours."),
        ("LINK Home Bay road", "Home and Bay cannot have this link: road."),
        ("REPLACEMENTS Red TAKE 1", "Red has only 0 to take."),
        ("DISCARD Red Good luck", "Red does not hold Good luck."),
        ("EVENT Peace", "This event ends the game."),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(line, cause):
    game = field()

    assert remarks(game, line) == {"error": cause}
    assert game.react(REFEREE, read(game, line)[0]) == []


def test_a_side_is_told_of_its_own_units_and_all_are_told_of_the_map():
    game = field()

    override(game, "EDIT Red U1 HP 2", "REPLACEMENTS Red ADD 2", "OWNER Gate NOBODY")
    red, blue = (as_text(game.notice(seat, game.events)) for seat in (RED, BLUE))

    assert "The referee changed U1 Foot: 2 HP." in red
    assert "replacement points of Red by +2" in red
    assert "The referee made Gate neutral." in blue
    assert "U1 Foot: 2 HP" not in blue
    assert "+2" not in blue


def test_taps_offer_only_the_regions_that_will_do():
    game = field()

    regions = OPERATIONS.targets(game.view(REFEREE), read(game, "MOVE Red U1 Gate")[0], "region")

    assert [game.name(id) for id in regions] == ["Gate"]


def test_faults_are_found_in_a_spoilt_state():
    game = field()
    game.unit("U1").hp, game.unit("U5").region = 9, game.ids["Gate"]

    assert {"Red U1 Foot has impossible HP.", "Red U5 Bomber cannot be at Gate."} <= set(OPERATIONS.faults(game.state))
