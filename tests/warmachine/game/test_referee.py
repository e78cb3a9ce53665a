"""Overrides, and the audit log."""

import pytest

from rules.kernel.events import Rolled
from rules.kernel.game import Game
from rules.kernel.languages import speaking
from rules.kernel.parser import Misread, Parser
from rules.kernel.seats import PUBLIC, REFEREE
from rules.warmachine.game.events.armies import Marched, Rallied
from rules.warmachine.game.events.battles import BattleFought, Retreated
from rules.warmachine.game.state import Wounded
from tests.warmachine.kit import BLUE, RED, army, blue, given, only, red, town, verdicts, week


@pytest.fixture
def game():
    pieces = red("0101", name="Guard", mounted=100), red("0301"), blue("0506"), blue("0909")
    towns = town("0506", 2, walls=True, name="Velmar"), town("0103", name="Ost"), town("0101", 1, name="Home")
    return given(*pieces, *towns, ground={"1201": "~"}, rivers=["0101/0102"])


def refusal(game, line):
    view = game.view(REFEREE)
    read = Parser(game.ruleset.overrides, game.ruleset.things(view)).read(line)
    return read.cause if isinstance(read, Misread) else "".join(each.cause for each in game.ruleset.check(view, read))


def decree(game, line):
    assert refusal(game, line) == ""
    (order,) = Parser(game.ruleset.overrides, game.ruleset.things(game.view(REFEREE))).read(line)
    return game.react(REFEREE, order)


def heard(game, events, viewer):
    notice = game.notice(viewer, events)
    return [item.text for item in notice.sections[0].blocks[0].items] if notice else []


def test_a_moved_army_takes_an_empty_town_and_the_enemy_hears_only_of_the_town(game):
    events = decree(game, "move Red A1 to Ost")

    assert heard(game, events, RED) == [
        "A1 Guard was moved from Home (0101) to Ost (0103).",
        "Ost (0103) is now yours.",
    ]
    assert heard(game, events, BLUE) == ["Ost (0103) now belongs to Red."]


def test_moving_an_army_lays_and_lifts_a_siege(game):
    events = decree(game, "MOVE Red A1 Velmar")
    decree(game, "TOWN Velmar SIEGE 3")
    assert game.state.towns["0506"].siege == 3
    assert heard(game, events, BLUE) == [
        "Red laid siege to Velmar (0506).",
        "The enemies in sight have changed.",
    ]

    events += decree(game, "DÉPLACER Red A1 0505")

    assert game.state.towns["0506"].siege is None
    assert ["".join(heard(game, events, viewer)).count("in sight") for viewer in (BLUE, REFEREE)] == [1, 0]


def test_a_raised_army_takes_an_id_never_given_before_and_can_march(game):
    decree(game, "DISBAND Red A2")
    events = decree(game, "RAISE Red 0201 120 RATING 80 MOUNTED 60 FOOD 5 NAME Grey Riders")

    raised = army(game, id="A3")
    assert (raised.name, raised.heads, raised.food, raised.rated().br) == ("Grey Riders", 120, 5, 96)
    assert heard(game, events, BLUE) == []
    assert verdicts(week(game, "MOVE A3 0202"))["MOVE A3 0202"][0] == "arrived"


def test_an_edit_changes_only_what_it_names_and_says_what_it_was(game):
    events = decree(game, "EDIT Red A1 HEADS 100 FATIGUE SERIOUS BONUS -25")

    assert (army(game).rated().mounted, army(game).food, army(game).fatigue) == (50, 7, "S")
    assert heard(game, events, REFEREE)[0].startswith("Red A1 Guard: heads 100 (was 200), bonus -25 (was 0)")


def test_the_referee_routs_heals_and_brings_back(game):
    game.state.amend(RED, "A2", wounded=(Wounded(30, 9),))
    decree(game, "ROUT Red A1 1")
    decree(game, "HEAL Red A2")
    assert (list(game.view(RED).armies), army(game, id="A2").heads) == (["A2"], 230)
    assert [each.hex for each in only(week(game), Rallied)] == ["0101"]

    decree(game, "ROUT Red A1 9")
    decree(game, "MOVE Red A1 0202")

    assert [each.hex for each in game.view(RED).armies.values()] == ["0202", "0301"]


def test_a_towns_stores_are_told_to_its_owner_alone(game):
    events = decree(game, "TOWN Ost OWNER Blue STORES 7 WALLS YES WORTH 4")

    public = ["Ost (0103) now belongs to Blue. Ost (0103) is now worth 4 points. Ost (0103) now has walls."]
    assert heard(game, events, RED) == heard(game, events, PUBLIC) == public
    assert "Ost (0103) now has stores for 7 weeks of siege." in heard(game, events, BLUE)
    assert (game.view(BLUE).points[BLUE], game.view(BLUE).towns["0103"].stores) == (5, 7)


def test_new_ground_bridges_and_towns_count_at_once(game):
    assert game.state.country.exits["0101"]["0102"] == 180
    for line in "TERRAIN 0102 MARSH", "BRIDGE 0102 0101 YES", "TOWN 0301 NAME Newmarket":
        decree(game, line)

    assert game.state.country.exits["0101"]["0102"] == 240
    assert (game.state.towns["0301"].owner, game.state.towns["0301"].stores) == (RED, 2)


@pytest.mark.parametrize(
    ("before", "line", "words"),
    [
        ("", "MOVE A1 0505", "Put the side first"),
        ("", "MOVE Red A1 0909", "no walls between them"),
        ("", "MOVE Red A1 1201", "in the water"),
        ("", "MOVE Red A1 0101", "change nothing"),
        ("", "HEAL Red A1", "change nothing"),
        ("", "EDIT Red A1 HEADS 19", "not between 20"),
        ("", "EDIT Red A1 PRIESTS 201", "only 200"),
        ("", "EDIT Red A2 NAME guard", "already taken"),
        ("", "EDIT Red A2 NAME A1", "a meaning in orders"),
        ("", "EDIT Red A2 NAME Ost", "already taken"),
        ("", "TOWN Ost NAME Guard", "already taken"),
        ("DISBAND Red A1", "DISBAND Red A2", "Red has no army"),
        ("", "TOWN Velmar OWNER Red", "Blue A1 stands there"),
        ("", "TOWN Velmar SIEGE 2", "not besieged"),
        ("", "TOWN 0707 OWNER Red", "no town in 0707"),
        ("MOVE Red A1 Velmar", "TOWN Velmar WALLS NO", "no walls between them"),
        ("", "BRIDGE 0101 0201 YES", "No river"),
        ("", "TERRAIN 1201 CLEAR", "is water"),
    ],
)
def test_an_impossible_override_is_refused_with_its_cause(game, before, line, words):
    if before:
        decree(game, before)
    snapshot = game.snapshot()

    assert words in refusal(game, line)
    assert game.snapshot() == snapshot


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_audit_log_has_a_sentence_for_every_event_and_a_cause_for_every_move(language):
    pieces = (
        red("0505", name="Guard"),
        red("0909", 800),
        blue("0506"),
        blue("0909", 21),
        town("0909", 2, walls=True, stores=0),
    )
    game = given(*pieces, turns=1)
    before = Game.restore(game.ruleset, b"", game.snapshot())
    events = decree(game, "EDIT Red A1 FOOD 3") + week(game, "MOVE A1 0506; MERCY A1 ON", battles=[(30, 1)])
    events = [event for event in events if not isinstance(event, Rolled)]

    with speaking(language):
        tellings = list(map(game.ruleset.chronicle.narrator(before.state, events), range(len(events))))

    assert all(telling and (telling.item.text or telling.item.order) for telling in tellings)
    causes = {type(events[n]): events[told.cause] for n, told in enumerate(tellings) if told.moved}
    assert (causes[Marched].order, type(causes[Retreated])) == ("MOVE A1 0506", BattleFought)
    assert [piece.place for piece in game.ruleset.chronicle.pieces(game.state)][::3] == ["0506", ""]
