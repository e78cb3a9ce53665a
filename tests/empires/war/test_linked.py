"""Battles played as games of their own, with the test in the host's place."""

import random

import pytest
from msgspec.structs import replace

from rules.empires import EMPIRES
from rules.empires.war.events import CharacterFell, MonthPaused, Pursued
from rules.empires.world import Tile
from rules.kernel.engagements import ATTACKER, DEFENDER, Contingent, Engagement, Result
from rules.kernel.events import told
from rules.kernel.seats import PUBLIC, REFEREE
from tests.empires.positions import HERE, NORTH, QUIET, Position
from tests.empires.war.fronts import APPROACH, NO_RECOVERY, UNHARMED, battle, besieged, by, front, say

LINKED = {"battle_mode": "linked", "battle_game": "chess"}
AUTOMATIC = [*by(0), *UNHARMED, 6]
VICTORY = Result(winner=ATTACKER, scale="minor", losses=(10, 40))
GENERAL = {"category": "character", "points": 100, "level": 1}


def linked(*orders, bots=(), **setting):
    position, attacker, defender = front(**LINKED | setting)
    for seat in bots:
        position.state.banners[seat].is_bot = True
    position.play("MOVE F1 N", *orders, dice=APPROACH)
    return position, attacker, defender


def offered(position):
    return EMPIRES.engagements(position.state)


def settle(position, result=VICTORY):
    position.events = position.game.play(EMPIRES.settle(position.state, NORTH, result))
    return position.events


def attack_with(units, **setting):
    position = Position(**LINKED | setting)
    position.land(NORTH, owner="S2")
    position.force(units=units)
    position.force(NORTH, "S2")
    position.play("MOVE F1 N", dice=APPROACH)
    return position


@pytest.mark.rule("empires.battle.modes", "empires.battle.window")
def test_a_linked_battle_opens_a_window_in_which_nobody_owes_an_answer():
    position, _attacker, _defender = linked(own=1200)

    step, arms = position.game.step, {"foot": 70, "missile": 30}
    assert (step.kind, step.window.days, step.awaits, step.needs_referee) == ("battles", 7, (), False)
    assert [position.game.notice(viewer) for viewer in ("S1", "S2", REFEREE)] == [None] * 3
    sides = Contingent(seat="S1", worth=1200, arms=arms), Contingent(seat="S2", worth=1000, arms=arms)
    assert offered(position) == [Engagement(id=NORTH, host="chess", sides=sides, place=NORTH)]


@pytest.mark.rule("empires.battle.modes")
@pytest.mark.parametrize(("theirs", "is_linked"), [("LINKED", True), ("AUTO", False), ("TABLETOP", False)])
def test_under_choice_it_takes_both_sides(theirs, is_linked):
    position, _attacker, _defender = front(battle_mode="choice")

    dice = APPROACH + ([] if is_linked else AUTOMATIC)
    position.play("POLICY REALM MODE LINKED", "MOVE F1 N", blue=[f"POLICY F1 MODE {theirs}"], dice=dice)

    assert [each.host for each in offered(position)] == ["tactics"] * is_linked


def test_a_person_may_fight_a_bot_and_cannot_escape_from_it_to_the_dice():
    position, _attacker, _defender = linked(bots=["S2"])
    assert "RESULT 0504 AUTO" not in repr((position.report(), EMPIRES.affairs(position.view())))

    [cause] = say(position, "S1", "RESULT AUTO")

    assert "A bot never agrees" in cause
    assert len(offered(position)) == 1


def test_two_bots_use_the_dice():
    position, _attacker, _defender = front(**LINKED)
    position.state.banners["S1"].is_bot = position.state.banners["S2"].is_bot = True

    position.play("MOVE F1 N", dice=APPROACH + AUTOMATIC)

    assert position.game.step.kind == "month"


@pytest.mark.rule("empires.battle.reported")
def test_independents_use_the_dice_even_where_a_stand_in_could_take_the_table():
    position = Position(realms=3, stand_ins=True, **LINKED)
    position.force()
    position.land(NORTH, "village", "independent", garrison=1000)

    position.play("MOVE F1 N", dice=[*QUIET, *by(0), 100, 6])

    assert (position.game.step.kind, battle(position).scale) == ("month", "draw")


def test_categories_become_arms_and_the_best_character_commands():
    position = attack_with(
        [
            GENERAL,
            GENERAL | {"level": 3},
            {"category": "core", "points": 400, "models": 40},
            {"category": "special", "points": 300, "models": 15},
            {"category": "rare", "points": 200, "models": 5},
            {"category": "machine", "points": 100},
            {"category": "gear", "points": 50, "models": 2},  # of no use in the open
        ]
    )

    arms = {"foot": 28, "missile": 12, "mounted": 30, "heavy": 20, "engines": 10}
    assert offered(position)[0].sides[ATTACKER] == Contingent(seat="S1", worth=1200, arms=arms, command=3)


@pytest.mark.rule("empires.battle.reported")
def test_an_engagement_tells_nothing_that_the_battle_sheet_does_not():
    def troops(core, special):
        return [
            GENERAL,
            {"category": "core", "points": core, "models": 30},
            {"category": "special", "points": special, "models": 10},
        ]

    one, other = attack_with(troops(300, 600)), attack_with(troops(600, 300)[::-1])
    force = other.state.force("S1", "F1")
    force.provisions, force.tactic, force.valiant, force.policies = 6, "trap", True, {"MERCY": "YES"}
    [fought] = other.state.war.battles
    other.state.war.battles = [replace(fought, sides=(replace(fought.sides[0], edge=20), fought.sides[1]))]

    assert repr(offered(one)) == repr(offered(other))


def test_allies_fight_under_the_realm_that_they_support_at_three_quarters():
    position, _attacker, _defender = front(realms=3, **LINKED)
    position.pact("alliance", "S2", "S3")
    position.force(NORTH, "S3", points=400)

    position.play("MOVE F1 N", dice=APPROACH)

    defence = offered(position)[0].sides[DEFENDER]
    assert (defence.seat, defence.worth) == ("S2", 1300)
    assert say(position, "S3", "RESULT CONCEDE") == ["You have no battle to report."]
    assert "Your ally commands" in EMPIRES.affairs(position.view("S3"))[0].text


def test_the_hex_suggests_the_ground():
    position, _attacker, _defender = linked(settlement="village", tiles={NORTH: Tile("river", forest=True)})

    [engagement] = offered(position)
    assert (engagement.ground, engagement.is_fortified) == (("river", "forest", "town"), False)
    assert engagement.place == "Tonafae (0504)"


def test_an_assault_is_fortified():
    position, _besieger, _garrison = besieged(**LINKED)

    position.play("ASSAULT F1")

    [engagement] = offered(position)
    assert (engagement.is_fortified, [side.worth for side in engagement.sides]) == (True, [1000, 600])


@pytest.mark.rule("empires.battle.window", "empires.battle.casualties")
def test_the_result_stays_sealed_until_the_close_and_its_losses_are_shares_of_the_troops():
    position, attacker, defender = linked(realms=3)
    outsiders = [repr(position.view(viewer)) for viewer in ("S3", PUBLIC)]

    events = settle(position)
    assert (offered(position), defender.points, position.state.lands[NORTH].owner) == ([], 1000, "S2")
    assert (told(events, "S3"), [repr(position.view(viewer)) for viewer in ("S3", PUBLIC)]) == ([], outsiders)
    assert position.game.notice("S2", events).title == "The battle at 0504 has been played out"
    assert settle(position, Result(winner=DEFENDER, scale="major", losses=(0, 0))) == [], "only once"

    position.play(dice=[*UNHARMED, NO_RECOVERY, 6])  # the winner's 1 counts 2, a quarter; the loser's 6 counts 5, half
    assert [side.fallen for side in battle(position).sides] == [90, 360]
    assert (defender.points, attacker.hex, position.state.lands[NORTH].owner) == (820, NORTH, "S1")
    assert "A linked battle, in chess." in repr(position.report())


@pytest.mark.rule("empires.battle.characters")
@pytest.mark.parametrize(("rolls", "fates"), [([11, 41], []), ([10, 41, 1], ["S1"]), ([11, 40, 1], ["S2"])])
def test_a_character_falls_with_its_sides_losses_as_chance(rolls, fates):
    position, _attacker, _defender = linked()
    settle(position)

    position.play(dice=[*rolls, NO_RECOVERY, NO_RECOVERY])

    assert [(fell.realm, fell.fate) for fell in position.happened(CharacterFell)] == [(each, "dead") for each in fates]


@pytest.mark.rule("empires.battle.casualties")
def test_mercy_halves_the_losers_fallen_and_the_danger_to_its_characters():
    position, _attacker, _defender = linked("POLICY F1 MERCY YES", "POLICY F1 PURSUE YES")
    settle(position)

    position.play(dice=[100, 21, NO_RECOVERY, NO_RECOVERY])

    assert [side.fallen for side in battle(position).sides] == [90, 180]
    assert position.happened(CharacterFell | Pursued) == []


@pytest.mark.rule("empires.battle.pursuit")
def test_the_winner_pursues_as_after_any_battle():
    position, _attacker, _defender = linked()
    settle(position)  # 910 points stand against 640, under the usual 150%
    position.state.realms["S1"].policies["PURSUE"] = 140

    position.play(dice=[*UNHARMED, 5, NO_RECOVERY, NO_RECOVERY])

    assert [pursued.result for pursued in position.happened(Pursued)] == ["covered retreat"]


def test_resigning_the_game_costs_at_least_as_much_as_conceding():
    position, _attacker, _defender = linked()

    settle(position, Result(winner=ATTACKER, scale="minor", losses=(0, 5), is_conceded=True))

    [fought] = position.state.war.battles
    assert (fought.settled.scale, fought.settled.fallen) == ("major", (0, 450))


@pytest.mark.rule("empires.battle.reported")
@pytest.mark.parametrize("line", ["RESULT WINNER ME MASSACRE LOST 0 KILLED 900", "AGREE", "DISPUTE"])
def test_nobody_can_simply_claim_the_result(line):
    position, _attacker, _defender = linked()

    [cause] = say(position, "S1", line)

    assert "sends its own result" in cause
    assert len(offered(position)) == 1


@pytest.mark.rule("empires.battle.reported")
@pytest.mark.parametrize(("roll", "fates"), [([51], []), ([50, 1], ["S1"])])
def test_a_side_may_concede_a_major_defeat_at_the_risk_of_its_characters(roll, fates):
    position, attacker, _defender = linked()

    assert say(position, "S1", "RESULT CONCEDE") == offered(position) == []
    # The winner's character is safe even on a 1, and the pursuit comes to nothing.
    position.play(dice=[roll[0], 1, *roll[1:], 5, NO_RECOVERY, NO_RECOVERY])

    assert [fell.realm for fell in position.happened(CharacterFell)] == fates
    assert (battle(position).winner, battle(position).scale, attacker.hex) == (DEFENDER, "major", HERE)


@pytest.mark.rule("empires.battle.reported")
@pytest.mark.parametrize("answer", ["RESULT AUTO", "AGREE"])
def test_the_dice_take_both_sides(answer):
    position, _attacker, _defender = linked()

    say(position, "S1", "RESULT AUTO")
    assert (len(offered(position)), position.game.step.awaits) == (1, ())

    assert say(position, "S2", answer) == offered(position) == []
    position.play(dice=AUTOMATIC)
    assert battle(position).sides[0].working


@pytest.mark.rule("empires.battle.reported")
def test_the_referee_may_rule_on_it():
    position, _attacker, _defender = linked()
    [affair] = EMPIRES.affairs(position.view(REFEREE))
    assert (affair.engagement, affair.awaits_viewer) == (NORTH, False)

    assert say(position, REFEREE, "RESULT 0504 DRAW LOST 0 KILLED 0") == offered(position) == []
    position.play()

    assert battle(position).scale == "draw"


@pytest.mark.rule("empires.battle.reported")
@pytest.mark.parametrize("is_given_up", [False, True])
def test_unfinished_at_the_close_it_is_fought_automatically(is_given_up):
    position, _attacker, _defender = linked()
    if is_given_up:
        events = position.game.play(EMPIRES.fall_back(position.state, NORTH))
        assert offered(position) == []
        assert position.game.notice("S1", events).title == "The battle at 0504 goes to the dice"

    position.play(dice=AUTOMATIC)

    assert (battle(position).scale, battle(position).host, position.game.step.kind) == ("draw", "", "month")


def test_a_change_of_game_leaves_alone_the_battles_that_it_finds_joined():
    position, _attacker, _defender = front(**LINKED)
    position.state.next_scenario = replace(position.state.scenario, battle_game="draughts")

    position.play("MOVE F1 N", dice=APPROACH)

    assert offered(position)[0].host == "chess"


@pytest.mark.parametrize(
    ("ending", "is_played_anew"),
    [
        (settle, True),
        (lambda position: position.game.play(EMPIRES.fall_back(position.state, NORTH)), True),
        (lambda position: say(position, "S2", "RESULT CONCEDE") or position.events, False),
    ],
)
def test_after_an_annulment_a_concession_comes_back_but_not_the_result_of_a_game(ending, is_played_anew):
    first, _attacker, _defender = linked()
    annulled = [*first.happened(MonthPaused), *ending(first)]
    again, _attacker, _defender = linked()

    again.game.play(EMPIRES.recall(again.state, annulled))

    assert bool(offered(again)) == is_played_anew
    assert again.state.war.battles[0].settled == (None if is_played_anew else first.state.war.battles[0].settled)


def test_a_claim_from_the_table_is_not_carried_into_a_linked_battle():
    first, _attacker, _defender = linked(battle_mode="tabletop")
    paused = first.happened(MonthPaused)
    say(first, "S1", "RESULT WINNER ME MASSACRE LOST 0 KILLED 900")
    again, _attacker, _defender = linked()

    assert list(EMPIRES.recall(again.state, [*paused, *first.events])) == []


def test_a_commanders_report_and_card_show_nothing_that_is_hidden():
    position, _attacker, _defender = linked(realms=3)
    before = position.report(), EMPIRES.affairs(position.view())
    assert "played as a game of chess" in repr(before[0])

    EMPIRES.disguise(position.state, "S1", random.Random(1))

    assert (position.report(), EMPIRES.affairs(position.view())) == before
