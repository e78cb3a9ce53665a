import hashlib
import hmac
from collections import Counter

import pytest
from msgspec.structs import replace

from rules.kernel.dice import D6, D100, TWO_D6, Dice, Die, Table, is_genuine
from tests.dice import Scripted

SECRET = b"a secret"


def test_a_player_can_work_a_roll_out_with_nothing_but_hmac():
    dice = Dice(SECRET, "year 1 month 3").about("S1", "F2")
    dice.roll(TWO_D6, "a.rule")

    messages = [b'["roll","year 1 month 3","a.rule","S1 F2",2,%d]' % n for n in (0, 1)]
    expected = tuple(int(hmac.new(SECRET, message, hashlib.sha256).hexdigest(), 16) % 6 + 1 for message in messages)
    assert dice.throw(TWO_D6, "a.rule") == expected


def test_other_rolls_do_not_shift_a_subjects_dice():
    alone, busy = Dice(SECRET, "step"), Dice(SECRET, "step")
    busy.about("F2").roll(D100, "rule")
    busy.about("F1").roll(D100, "other rule")

    assert [busy.about("F1").roll(D100, "rule") for _ in range(9)] == [
        alone.about("F1").roll(D100, "rule") for _ in range(9)
    ]


def test_every_roll_is_collected_once_and_a_forged_one_is_caught():
    dice = Dice(SECRET, "step")
    dice.about("F1").roll(D100, "rule")
    dice.shuffle("abc", "lots")

    rolls = dice.collect()

    assert [(roll.rule, roll.sides) for roll in rolls] == [("rule", 100), ("lots", 3), ("lots", 2)]
    assert all(is_genuine(SECRET, roll) for roll in rolls)
    assert not is_genuine(SECRET, replace(rolls[0], faces=(rolls[0].faces[0] % 100 + 1,)))
    assert dice.collect() == []


def test_faces_fall_evenly():
    dice = Dice(SECRET, "step")
    counts = Counter(dice.roll(D6, "rule") for _ in range(12_000))

    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 2000) ** 2 / 2000 for count in counts.values()) < 20.5  # chi-squared, p = 0.001


def test_lots_follow_their_weights_and_are_never_shown():
    dice = Scripted([1, 2, 3, 4])

    assert [dice.draw("ab", "lots", weights=[1, 3]) for _ in range(4)] == list("abbb")
    assert dice.shown() == ()


def test_a_modified_roll_stays_within_its_table():
    table = Table("rule", D6, {1: "low", (2, 5): "middle", 6: "high"})

    assert [Scripted([face]).consult(table, by) for face, by in [(2, -4), (5, 0), (5, 4)]] == ["low", "middle", "high"]


@pytest.mark.parametrize("rows", [{1: "a"}, {(1, 2): "a", 2: "b"}, {(0, 2): "a"}])
def test_a_table_must_cover_each_total_once(rows):
    with pytest.raises(ValueError, match="each total once"):
        Table("rule", Die(2), rows)


def test_in_a_roll_off_only_those_who_tie_roll_again():
    dice = Scripted([3, 5, 3, 1, 2, 2, 1, 6])

    ranked = dice.roll_off(["S1", "S2", "S3", "S4"], D6, "who.starts")

    assert list(ranked.items()) == [("S2", (5,)), ("S3", (3, 2, 6)), ("S1", (3, 2, 1)), ("S4", (1,))]
    dice.assert_spent()
