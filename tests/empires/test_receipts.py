import pytest

from rules.kernel.languages import speaking
from tests.empires.positions import HERE, NORTH, Position


def camp(**force):
    position = Position({"0604": "sea", "0506": "mountain"})
    position.land(HERE, "village")
    position.force(**force)
    position.force("0202")
    return position


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("MOVE F1 NE", "0604 is sea."),
        ("SCOUT F1 0501", "0501 is not next to Tonafaf (0505)."),
        ("MOVE F2 N N", "From 0201, that way leaves the map."),
        ("MOVE F1 0505", "It is already at Tonafaf (0505)."),
        ("MOVE F9 N", "You have no force F9."),
        ("MOVE F1 4242", "Hex 4242 is not on the map."),
        ("RAZE F2", "Tonacac (0202) is a capital, which cannot be razed."),
        ("TRANSFER F1 STOCK 1 PROVISIONS 0202", "F1 does not end the month at Tonacac (0202)."),
        ("TRANSFER F1 F2 U3", "U3 is not in F1."),
        ('NAME F1 "Nord"', "That name would be taken for part of an order."),
        ("NAME REALM blue", "Another realm bears that name."),
    ],
)
def test_an_impossible_line_is_refused_with_its_cause_and_the_others_stand(line, cause):
    receipt = camp().receipt(line, "POLICY REALM PERIL YES")

    assert [(problem.line, problem.cause) for problem in receipt.problems] == [(line, cause)]
    assert receipt.lines == ["POLICY REALM PERIL YES"]


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        (["MOVE F1 S"], "2 chances in 6"),
        (["MOVE F1 N", "SCOUT F1 SW"], f"Nobody scouts {NORTH}"),
        (["TRANSFER F1 F2 U2"], "do not end the month in the same hex"),
        (["TRANSFER F1 STOCK 5 PROVISIONS"], "F1 has only 3"),
        (["TRANSFER U2 NONE 60 MODELS"], "F1 would have 400 points"),
        (["RAZE F1"], "This burns Tonafaf (0505)"),
    ],
)
def test_a_risky_line_stands_with_a_warning(lines, warning):
    receipt = camp().receipt(*lines)

    assert receipt.lines == lines
    assert any(problem.severity == "warning" and warning in problem.cause for problem in receipt.problems)


def test_a_march_away_from_food_is_warned_of_only_if_the_force_carries_none():
    assert "F1 will go hungry" in camp(provisions=0).receipt("MOVE F1 N").problems[0].cause
    assert camp(provisions=1).receipt("MOVE F1 N UNDER 600").problems == []


def test_names_stand_for_forces_and_places():
    assert camp(name="Garde d’Été").receipt("marcher la garde d'ete vers Tonacac").lines == ["MOVE F1 0202"]


def test_a_french_player_is_answered_in_french():
    position = camp()
    with speaking("fr"):
        receipt = position.receipt("MARCHER F1 NE", "éclairer f1 sud-ouest")

        assert position.game.desk("S1").spell(receipt.sheet[0]) == "ÉCLAIRER F1 SO"
        assert "mer" in receipt.problems[0].cause


def test_a_march_into_the_unexplored_is_told_that_it_would_attack_whatever_resists():
    [note] = camp().receipt("MOVE F1 N").problems

    assert (note.severity, note.fix) == ("note", "To attack only a weak garrison, add UNDER 650.")
