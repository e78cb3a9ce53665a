import pytest

from rules.kernel.sheets import Desk, TooManyLines
from tests.kernel.language import Language, desk

SHEET = ["MOVE U1 0405", "SCOUT U1 0506", "FIRE U2 0101", "MOVE U2 N", "FIRE U2 0102"]


def amend(*message):
    return desk().amend(SHEET, message)


def test_a_line_replaces_the_one_in_its_slot_in_place_and_new_slots_go_last():
    amendment = amend("POWER", "HALT U1")

    assert amendment.lines == ["HALT U1", *SHEET[1:], "POWER"]
    assert [order.line for order in amendment.replaced] == ["MOVE U1 0405"]


@pytest.mark.parametrize(
    "message", [SHEET, ["POWER", "GIVE Red 3", "FIRE U1 0101", "FIRE U1 0101"], ["CANCEL U1", "HALT U1"]]
)
def test_the_same_text_sent_twice_changes_nothing(message):
    once = amend(*message).lines
    again = desk().amend(once, message)

    assert (again.lines, again.replaced, again.cancelled) == (once, [], [])


def test_repeats_count_only_where_the_verb_allows_them():
    amendment = amend("FIRE U2 0405", "FIRE U2 0405", "FIRE U2 0506", "MOVE U1 N", "MOVE U1 NW")

    assert amendment.lines == [
        "MOVE U1 NW",
        "SCOUT U1 0506",
        "FIRE U2 0405",
        "MOVE U2 N",
        "FIRE U2 0405",
        "FIRE U2 0506",
    ]
    assert "MOVE U1 N" in [order.line for order in amendment.replaced]


def test_lines_that_repeat_keep_the_order_in_which_the_message_gives_them():
    message = ["FIRE U1 0101", "FIRE U2 0405", "FIRE U1 0102"]
    once = desk().amend(["FIRE U2 0101", "POWER", "FIRE U1 0506"], message).lines

    assert once == ["POWER", *message]
    assert desk().amend(once, message).lines == once


def test_a_repeat_that_is_added_follows_its_fellow_and_not_the_whole_sheet():
    amendment = desk().amend(["FIRE U1 0101", "FIRE U2 0101"], ["FIRE U1 0405", "FIRE U1 0506"])

    assert amendment.lines == ["FIRE U1 0405", "FIRE U1 0506", "FIRE U2 0101"]


def test_one_line_replaces_all_the_earlier_repeats_of_its_slot():
    assert [line for line in amend("FIRE U2 0506").lines if line.startswith("FIRE")] == ["FIRE U2 0506"]


@pytest.mark.parametrize("bad", ["MOVE U1 0666", "MOVE U1 nowhere", "BUILD 0405"])
def test_a_refused_line_replaces_nothing_and_spoils_no_other(bad):
    amendment = amend(bad, "POWER")

    assert amendment.lines == [*SHEET, "POWER"]
    assert [(problem.line, problem.severity) for problem in amendment.problems] == [(bad, "error")]


def test_a_refused_correction_leaves_the_line_before_it_standing():
    assert amend("MOVE U1 N", "MOVE U1 0666").lines[0] == "MOVE U1 N"


def test_an_earlier_line_that_no_longer_holds_stays_with_a_warning():
    amendment = desk().amend(["MOVE U1 0666"], [])

    assert (amendment.lines, amendment.problems[0].severity) == (["MOVE U1 0666"], "warning")


@pytest.mark.parametrize(
    ("message", "left"),
    [
        (["CANCEL U2"], SHEET[:2]),
        (["annuler tirer"], ["MOVE U1 0405", "SCOUT U1 0506", "MOVE U2 N"]),
        (["CANCEL MOVE Old Guard"], SHEET[1:]),
        (["CANCEL MOVE U1 0405"], SHEET[1:]),
        (["CANCEL U12"], SHEET),
        (["POWER", "CLEAR", "HALT U2"], ["HALT U2"]),
        (["Clear skies to you"], SHEET),
    ],
)
def test_cancel_and_clear_remove_lines(message, left):
    assert amend(*message).lines == left


@pytest.mark.parametrize("question", ["Clear?", "HALT U1 ?", "Cancel U2?!", "CONCEDE 0405?"])
def test_a_question_orders_nothing(question):
    amendment = amend(question)

    assert (amendment.lines, amendment.acts) == (SHEET, [])
    assert "question" in amendment.problems[0].cause


def test_a_question_mark_in_a_name_or_a_comment_asks_nothing():
    assert desk().amend([], ["NAME U2 Who?", "POWER # why not?"]).lines == ['NAME U2 "Who?"', "POWER"]


@pytest.mark.parametrize("line", ["CLEAR ALL", "effacer tout", "Cancel everything"])
def test_cancelling_everything_in_other_words_points_to_clear(line):
    amendment = amend(line)

    assert (amendment.lines, amendment.problems[0].fix) == (SHEET, "Did you mean CLEAR?")


def test_a_full_sheet_can_be_cancelled_line_by_line():
    gifts = [f"GIVE S1 {n}" for n in range(5000)]

    assert desk().amend(gifts, [f"CANCEL {gift}" for gift in gifts[1:]]).lines == gifts[:1]


def test_many_bad_versions_of_one_order_are_all_refused_without_a_check_for_each():
    checks = []

    class Counted(Language):
        def check(self, view, sheet):
            checks.append(sheet)
            return super().check(view, sheet)

    amendment = Desk(Counted(), None, "month").amend(SHEET, ["POWER", *["MOVE U1 0666"] * 500])

    assert (amendment.lines, len(amendment.problems)) == ([*SHEET, "POWER"], 500)
    assert len(checks) < 20


def test_an_act_is_checked_and_handed_over_but_never_put_on_the_sheet():
    amendment = amend("CONCEDE 0405", "CONCEDE 0666")

    assert (amendment.lines, [act.line for act in amendment.acts]) == (SHEET, ["CONCEDE 0405"])


def test_prose_is_listed_as_ignored():
    assert amend("Hello all,", "", "POWER", "Cheers").ignored == ["Hello all,", "Cheers"]


def test_the_template_sent_back_unfilled_does_nothing():
    template = desk().template()
    amendment = amend(*template)

    assert template[:2] == ["# U1 Old Guard, at 0101", "MOVE U1 ..."]
    assert (amendment.lines, amendment.problems, amendment.ignored) == (SHEET, [], [])


def test_five_thousand_lines_are_read_and_one_more_is_refused():
    gifts = [f"GIVE Red {n}" for n in range(5001)]

    assert len(desk().amend([], gifts[:5000]).sheet) == 5000
    with pytest.raises(TooManyLines, match="at most 5000 lines"):
        desk().amend([], gifts)
    with pytest.raises(TooManyLines, match="A sheet may hold"):
        desk().amend(["POWER"], gifts[:5000])


def test_an_order_out_of_season_is_told_its_season():
    assert amend("BUILD 0405").problems[0].fix == "It is given in winter."
