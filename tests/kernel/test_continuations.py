import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.kernel.words import tokens
from tests.kernel.language import desk
from tests.steps import is_linear

seeded = settings(max_examples=100, deadline=None, derandomize=True, database=None)
WORDS = st.sampled_from(["MOVE", "HALT", "NAME", "CANCEL", "U1", "U2", "0405", "0666", "N", "UNDER", "900", "to", "hi"])
LINES = st.lists(WORDS, min_size=1, max_size=5).map(" ".join)


@pytest.mark.parametrize("order", ["MOVE U1 0405 0506 NW UNDER 900 BREAK", 'NAME U2 "Iron Guard II"', "GIVE S1 30"])
def test_an_order_cut_at_any_space_is_joined_and_the_player_is_told(order):
    for at in (at for at, character in enumerate(order) if character == " "):
        amendment = desk().amend([], [order[:at], order[at:], "POWER"])

        assert amendment.lines == [order, "POWER"]
        assert [(problem.line, problem.severity) for problem in amendment.problems] == [(order, "note")]


def test_an_order_may_run_over_three_lines():
    assert desk().amend([], ["MOVE U1 0405", "0506", "sous 900"]).lines == ["MOVE U1 0405 0506 UNDER 900"]


@pytest.mark.parametrize(
    "tail",
    ["UNDER 9000", "under 900 thanks", "UNDR 900", "UNDER", "under nine", "0506 9999", "9999 UNDER 900", "0506 UNDER"],
)
def test_a_faulty_tail_refuses_the_whole_order(tail):
    amendment = desk().amend(["HALT U1"], ["MOVE U1 0405", tail])

    assert amendment.lines == ["HALT U1"]
    assert [problem.line for problem in amendment.problems if problem.severity == "error"] == [f"MOVE U1 0405 {tail}"]


@pytest.mark.parametrize(
    "below", ["Under no circumstances retreat", "0506 looks nice", "Please", "U2 MOVE 0506", "Ann"]
)
@pytest.mark.parametrize("order", ["MOVE U1 0405", "HALT U1"])
def test_other_words_below_an_order_leave_it_alone(order, below):
    assert desk().amend([], [order, below]).lines == [order]


def test_a_name_takes_in_no_farewell_and_an_empty_line_ends_an_order():
    amendment = desk().amend([], ["NAME U2 Iron Guard", "Ann", "MOVE U1 0405", "", "0506"])

    assert amendment.lines == ['NAME U2 "Iron Guard"', "MOVE U1 0405"]


@seeded
@given(st.lists(LINES | st.text(max_size=12), max_size=8))
def test_any_message_gives_a_sheet_that_reads_back(message):
    sheet = desk().amend([], message).lines

    assert desk().amend(sheet, []).lines == sheet


@seeded
@given(st.sampled_from(["MOVE U1 0405", "HALT U1", "MOVE U1", "hi"]), LINES)
def test_no_typed_line_vanishes(above, line):
    before, after = desk().amend(["SCOUT U1 0405"], [above]), desk().amend(["SCOUT U1 0405"], [above, line])

    is_shown = any(line in shown for shown in [*after.ignored, *(problem.line for problem in after.problems)])
    is_on_sheet = [order.verb for order in after.accepted][-1:] == [tokens(line)[0].key]
    assert is_shown or is_on_sheet or after.lines != before.lines


@settings(seeded, max_examples=20)
@given(st.lists(LINES, min_size=1, max_size=2))
def test_work_grows_no_faster_than_the_message(lines):
    assert is_linear(lambda times: desk().amend([], [*lines, ""] * times), 4)


def test_an_order_that_never_ends_is_refused_whole():
    amendment = desk().amend([], ["MOVE U1 0405", *["0506"] * 200])

    assert amendment.lines == []
