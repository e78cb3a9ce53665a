import pytest

from rules.kernel.languages import speaking
from tests.tactics.positions import BLUE, lines, position


def said(receipt):
    return [(problem.severity, problem.cause) for problem in receipt.problems]


def test_a_receipt_gives_each_route_and_the_damage_from_where_the_move_ends():
    game = position("..C= =", "TANK A1", "TANK D1 3")

    # 10 dice at 6 + 1 leave 3 HP on average, which fire back at 6 - 1.
    assert said(game.receipt("FIRE U1 X1; MOVE U1 C1")) == [
        ("note", "Route: A1 B1 C1."),
        (
            "note",
            "U1 fires at X1 (Tank) on D1. Expected damage: 7.0 HP, and 1.5 back. "
            "This assumes that X1 is at full strength.",
        ),
    ]


def test_without_fog_the_damage_is_against_the_true_hp():
    game = position("", "ARTILLERY A1 1", "TANK C1 1", fog=False)

    assert said(game.receipt("FIRE U1 ANY")) == [
        ("note", "U1 fires at X1 (Tank) on C1. Expected damage: 0.7 HP, and none back.")
    ]
    with speaking("fr"):
        assert "0,7 PV" in game.receipt("TIRER U1 TOUT").problems[0].cause


def test_a_second_shot_at_a_known_target_says_that_it_leaves_out_the_first():
    receipt = position("", "TANK A1, TANK B2", "APC B1", fog=False).receipt("FIRE U1 X1; FIRE U2 X1")

    assert ["earlier shots" in problem.cause for problem in receipt.problems] == [False, True]


def test_a_receipt_follows_the_sheets_earlier_moves_and_changes_nothing():
    game = position("W", "TANK B1, TANK B2", owners=["A1"])
    before = game.snapshot()

    assert said(game.receipt("BUY RECON A1; MOVE U1 D2; MOVE U2 D2")) == [
        ("note", "Recon costs 4, which leaves 2."),
        ("note", "Route: B1 C1 D1 D2."),
        ("warning", "Route: B2 C2. U2 stops short, as U1 stands on D2."),
    ]
    assert game.snapshot() == before


@pytest.mark.rule("tactics.turn.failures")
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("MOVE U1 C1", "U1 cannot enter C1 (mountain)."),
        ("MOVE U9 B2", "You have no unit U9."),
        ("MOVE U1 K1", "The map has no cell K1."),
        ("FIRE U1 X7", "You have no contact X7 in sight."),
        ("FIRE U2 ANY", "U2 has no weapon."),
        ("CAPTURE U1", "Only infantry and bazookas capture."),
        ("BUY TANK A1", "Tank costs 7, and you have 6 left."),
        ("BUY RECON B1", "You have no workshop on B1, which this unit needs."),
        ("BUY SUB A1", "You have no port, which this unit needs."),
        ("LOAD U2 U1", "U1 cannot carry U2."),
        ("POWER", "This game has no generals."),
        ("GENERAL BLITZ", "GENERAL cannot be ordered this turn."),
    ],
)
def test_a_line_that_cannot_work_is_refused_with_its_cause(line, cause):
    receipt = position("W.m", "TANK A2, APC A3", owners=["A1"]).receipt(line)

    assert (receipt.lines, said(receipt)) == ([], [("error", cause)])


def test_a_shot_that_another_line_could_mend_stays_on_the_sheet():
    game = position("", "TANK A1", "TANK D1")
    first = game.receipt("FIRE U1 X1")

    assert said(first) == [("warning", "X1 is at range 3 from A1, and U1 fires at range 1.")]
    assert [severity for severity, _cause in said(game.receipt("MOVE U1 C1", first.lines))] == ["note", "note"]


def test_a_receipt_warns_when_the_spotter_walks_away():
    game = position("", "ARTILLERY A1, TANK D2", "TANK D1")

    assert said(game.receipt("MOVE U2 D6; FIRE U1 X1"))[-1] == ("warning", "X1 is no longer in sight.")


@pytest.mark.parametrize(("order", "words"), [("MOVE U1 A2", "gives up"), ("FIRE U1 ANY", "does not go on")])
def test_a_receipt_warns_of_a_capture_that_an_order_interrupts(order, words):
    game = position("C", "INFANTRY A1")
    game.round("CAPTURE U1")

    assert words in game.receipt(order).problems[-1].cause
    assert said(game.receipt("CAPTURE U1")) == [("note", "U1 captures A1 (city).")]


def test_orders_out_of_turn_are_refused():
    receipt = position("", "TANK A1", "TANK J9").receipt("MOVE U1 J8", seat=BLUE)

    assert (receipt.lines, said(receipt)) == ([], [("error", "It is not your turn.")])


def test_the_set_up_of_a_war_says_what_becomes_of_the_budget():
    game = position("", mode="war", zones=["A1 A2", "J9"])

    assert "10 infantry" in game.receipt("").problems[-1].cause
    assert said(game.receipt("BUY TANK A1; BUY HEAVY A2"))[-1][1] == "What is left of your budget, 77, will be lost."
    assert said(game.receipt("GENERAL BLITZ"))[0] == ("error", "This game has no generals.")


SHEET = lines("BUY RECON A1; MOVE U1 B3; FIRE U1 ANY; MOVE U2 D2; MOVE U3 E5")


@pytest.mark.parametrize(
    ("correction", "place"),
    [("BUY INFANTRY A1", 0), ("MOVE U1 B4", 1), ("LOAD U1 U2", 1), ("FIRE U1 C3", 2), ("CAPTURE U1", 2)],
)
def test_one_line_corrects_its_own_slot_in_place(correction, place):
    game = position("W", "INFANTRY B2, APC C2, TANK E2", owners=["A1"])

    assert game.receipt(correction, SHEET).lines == [*SHEET[:place], correction, *SHEET[place + 1 :]]


def test_a_move_sent_as_a_correction_comes_before_what_its_unit_does_at_the_end_of_it():
    game = position(".C ~~", "INFANTRY A1, SUB A2, APC D5, INFANTRY D6")
    sheet = game.receipt("CAPTURE U1; DIVE U2; UNLOAD U4 H5").lines
    sheet = game.receipt("MOVE U1 B1; MOVE U2 B2; LOAD U4 U3; MOVE U3 G5", sheet).lines

    assert game.turn(";".join(sheet)) == ["moved", "capturing", "moved", "dived", "loaded", "moved", "unloaded"]


def test_the_advice_for_boarding_a_transport_that_moves_first_works():
    game = position("", "INFANTRY A1, APC B1")
    late = game.receipt("LOAD U1 U2", ["MOVE U2 E1"])

    assert "CANCEL MOVE U2" in late.problems[-1].fix
    assert game.receipt("CANCEL MOVE U2; MOVE U2 E1", late.lines).lines == ["LOAD U1 U2", "MOVE U2 E1"]
