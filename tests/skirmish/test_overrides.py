"""The referee's overrides: what each does, what is refused, and who is told."""

import pytest
from msgspec.structs import replace

from campaign.reports.text import as_text
from rules.kernel.events import told
from rules.kernel.parser import Misread, Parser
from rules.kernel.seats import PUBLIC, REFEREE
from rules.skirmish import SKIRMISH
from rules.skirmish.scenario import Scenario
from tests.skirmish.staging import BLUE, HALVES, RED, staged, started


def field(**rules):
    """A hedge across the middle hides each side from the other."""
    return staged(
        "RIFLES 20,20; JEEP 40,20; TANK 60,20; SMG 80,20",
        "RIFLES 20,80; TANK 60,80",
        "area hedge blocks 0,49 100,49 100,51 0,51; area lake impassable 5,30 15,30 15,40 5,40; "
        "area wood cover novehicles 85,30 95,30 95,40 85,40; objective 50,30",
        **rules,
    )


def read(game, line):
    return Parser(SKIRMISH.overrides, SKIRMISH.things(game.view(REFEREE))).read(line)


def remarks(game, line):
    return {each.severity: each.cause for each in SKIRMISH.check(game.view(REFEREE), read(game, line))}


def override(game, *lines):
    events = []
    for line in lines:
        assert "error" not in remarks(game, line)
        events += game.react(REFEREE, read(game, line)[0])
        assert list(SKIRMISH.faults(game.state)) == []
    return events


def unit(game, id, side=RED):
    return game.state.sides[side].units[id]


def test_a_unit_is_named_by_its_side_in_either_language():
    game = field()

    assert read(game, "déplacer red u1 vers 30, 25")[0].line == "MOVE S1U1 30,25"
    assert read(game, "Tuer Blue U1 2")[0].line == "KILL S2U1 2"
    assert isinstance(bare := read(game, "MOVE U1 30,25"), Misread)
    assert "Put its side first" in bare.cause


def test_a_moved_transport_takes_its_passengers():
    game = field()

    override(game, "MOVE Red U1 Red U2", "MOVE Red U2 30,40")
    assert (unit(game, "U1").aboard, unit(game, "U1").figures) == ("U2", ((300, 400),) * 5)

    override(game, "MOVE Red U1 50,10")
    assert (unit(game, "U1").aboard, unit(game, "U1").at, len(set(unit(game, "U1").figures))) == ("", (500, 100), 5)


def test_the_enemy_hears_only_of_what_comes_into_its_sight():
    game = field()

    hidden = override(game, "MOVE Red U3 70,30", "CREATE Red SNIPER 50,40", "KILL Red U1 2", "REMOVE Red U4")
    assert told(hidden, BLUE) == told(hidden, PUBLIC) == []
    assert "The referee moved U3 Tank from 60,20 to 70,30." in as_text(game.notice(RED, hidden))

    override(game, "MOVE Red U3 70,60")
    assert [(each.type, each.at) for each in game.view(BLUE).contacts.values()] == [("TANK", (700, 600))]


def test_the_killed_score_until_they_are_revived():
    game = field()

    override(game, "KILL Red U1 2", "KILL Red U3")
    assert (unit(game, "U1").strength, game.view(REFEREE).scores[BLUE]) == (
        3,
        20 + game.state.sides[RED].fallen["U3"].price,
    )

    override(game, "REVIVE Red U1 1", "REVIVE Red U3 1 55,25")
    assert (unit(game, "U1").strength, unit(game, "U3").at, game.view(REFEREE).scores[BLUE]) == (4, (550, 250), 10)


def test_the_passengers_of_a_killed_transport_get_down_unhurt():
    game = field()

    override(game, "MOVE Red U1 Red U2", "KILL Red U2")

    assert (unit(game, "U1").aboard, unit(game, "U1").strength, unit(game, "U1").at) == ("", 5, (400, 200))
    assert as_text(game.notice(RED, override(game, "KILL Red U1"))).count("U1 Rifles") >= 1


def test_creating_and_removing_change_the_starting_points_and_not_the_score():
    game = field()
    red = game.state.sides[RED]
    before = red.fielded

    override(game, "CREATE Red RIFLES 50,10 SKIS")
    assert (red.fielded, unit(game, "U6").options) == (before + 5 * 12, ("SKIS",))

    override(game, "MOVE Red U6 Red U2")
    assert remarks(game, "REMOVE Red U2") == {"warning": "Its passengers go with it: U6 Rifles."}
    override(game, "REMOVE Red U2")
    assert (list(red.units), red.fielded, game.view(REFEREE).scores[BLUE]) == (
        ["U1", "U3", "U4", "U5"],
        red.standing,
        0,
    )


def test_the_referee_is_warned_of_a_rout_which_waits_for_the_end_of_the_round():
    game = field()
    override(game, "KILL Blue U2")

    assert "Blue will be routed" in remarks(game, "KILL Blue U1 4")["warning"]
    override(game, "KILL Blue U1 4")
    game.resolve({})
    assert not game.step.is_over
    game.resolve({})
    assert (game.step.winners, game.step.ending) == ((RED,), "rout")


def test_weather_and_light_replace_their_cycles():
    game = field(weather="grey-rain", light="day-night")

    events = override(game, "WEATHER SNOW", "LIGHT NIGHT")
    for _turn in range(4):
        game.resolve({})

    assert (game.state.round, game.state.sky.weather, game.state.sky.is_night) == (3, "snow", True)
    assert "It is now: night, snow." in as_text(game.notice(PUBLIC, events))


def test_terrain_that_is_erased_or_laid_changes_what_is_seen():
    game = field()

    override(game, "ERASE 50,50")
    assert len(game.view(RED).contacts) == 3

    override(game, "AREA HILL 0,45 100,45 100,55 0,55")
    assert (game.view(RED).contacts, game.state.table.areas[-1].height) == ({}, 1)


def test_objectives_and_the_last_round_decide_the_score():
    game = field()

    override(game, "ERASE 51,31", "OBJECTIVE 20,75", "ROUNDS 1")
    game.resolve({})
    game.resolve({})

    assert (game.state.table.objectives, game.step.winners, game.step.ending) == (((200, 750),), (BLUE,), "limit")


def test_a_set_up_takes_points_and_a_campaign_takes_a_new_length():
    game = started(Scenario(tables=(HALVES,), mode="campaign", budget=200))

    override(game, "POINTS Red ADD 100", "POINTS Blue SET 50", "BATTLES 3")
    assert remarks(game, "POINTS Blue TAKE 60") == {"error": "That takes 60, out of only 50."}
    game.resolve({})

    assert ([side.standing for side in game.state.sides.values()], game.state.rules.battles) == ([300, 50], 3)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("MOVE Red U1 10,35", "Red U1 Rifles cannot enter the area at 10,35."),
        ("MOVE Red U3 90,35", "Red U3 Tank cannot enter the area at 90,35."),
        ("MOVE Red U1 120,35", "120,35 is off the table"),
        ("MOVE Red U3 60,20", "This would change nothing."),
        ("MOVE Red U3 Red U2", "Red U2 Jeep cannot carry Red U3 Tank."),
        ("MOVE Blue U1 Red U2", "Red U2 Jeep cannot carry Blue U1 Rifles."),
        ("CREATE Red LEADER 50,10", "A side has only one leader."),
        ("CREATE Red TANK 50,10 SKIS", "Tank cannot have this option"),
        ("KILL Red U3 2", "Red U3 Tank has only 1 figure."),
        ("REVIVE Red U1 1", "has lost in this battle: 0."),
        ("POINTS Red ADD 50", "Nothing more will be bought"),
        ("OBJECTIVE 10,35", "The objective at 10,35 cannot be reached"),
        ("OBJECTIVE 50,30", "There is already an objective at 50,30."),
        ("AREA WOOD 55,15 65,15 65,25 55,25", "Red U3 Tank cannot be where it is"),
        ("AREA LAKE 0,60 100,60 100,62 0,62 0,61", "cannot be reached on foot"),
        ("AREA WALL 30,5 40,10 40,5 30,10", "The outline crosses itself"),
        ("ERASE 70,70", "There is no objective or area at 70,70."),
        ("BATTLES 3", "This game is a single battle."),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause_and_changes_nothing(line, cause):
    game = field()
    before = game.snapshot()

    assert cause in remarks(game, line)["error"]
    assert (game.react(REFEREE, read(game, line)[0]), game.snapshot()) == ([], before)


def test_a_full_transport_and_a_dead_unit_are_refused():
    game = field()
    override(game, "MOVE Red U1 Red U2", "KILL Red U3")

    assert remarks(game, "MOVE Red U4 Red U2") == {"error": "Red U2 Jeep has no seat left for Red U4 SMGs."}
    assert remarks(game, "MOVE Red U3 30,30") == remarks(game, "REVIVE Red U3 1")
    assert remarks(game, "MOVE Red U3 30,30") == {"error": "None of Red U3 Tank is on the table."}


def test_faults_find_what_no_play_could_lead_to():
    game = field()
    red = game.state.sides[RED]
    red.units["U3"] = replace(red.units["U3"], figures=red.units["U2"].figures)
    red.units["U1"] = replace(red.units["U1"], aboard="U3")

    assert list(SKIRMISH.faults(game.state)) == [
        "Red U1 Rifles cannot be where it is, at 20,20.",
        "Two bases overlap at 40,20.",
    ]
