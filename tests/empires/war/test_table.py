import pytest

from rules.empires import EMPIRES
from rules.empires.lands import INDEPENDENT
from rules.empires.report.dispatch import report
from rules.kernel.events import told
from rules.kernel.ruleset import Window
from rules.kernel.seats import REFEREE
from tests.empires.positions import HERE, NORTH, QUIET, Position
from tests.empires.war.fronts import APPROACH, UNHARMED, at_the_table, battle, by, front, reported, say

VICTORY = "RESULT 0504 WINNER Red MINOR LOST 0 KILLED 0"
AUTOMATIC = [*by(0), *UNHARMED, 6]


@pytest.mark.rule("empires.battle.window")
def test_the_month_pauses_after_movement_and_its_last_phases_wait_for_the_result():
    position, attacker, _defender = at_the_table("RAZE F1", battle_days=10, club_nights=("thu",))
    step = position.game.step
    assert (step.kind, step.awaits, step.window) == ("battles", ("S1", "S2"), Window(10, ("thu",)))

    assert say(position, "S1", VICTORY) == say(position, "S2", "d’accord") == []
    assert (position.game.step.awaits, position.state.lands[NORTH].owner) == ((), "S2"), "results stay sealed"

    position.play()
    assert (attacker.hex, position.state.lands[NORTH].razed) == (NORTH, True)
    assert (position.state.now.month, position.state.now.deadline, position.state.now.turn) == (2, 2, 3)


def test_a_beaten_attacker_does_not_raze_the_hex_it_falls_back_to():
    position, _attacker, _defender = at_the_table("RAZE F1")

    reported(position, "DRAW LOST 0 KILLED 0")

    assert (position.verdicts(), position.state.lands[HERE].razed) == ([("skipped", "never-arrived")], False)


@pytest.mark.rule("empires.battle.modes")
@pytest.mark.parametrize(
    ("own", "theirs", "pauses"),
    [("TABLETOP", "TABLETOP", True), ("TABLETOP", "AUTO", False), ("TABLETOP", "REFEREE", False)],
)
def test_under_choice_a_battle_is_fought_as_both_sides_wish_or_else_automatically(own, theirs, pauses):
    position, _attacker, _defender = front(battle_mode="choice")

    position.play(
        f"POLICY REALM MODE {own}",
        "MOVE F1 N",
        blue=[f"POLICY F1 MODE {theirs}"],
        dice=APPROACH + ([] if pauses else AUTOMATIC),
    )

    assert (position.game.step.kind == "battles") == pauses


def test_nobody_is_sent_to_a_table_to_meet_a_bot():
    position, _attacker, _defender = front(battle_mode="tabletop")
    position.state.banners["S2"].is_bot = True

    position.play("MOVE F1 N", dice=APPROACH + AUTOMATIC)

    assert position.game.step.kind == "month"


@pytest.mark.rule("empires.battle.reported")
@pytest.mark.parametrize("answer", ["STATUS", "RESULT AUTO", "RESULT CONCEDE"])
def test_silence_or_dodging_never_spares_the_loser_a_reported_result(answer):
    position, _attacker, _defender = at_the_table()
    say(position, "S1", "RESULT WINNER Red MASSACRE LOST 0 KILLED 100")
    assert position.game.step.awaits == ("S2",)

    say(position, "S2", answer)
    position.play(dice=[1])

    assert (battle(position).scale, battle(position).sides[1].fallen) == ("massacre", 100)


@pytest.mark.rule("empires.battle.reported")
def test_the_same_result_from_both_sides_is_an_agreement():
    position, _attacker, _defender = at_the_table()

    say(position, "S1", "RESULT killed 400 minor lost 150 fallen E1 winner me")
    say(position, "S2", "résultat 0504 vainqueur Red mineure perdu 400 tué 150 tombé U1")

    assert (position.game.step.awaits, position.game.step.needs_referee) == ((), False)


@pytest.mark.rule("empires.battle.reported")
@pytest.mark.parametrize("answer", ["DISPUTE", "RESULT 0504 DISPUTE", "RESULT DRAW LOST 0 KILLED 0"])
def test_a_dispute_holds_the_month_until_the_referee_enters_the_result(answer):
    position, attacker, _defender = at_the_table()
    say(position, "S1", VICTORY)

    say(position, "S2", answer)
    assert position.game.step.needs_referee
    assert "await" in EMPIRES.notice(position.view(REFEREE), []).title

    assert say(position, REFEREE, "RESULT 0504 WINNER Blue MINOR LOST 200 KILLED 0") == []
    assert not position.game.step.needs_referee
    position.play(dice=[1])
    assert (attacker.hex, attacker.points) == (HERE, 800)


@pytest.mark.rule("empires.battle.reported", "empires.battle.modes")
def test_in_referee_mode_the_players_cannot_enter_a_result():
    position, _attacker, _defender = front(battle_mode="referee")
    position.play("MOVE F1 N", dice=APPROACH)

    assert "The referee enters" in say(position, "S1", VICTORY)[0]
    assert (position.game.step.awaits, position.game.step.needs_referee) == ((), True)


@pytest.mark.rule("empires.battle.reported")
def test_conceding_is_a_major_defeat():
    position, _attacker, _defender = at_the_table("POLICY F1 PURSUE NO")

    say(position, "S2", "RESULT CONCEDE")
    position.play(dice=[6, 6])

    assert (battle(position).winner, battle(position).scale) == (0, "major")


@pytest.mark.rule("empires.battle.reported")
@pytest.mark.parametrize(("askers", "awaits"), [([], ("S1", "S2")), (["S1"], ("S2",)), (["S1", "S2"], ())])
def test_a_battle_with_no_result_is_automatic_and_both_may_ask_for_that(askers, awaits):
    position, _attacker, _defender = at_the_table()
    for seat in askers:
        say(position, seat, "RESULT AUTO")
    assert position.game.step.awaits == awaits

    position.play(dice=AUTOMATIC)

    assert battle(position).sides[0].working


@pytest.mark.rule("empires.battle.reported")
@pytest.mark.parametrize("stand_ins", [False, True])
def test_independents_fight_automatically_unless_another_player_may_stand_in(stand_ins):
    position = Position(battle_mode="tabletop", stand_ins=stand_ins)
    position.force()
    position.land(NORTH, "village", INDEPENDENT, garrison=1000)

    position.play("MOVE F1 N", dice=QUIET + ([] if stand_ins else [*by(10), 100, 6]))

    assert (position.game.step.kind, position.game.step.awaits) == ("battles" if stand_ins else "month", ("S1", "S2"))


@pytest.mark.rule("empires.move.support")
def test_at_the_table_allies_arrive_after_1d3_turns():
    position, _attacker, _defender = front(battle_mode="tabletop", realms=3)
    position.force(NORTH, "S3")
    position.pact("alliance", "S2", "S3")

    position.play("MOVE F1 N", dice=[*APPROACH, 2])

    assert "Green, which arrive after turn 2" in str(position.report())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("RESULT WINNER Red MAJOR LOST 0 KILLED 901", "Blue cannot have 901 points fallen: it brought 900"),
        ("RESULT WINNER Red LOST 0 KILLED 0", "Give either DRAW, or the WINNER"),
        ("RESULT WINNER Red DRAW LOST 0 KILLED 0", "Give either DRAW, or the WINNER"),
        ("RESULT WINNER Red MINOR LOST 10", "Give both LOST and KILLED"),
        ("RESULT WINNER Green MINOR LOST 0 KILLED 0", "Green did not fight"),
        ("RESULT 0101 CONCEDE", "no battle to report at 0101"),
        ("RESULT DRAW LOST 0 KILLED 0 FALLEN E7", "No character E7"),
        ("AGREE", "has not reported"),
    ],
)
def test_an_impossible_result_is_refused_with_its_limit(line, cause):
    position, _attacker, _defender = at_the_table(realms=3)

    assert cause in say(position, "S1", line)[0]
    assert position.events == []


def test_the_battle_sheet_has_all_that_the_table_needs_and_onlookers_learn_only_where_and_who():
    position, _attacker, _defender = at_the_table(settlement="village", theirs=1230, realms=3)

    sheet = str(position.report().sections[1])
    assert all(fact in sheet for fact in ("Defender: Blue", "1230 points", "a village", "U2", "RESULT 0504 WINNER ..."))
    assert "1230" not in str(position.view("S3").war) + str(report(position.view("S3"), told(position.events, "S3")))
    assert position.view().war.battles[0].sides[1].forces == ()


@pytest.mark.parametrize(("skirmish", "advice"), [(2, "have not counted"), (3, "54% to win, 18% to draw, 28% to lose")])
def test_a_receipt_gives_the_odds_on_the_last_known_strength(skirmish, advice):
    position, _attacker, _defender = front(own=1500)
    position.play("SCOUT F1 N", dice=[*QUIET, skirmish])

    # A lead of 15 wins on a difference of -4 or better, in 5,440 pairs of 10,000, and loses on -26 or worse, in 2,775.
    assert advice in position.receipt("MOVE F1 N").problems[0].cause


@pytest.mark.parametrize("answer", ["Pas d’accord", "Je conteste !", "I disagree."])
def test_a_dispute_in_plain_words_counts(answer):
    position, _attacker, _defender = at_the_table()
    say(position, "S1", VICTORY)

    say(position, "S2", answer)

    assert position.game.step.needs_referee


def test_a_fallen_character_may_go_by_his_first_name():
    position, _attacker, defender = front(battle_mode="tabletop")
    position.play("MOVE F1 N", blue=['NAME U1 "Berteric Lann"'], dice=APPROACH)

    reported(position, "DRAW LOST 0 KILLED 0 FALLEN berteric", dice=[1])

    assert defender.general.level == 0


def test_nobody_is_called_to_a_table_to_storm_a_garrison_that_has_starved():
    position = Position(battle_mode="tabletop", stand_ins=True)
    position.force(provisions=6)
    fortress = position.land(NORTH, "fortress", INDEPENDENT, garrison=200)
    position.play("MOVE F1 N", dice=[*QUIET, 1])
    position.play()

    position.play("ASSAULT F1", dice=[1, 6])

    assert (position.game.step.kind, fortress.owner) == ("month", "S1")
