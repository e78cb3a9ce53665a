"""How a battle ends."""

import pytest

from rules.skirmish import SKIRMISH
from rules.skirmish.tables import UNITS
from tests.skirmish.positions import BLUE, RED, opened, position

RIFLEMAN = UNITS["RIFLES"].points


def outcome(game):
    return game.step.ending, game.step.winners


def scores(game):
    return [tally.score for tally in game.state.results[-1].tallies.values()]


@pytest.mark.rule("skirmish.victory.rout")
def test_a_side_with_under_a_quarter_of_its_points_loses_when_the_round_ends():
    game = position("HMG 50,40; HMG 60,40", "RIFLES 55,60 figures=4; LEADER 100,100")
    game.round("FIRE U1 X1; FIRE U1 X1; FIRE U2 X1")
    assert (game.strength("U1"), game.step.is_over) == (1, False)  # a quarter exactly

    game.turn("FIRE U1 X1")
    assert game.step.awaits == (BLUE,)
    game.turn()
    assert outcome(game) == ("rout", (RED,))


@pytest.mark.rule("skirmish.victory.rout")
def test_a_side_with_nothing_left_has_no_turn_to_take():
    game = position("HMG 50,40", "SNIPER 50,60")
    game.turn("FIRE U1 X1")

    assert outcome(game) == ("rout", (RED,))


@pytest.mark.rule("skirmish.victory.rout", "skirmish.victory.withdraw")
def test_if_both_are_routed_the_score_decides():
    game = position("HMG 50,15", "SNIPER 50,40; LEADER 100,100")
    game.round("FIRE U1 X1; WITHDRAW U1")

    assert (outcome(game), scores(game)) == (("rout", (RED,)), [UNITS["SNIPER"].points, 0])


@pytest.mark.rule("skirmish.victory.points")
def test_the_score_is_kills_the_leader_and_objectives_held_by_infantry_alone():
    table = "objective 50,50\nobjective 100,50\nobjective 130,80\nobjective 20,100"
    red = "HMG 50,40; SNIPER 100,40; TANK 130,80; HMG 20,89.9"
    game = position(red, "LEADER 50,65; RIFLES 60,65; MG 100,59; JEEP 50,55", table, rounds=2)
    game.round("FIRE U1 X2; FIRE U1 X3")
    assert not game.step.is_over
    game.round()

    assert (outcome(game), scores(game)) == (("limit", (RED,)), [RIFLEMAN + 50 + 50, 0])
    assert game.state.results[-1].holders == (RED, "", "", "")


@pytest.mark.rule("skirmish.victory.points")
@pytest.mark.parametrize(("lead", "winners"), [(24, ()), (25, (RED,))])
def test_a_lead_under_twenty_five_is_a_draw(lead, winners, monkeypatch):
    monkeypatch.setitem(UNITS, "SNIPER", UNITS["SNIPER"]._replace(points=lead))
    game = position("HMG 50,40", "SNIPER 50,60; TANK 140,115", rounds=1)
    game.round("FIRE U1 X1")

    assert outcome(game) == ("limit", winners)


@pytest.mark.rule("skirmish.victory.points")
def test_a_battle_lasts_twelve_rounds_unless_told_otherwise():
    game = position("HMG 50,10", "HMG 50,110")
    for _turn in range(24):
        game.turn()

    assert outcome(game) == ("limit", ())


@pytest.mark.rule("skirmish.victory.withdraw")
def test_a_unit_withdraws_from_its_own_zone_with_its_passengers_and_is_not_killed():
    game = position("JEEP 50,21; HMG 50,25; TANK 90,10; GUN 120,10", "RIFLES 50,110", rounds=1)
    sheet = "LOAD U2 U1; WITHDRAW U1; MOVE U1 50,20; WITHDRAW U1; MOVE U2 9,9; MOVE U4 120,9; WITHDRAW U4"

    assert game.round(sheet) == ["loaded", "not_in_zone", "moved", "withdrew", "unit_gone", "moved", "no_ap"]
    tally = game.state.results[-1].tallies[RED]
    assert (list(game.side().units), scores(game)) == (["U3", "U4"], [0, 0])
    assert (tally.lost, tally.withdrawn) == (0, UNITS["JEEP"].points + UNITS["HMG"].points)


def test_a_side_that_resigns_loses_whatever_the_score():
    game = position("HMG 50,40", "RIFLES 50,60", "objective 50,40")
    game.play(SKIRMISH.resign(game.state, RED))

    assert (outcome(game), scores(game)) == (("resigned", (BLUE,)), [50, 0])
    assert list(SKIRMISH.resign(game.state, BLUE)) == []


def test_the_referee_ends_a_game_on_the_score_as_it_stands():
    game = position("HMG 50,40", "RIFLES 50,60", "objective 50,40")
    game.play(SKIRMISH.end(game.state))

    assert outcome(game) == ("referee", (RED,))


@pytest.mark.rule("skirmish.victory.points")
def test_passengers_hold_no_objective():
    game = position("JEEP 50,50; HMG 50,46", "HMG 140,115", "objective 50,50", rounds=1)
    game.round("LOAD U2 U1")

    assert game.state.results[-1].holders == ("",)


def test_a_change_of_prices_leaves_a_past_battle_as_it_was(monkeypatch):
    game = opened(forces=("TANK", "RIFLES"))
    monkeypatch.setitem(UNITS, "TANK", UNITS["TANK"]._replace(points=999))
    replayed = SKIRMISH.blank()
    for event in game.events:
        event.apply(replayed)

    assert replayed == game.state
