import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.kernel.help import usage
from rules.kernel.languages import speaking
from rules.kernel.parser import Misread, Parser
from tests.kernel.language import THINGS, VERBS

PARSER = Parser(VERBS, THINGS)


def lines(typed):
    return [order.line for order in PARSER.read(typed)]


@pytest.mark.parametrize(
    "typed",
    [
        "MOVE U1 0405",
        "move u1 0405.",
        "\ufeff  Marcher\u00a0U1\u202fvers\t0405 !",
        "- MOVE U1 to 0405",
        "• move U 1 à 0405",
        "3) MOVE U1 -> 0405",
        "12. MOVE: U1, 0405;",
        "*MOVE U1 0405*",
        "MOVE U1 0405 # it's “safe” there",
        "MOVE the old guard to saint eloi",
        "MARCHER « Old Guard » sur “Saint-Éloi”",
        "MOVE 'Old Guard' SAINT-E\u0301LOI",
        "MOVE U1 Saint-Éloi (0405)",
        "ＭＯＶＥ Ｕ１ ０４０５",
        "MOVE U1 ... 0405",
        "MOVE U1 0405...",
        "MOVE <U1> <0405>",
        "MOVE U1 0405<tel:0405>",
        "« MARCHER U1 0405 »",
        "MARCHER U1 vers l’hexagone 0405",
    ],
)
def test_a_line_as_people_type_it_reads_like_a_clean_one(typed):
    assert lines(typed) == ["MOVE U1 0405"]


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("marcher u1 nord-ouest puis NO, 0506 rompre sous 900 pts", ["MOVE U1 NW NW 0506 UNDER 900 BREAK"]),
        ("move u1 north west", ["MOVE U1 NW"]),
        ("move u1 0405-0506", ["MOVE U1 0405 0506"]),
        ("HALT U1, U2 and U12", ["HALT U1", "HALT U2", "HALT U12"]),
        ("nommer u2 L’Épée d’or.", ["NAME U2 \"L'Épée d'or\""]),
        ('NAME U2 "No. #1" # a comment', ['NAME U2 "No. #1"']),
        ("NAME U2 The Wall", ['NAME U2 "The Wall"']),
        ("NAME U1 Old Guard II", ['NAME U1 "Old Guard II"']),
        ('NAME U1 Old Guard "Young Guard"', ['NAME U1 "Young Guard"']),
        ("NAME U2 L´Or", ['NAME U2 "L\'Or"']),
        ("MOVE U1 from 0405 to 0506", ["MOVE U1 0405 0506"]),
        ("donner à jean eric 3", ["GIVE S2 3"]),
        ("power", ["POWER"]),
        ("Full steam ahead!", ["POWER"]),
        ("give Red for 3 turns", ["GIVE S1 3"]),
        ("MOVE U1 ...", []),
        ("MOVE U1 …", []),
        ("# MOVE U1 0405", []),
    ],
)
def test_orders_are_stored_in_one_canonical_form(typed, canonical):
    assert lines(typed) == canonical
    assert [Parser(VERBS).stored(line).line for line in canonical] == canonical


@pytest.mark.parametrize(
    ("typed", "cause", "fix"),
    [
        ("SCUOT U1 0405", "“SCUOT” is not an order.", "Did you mean SCOUT U1 0405?"),
        ("MVOE U1", "“MVOE” is not an order.", "Write MOVE unit"),
        ("MOVE U1 405", "“405” does not fit here.", "Did you mean MOVE U1 0405?"),
        ("MOVE U1 O4O5", "“O4O5” does not fit here.", "Did you mean MOVE U1 0405?"),
        ("MOVE U1 NROTH", "“NROTH” does not fit here.", "Did you mean MOVE U1 N?"),
        ("MOVE U1 0405 UNDRE 9", "“UNDRE” does not fit here.", "Did you mean MOVE U1 0405 UNDER 9?"),
        ("Move Old Gaurd north", "“Old Gaurd” does not fit here.", "Did you mean MOVE U1 N?"),
        ("MOVE U1 to 0405 from 0506", "“from” comes too late", "Write MOVE"),
        ("MOVE U1 north of 0506", "“of” comes too late", "Write MOVE"),
        ("ÉCLAIRER vers U1 depuis 0506", "“depuis” comes too late", "Write SCOUT"),
        ("MOVE U7 0405", "You have no unit U7.", "Use U1, U2 or U12."),
        ("MOVE U1 Twin", "“Twin” could be 0101 or 0102.", "Write MOVE"),
        ("MOVE U1 0405 UNDER 9000", "9000 is not between 1 and 2000.", "Write MOVE"),
        ("MOVE U1 0405 UNDER", "Something is missing: number.", "Write MOVE"),
        ("SCOUT U1", "Something is missing: hex.", "Write SCOUT unit hex"),
        ("SCOUT U1 0405 0506", "The order should end before “0506”.", "Write SCOUT"),
        ("MOVE U1 0405; HALT U2", "“HALT” starts a second order.", "one order a line"),
        ("NAME U1 " + "x" * 21, "at most 20 characters", "Write NAME"),
        ("MOVE U1 " + "0405 0506 " * 100, "at most 500 characters", "one order a line"),
    ],
)
def test_a_bad_line_gets_its_cause_and_a_fix_and_is_never_guessed_at(typed, cause, fix):
    misread = PARSER.read(typed)

    assert cause in misread.cause
    assert fix in misread.fix
    assert not misread.is_prose


@pytest.mark.parametrize(
    "prose",
    ["Good evening,", "Give my regards to the duke", "Power corrupts", "More to follow", "Sent from my phone", "Love"],
)
def test_prose_is_no_order(prose):
    assert PARSER.read(prose) is None


@pytest.mark.parametrize(
    ("prose", "meant"),
    [
        ("U1 marche sur 0405", "MOVE U1 0405"),
        ("I think the Old Guard scouts 0506 this time", "SCOUT U1 0506"),
        ("U2 to 0405", "MOVE U2 0405"),
        ("U2 will go north", "MOVE U2 N"),
        ("u1, u2 scout 0405", "SCOUT U1 0405 and SCOUT U2 0405"),
        ("U1 et U2 marchent sur 0405", "MOVE U1 0405 and MOVE U2 0405"),
        ("Je veux éclairer 0405 avec U2", "SCOUT U2 0405"),
    ],
)
def test_prose_that_names_an_own_piece_gets_the_order_probably_meant(prose, meant):
    misread = PARSER.read(prose)

    assert (misread.is_prose, misread.fix) == (True, f"Did you mean {meant}?")


@pytest.mark.parametrize("rule", ["-" * 72, "*" * 72, "1" + "-" * 72, "-- " * 40, "—" * 400])
def test_a_rule_drawn_across_the_page_says_nothing(rule):
    assert not PARSER.read(rule)


def test_orders_and_their_usage_are_shown_in_the_players_language():
    [move], [gift] = PARSER.read("MOVE U1 NW UNDER 5"), PARSER.read("GIVE S2 3")

    assert (move.written("fr"), gift.written("fr", THINGS)) == ("MARCHER U1 NO SOUS 5", 'DONNER "Jean Éric" 3')
    with speaking("fr"):
        assert usage(VERBS[0]) == ["MARCHER unit hex|N|NO... [SOUS nombre] [ROMPRE]"]


WORDS = st.sampled_from(
    ["MOVE", "NAME", "HALT", "U1", "U", "1", "0405", "N", "UNDER", "to", '"', "'", "#", "...", "«", "(", ")"]
)


@given(st.lists(WORDS | st.text(max_size=6), max_size=8).map(" ".join))
def test_any_line_is_read_without_raising_and_what_is_stored_reads_back(typed):
    reading = PARSER.read(typed)

    for order in [] if reading is None or isinstance(reading, Misread) else reading:
        assert Parser(VERBS).stored(order.line).line == order.line


def test_a_short_line_that_names_a_hex_gets_a_warning():
    assert "names 0405" in PARSER.read("espionner 0405").cause
    assert PARSER.read("I hear that you have been busy around 0405") is None
