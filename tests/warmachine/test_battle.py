from collections import Counter
from itertools import product

import pytest

from rules.warmachine.battle import Fate, Odds
from rules.warmachine.results import row_for
from tests.warmachine.armies import battle, decided_by

TACTICS = ["overrun", "attack", "envelop", "trap", "hold", "withdraw"]
# In the variant's notation, a's half then b's, with its gaps filled: X is no battle.
TACTICS_TABLE = """
    P2/P2   P2/-20  +10/P1   P2/+20   P2/-25   +20/P3
    -20/P2  P1/P1   P1/-10   P1/+10   -/P-1    +10/P2
    P1/+10  -10/P1  -20/-20  P-1/-20  +20/P1   +10/P-1
    +20/P2  +10/P1  -20/P-1  -/-      -20/P-1  P-1/P-1
    -25/P2  P-1/-   P1/+20   P-1/-20  P1/P1    X
    P3/+20  P2/+10  P-1/+10  P-1/P-1  X        X
"""
CELLS = dict(zip(product(TACTICS, TACTICS), TACTICS_TABLE.split(), strict=True))
RESULTS_TABLE = """
    1-10     5  10   N N  0    R
    11-20    5  20   N N  0    R
    21-30    10 20   N M  0    R
    31-38    10 30   N M  0    R+1
    39-45    20 40   S S  R    R
    46-55    5  30   M S  0    R+2
    56-65    20 50   M S  0+1  R+3
    66-80    30 60   M E  0+1  R+3
    81-90    10 50   M E  0+3  R+2
    91-100   5  30   N E  0+3  routs
    101-120  20 70   N E  0+3  routs
    121-150  10 70   N E  0+3  routs
    151+     10 100  N E  0+5  destroyed
"""


def place(cell):
    if cell in ("routs", "destroyed"):
        return cell, 0
    further = int(cell[1:] or 0)
    return ("retreats", -1 - further) if cell[0] == "R" else ("stands", further)


@pytest.mark.rule("warmachine.tactics.table", "warmachine.tactics.holes")
@pytest.mark.parametrize(("a", "b"), CELLS)
def test_each_pair_of_tactics_does_what_its_cell_says(a, b):
    fight = battle({"tactic": a}, {"tactic": b})

    assert fight.is_fought == (CELLS[a, b] != "X")
    if fight.is_fought:
        result = decided_by(60, {"tactic": a}, {"tactic": b})  # 20% and 50%
        for side, losses, half in zip("ab", (200, 500), CELLS[a, b].split("/"), strict=True):
            assert fight.total(side) == 60 + (int(half) if half[0] != "P" and half != "-" else 0)
            assert getattr(result, side).losses == losses + (100 * int(half[1:]) if half[0] == "P" else 0)


def test_a_battle_that_is_not_fought_has_no_result_and_no_odds():
    fight = battle({"tactic": "hold"}, {"tactic": "withdraw"})

    for ask in fight.odds, lambda: fight.result(1, 1):
        with pytest.raises(ValueError, match="no battle"):
            ask()


@pytest.mark.rule("warmachine.results.table", "warmachine.results.location")
@pytest.mark.parametrize("line", RESULTS_TABLE.strip().splitlines(), ids=lambda line: line.split()[0])
def test_each_row_holds_at_both_its_ends_for_either_winner(line):
    row, *cells = line.split()
    for difference, (winner, loser) in product(map(int, row.replace("+", "-999").split("-")), ["ab", "ba"]):
        result = decided_by(difference if winner == "a" else -difference)

        assert (result.winner, result.difference, result.row) == (winner, difference, row)
        for side, (percent, fatigue, location) in (winner, cells[::2]), (loser, cells[1::2]):
            fate = getattr(result, side)
            assert (fate.losses, fate.fatigue, fate.fate, fate.move) == (10 * int(percent), fatigue, *place(location))


@pytest.mark.rule("warmachine.results.location")
def test_the_worse_the_rout_the_longer_the_routed_stay_away():
    assert [row_for(difference).rout_die for difference in (90, 91, 101, 121, 151)] == [None, 8, 10, 12, 12]


@pytest.mark.rule("warmachine.results.roll")
def test_each_side_adds_its_roll_to_a_total_that_may_be_negative():
    fight = battle({"fatigue": "E"}, {"deus": -50})

    assert (fight.total("a"), fight.total("b")) == (-40, 10)
    assert [fight.result(roll, 10).winner for roll in (59, 60, 61)] == ["b", None, "a"]


@pytest.mark.rule("warmachine.results.roll")
def test_a_draw_costs_each_side_a_twentieth():
    result = decided_by(0)

    assert result.row == "0"
    assert result.a == result.b == Fate(50, 25, 25, "N", "stands", 0)


@pytest.mark.rule("warmachine.results.losses")
def test_numbers_lighten_only_the_heavier_sides_losses():
    result = decided_by(60, {"size": 3000})

    assert (result.a.losses, result.b.losses) == (200, 500)


@pytest.mark.rule("warmachine.results.losses")
def test_tactics_never_take_losses_below_nothing():
    assert decided_by(5, {"tactic": "hold"}, {"tactic": "attack"}).a.losses == 0


@pytest.mark.rule("warmachine.results.losses")
def test_the_worst_defeat_takes_every_head_whatever_tactics_and_numbers():
    assert decided_by(151, {"tactic": "attack"}, {"tactic": "hold", "size": 5000}).b.losses == 5000


@pytest.mark.rule("warmachine.results.losses")
def test_losses_are_halved_for_walls_and_for_mercy_then_rounded_up():
    assert decided_by(151, {"mercy": True}, {"size": 101}, siege_weeks=0).b.losses == 26


@pytest.mark.rule("warmachine.results.wounded")
def test_only_an_army_that_holds_the_field_has_wounded():
    assert decided_by(5, {"size": 100}, {"size": 100}).a == Fate(5, 3, 2, "N", "stands", 0)
    assert decided_by(40).a == Fate(200, 200, 0, "S", "retreats", -1)
    assert decided_by(95).b == Fate(300, 300, 0, "E", "routs", 0)
    assert decided_by(110, {"tactic": "overrun"}, {"tactic": "withdraw"}).b == Fate(1000, 1000, 0, "E", "destroyed", 0)


@pytest.mark.rule("warmachine.results.fatigue")
def test_fatigue_lowers_the_total_and_a_battle_never_eases_it():
    assert [battle({"fatigue": level}).total("a") for level in "NMSE"] == [60, 50, 30, -40]
    assert [decided_by(50, {"fatigue": level}).a.fatigue for level in "NMSE"] == list("MMSE")


@pytest.mark.rule("warmachine.results.location")
@pytest.mark.parametrize(("margin", "losses"), [(0, 250), (60, 400)])
def test_a_withdrawing_army_that_would_stand_leaves_with_its_wounded(margin, losses):
    fate = decided_by(margin, {"tactic": "withdraw"}, {"tactic": "attack"}).a

    assert (fate.wounded, fate.fate, fate.move) == (losses // 2, "retreats", -1)


@pytest.mark.rule("warmachine.results.mercy")
def test_mercy_halves_the_losers_losses_and_leaves_it_its_wounded():
    assert decided_by(95, {"mercy": True}).b == Fate(150, 75, 75, "E", "routs", 0)
    assert decided_by(151, {"mercy": True}).b == Fate(500, 250, 250, "E", "routs", 0)
    assert battle({"flags": ("spared",)}).total("a") == 40


@pytest.mark.rule("warmachine.results.mercy")
@pytest.mark.parametrize("margin", [0, -40])
def test_mercy_does_nothing_unless_its_side_wins(margin):
    assert decided_by(margin, {"mercy": True}) == decided_by(margin)


@pytest.mark.rule("warmachine.siege.assault")
@pytest.mark.parametrize(("weeks", "works", "walls"), [(0, 0, 50), (3, 60, 35), (10, 200, 0), (11, 220, 0)])
def test_each_week_of_siege_builds_engines_and_wears_the_walls(weeks, works, walls):
    fight = battle(b={"size": 250}, siege_weeks=weeks)

    assert (fight.total("a"), fight.total("b")) == (60 + works, 60 + walls)


@pytest.mark.rule("warmachine.siege.assault")
def test_the_besieged_neither_rout_nor_advance():
    assert decided_by(110, b={"size": 200}, siege_weeks=0).b == Fate(70, 35, 35, "E", "stands", 0)
    assert decided_by(-110, b={"size": 200}, siege_weeks=0).b == Fate(20, 10, 10, "N", "stands", 0)


@pytest.mark.rule("warmachine.calculator.odds")
@pytest.mark.parametrize(
    "fight",
    [
        battle({"size": 777, "tactic": "overrun", "mercy": True, "deus": 90}, {"tactic": "envelop"}),
        battle({"size": 1234}, {"size": 401, "flags": ("immune",)}, siege_weeks=2),
    ],
)
def test_odds_and_margins_agree_with_fighting_every_pair_of_rolls(fight):
    results = [fight.result(*rolls) for rolls in product(range(1, 101), repeat=2)]
    wins = Counter(result.winner for result in results)

    assert fight.odds() == Odds(
        wins["a"], wins["b"], wins[None], sum(r.a.losses for r in results), sum(r.b.losses for r in results)
    )
    assert fight.margins() == Counter(r.difference if r.winner == "a" else -r.difference for r in results)
