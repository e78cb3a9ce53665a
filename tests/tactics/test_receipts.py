import pytest

from rules.kernel.languages import speaking
from tests.tactics.positions import BLUE, hits, lines, position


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


def test_a_second_shot_allows_for_the_first():
    game = position("", "TANK A1 1, TANK B2 1", "TANK B1 1", fog=False)

    # One die at 6 each way. The first shot kills 6 times in 10; the second is answered 4 times in 10.
    assert game.receipt("FIRE U1 X1; FIRE U2 X1").problems[1].cause == (
        "U2 fires at X1 (Tank) on B1. Expected damage: 0.6 HP, and 0.2 back. "
        "That is if X1 survives your earlier shots, which destroy it 60 times in 100."
    )


def test_shelling_first_spares_the_tank_that_follows():
    game = position("", "ARTILLERY D1 1, TANK B2 2", "TANK B1 2", fog=False)

    # 3 times in 10 the target keeps 2 HP, and 2 dice take 1.2; else 3 dice take its last HP 94 times in 100.
    assert game.receipt("FIRE U1 X1; FIRE U2 X1").problems[1].cause == (
        "U2 fires at X1 (Tank) on B1. Expected damage: 1.0 HP, and 0.2 back. This allows for your earlier shots at X1."
    )


def test_a_shot_at_what_an_earlier_one_destroyed_says_so():
    game = position("", "TANK A1, TANK B2", "APC B1, APC J9")

    assert game.turn("FIRE U1 X1; FIRE U2 X1", hits(10, of=10)) == ["fired", "contact_destroyed"]


def test_one_line_buys_on_several_cells_while_funds_last():
    receipt = position("WWW", owners=["A1 B1 C1"]).receipt("buy recon a1, b1 and c1")

    assert receipt.lines == ["BUY RECON A1", "BUY RECON B1"]
    assert said(receipt)[0] == ("error", "Recon costs 4, and your other purchases leave 0.")
    assert "CANCEL followed by its line" in receipt.problems[0].fix


def test_the_advice_for_dropping_a_purchase_works():
    game = position("WW", owners=["A1 B1"])

    assert game.receipt("CANCEL BUY RECON A1; BUY TANK B1", ["BUY RECON A1"]).lines == ["BUY TANK B1"]


@pytest.mark.rule("tactics.turn.sequence", "tactics.transport.unload")
def test_lines_that_wait_for_the_same_move_keep_their_order():
    game = position("b~~b", "LANDER A1, INFANTRY A2, INFANTRY B2")
    game.round("LOAD U2 U1; LOAD U3 U1")

    assert game.turn("UNLOAD U2 E1; UNLOAD U3 E1 D2; MOVE U1 D1") == ["moved", "unloaded", "unloaded"]
    assert (game.unit("U2").cell, game.unit("U3").cell) == ("E1", "D2")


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
