"""Orders as people type them, and what a receipt foresees."""

import pytest

from rules.kernel.languages import speaking
from rules.skirmish.names import UNIT_NAMES
from rules.skirmish.words import PARSER
from tests.skirmish.positions import RED, box, opened, position


def said(receipt):
    return [(problem.severity, problem.cause) for problem in receipt.problems]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("move u1 to (50, 45) then 60 45.", "MOVE U1 50,45 60,45"),
        ("- Bouger U1 vers 50,45", "MOVE U1 50,45"),
        ("tirer U1 sur x1 sinon tout avec le canon", "FIRE U1 X1 ANY CANNON"),
        ("fire tank at X2 with the machine gun", "FIRE U1 X2 MG"),
        ("Tirer U1 X1 mitrailleuse", "FIRE U1 X1 MG"),
        ("avancer U1 en 50,45", "MOVE U1 50,45"),
        ("shoot with the tank at the gun", "FIRE U1 X1"),
        ("fire at X2 with U1", "FIRE U1 X2"),
        ("assaut U2 tout", "MELEE U2 ANY"),
        ("embarquer U2 à bord de U3", "LOAD U2 U3"),
    ],
)
def test_a_turns_orders_are_read_in_either_language(typed, line):
    game = position("TANK 50,40; RIFLES 70,40; TRUCK 70,36", "GUN 40,65; HMG 50,65")

    with speaking("fr" if "canon" in typed else "en"):
        assert game.receipt(typed).lines == [line]


def test_purchases_are_read_in_either_language():
    receipt = opened().receipt("acheter soldats en 40,10 avec couteau de lancer et skis; buy a truck at 60 10, armed")

    assert receipt.lines == ["BUY SMG 40,10 THROWING SKIS", "BUY TRUCK 60,10 ARMED"]


@pytest.mark.rule("skirmish.turn.sequence")
def test_a_receipt_says_where_each_move_ends_and_what_each_attack_may_do():
    game = position("RIFLES 50,20; HMG 80,20; SMG 20,55", "MG 50,60; RIFLES 20,60")
    receipt = game.receipt("FIRE U1 X2; MOVE U1 50,40; FIRE U1 X2; FIRE U1 X2; MOVE U2 80,50; MELEE U3 X1")

    assert said(receipt) == [
        ("warning", "X2 is 40 cm away, and U1 reaches 30 cm."),
        ("note", "U1 moves 20 cm to 50,40, for 2 AP. AP left: 1."),
        # Five rolls at 3+ against three figures: 3 - (3 + 2 x 10 + 40) / 243.
        ("note", "U1 fires at X2. AP left: 0. 5 shots at X2, needing 3+: expect 2.7 killed."),
        ("warning", "U1 will have AP for this only if an earlier line is cut short or skipped."),
        ("warning", "U2 runs out of AP at 80,34, 16 cm short."),
        ("note", "U3 assaults X1. AP left: 2. 5 figures reach X1: expect 0.0 killed and 5.0 lost."),
    ]
    assert len(receipt.lines) == 6


@pytest.mark.rule("skirmish.turn.sequence")
def test_a_receipt_knows_nothing_of_an_ambush():
    field = box("field cover", 40, 60, 60, 80)
    ambushed, clear = (position("SMG 50,30", blue, field) for blue in ("MG 50,65", "MG 149,119 figures=1"))

    assert said(ambushed.receipt("MOVE U1 50,65")) == said(clear.receipt("MOVE U1 50,65"))
    assert (ambushed.turn("MOVE U1 50,65"), clear.turn("MOVE U1 50,65")) == (["surprised"], ["moved"])


def test_a_point_off_the_table_or_in_barred_ground_refuses_its_line():
    game = position("TANK 50,40", "MG 50,110", box("wood novehicles", 60, 40, 70, 50))
    receipt = game.receipt("MOVE U1 50,121; MOVE U1 65,45", ["MOVE U1 50,50"])

    assert receipt.lines == ["MOVE U1 50,50"]
    assert [cause for severity, cause in said(receipt) if severity == "error"] == [
        "50,121 is off the table, which ends at 150,120.",
        "65,45 is in an area that TANK cannot enter.",
    ]


def test_a_messages_lines_for_a_unit_replace_all_its_earlier_ones_and_keep_their_order():
    game = position("TRUCK 50,20; RIFLES 50,16; HMG 80,20", "MG 50,110")
    sheet = ["MOVE U1 50,30", "MOVE U3 80,25", "FIRE U3 ANY", "FIRE U1 ANY"]

    assert game.receipt("LOAD U2 U1; MOVE U1 50,60; UNLOAD U2", sheet).lines == [
        *("MOVE U3 80,25", "FIRE U3 ANY", "LOAD U2 U1", "MOVE U1 50,60", "UNLOAD U2")
    ]


def test_a_set_ups_receipt_keeps_the_budget():
    game = opened(budget=100)
    receipt = game.receipt("BUY RIFLES 40,10; BUY SPG 60,10; BUY SMG 60,30")

    assert receipt.lines == ["BUY RIFLES 40,10"]
    assert [problem.fix for problem in receipt.problems if "zone." in problem.cause and problem.line] == ["Try 60,19."]
    assert any("you have 50 left" in cause for _severity, cause in said(receipt))
    assert said(receipt)[-1] == ("note", "Points left unspent, which will be lost: 50.")
    assert "2 companies of rifles" in said(game.receipt(""))[-1][1]


def test_a_side_that_is_waiting_can_give_no_order():
    game = position("TANK 50,40", "MG 50,110")
    game.turn()

    assert said(game.receipt("MOVE U1 50,50", seat=RED)) == [("error", "It is not your turn.")]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_unit_is_bought_by_the_name_that_reports_give_it(language):
    with speaking(language):
        read = {type: PARSER.read(f"BUY {name()} 40,10") for type, name in UNIT_NAMES.items()}

    assert {type: order["type"] for type, [order] in read.items()} == {type: type for type in UNIT_NAMES}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("buy truck armed 70,10", "BUY TRUCK 70,10 ARMED"), ("fire X2 U1", "FIRE U1 X2")],
)
def test_a_word_in_the_wrong_place_is_refused_with_the_line_that_was_meant(typed, meant):
    assert PARSER.read(typed).meant == meant


def test_correcting_one_line_of_a_unit_warns_of_the_others_that_go_with_it():
    game = position("RIFLES 50,20; HMG 80,20", "MG 50,60")
    sheet = ["MOVE U1 50,40", "FIRE U1 ANY", "MOVE U2 80,25"]

    def lost(message):
        return [each.line for each in game.receipt(message, sheet).problems if "off your sheet" in each.cause]

    assert lost("FIRE U1 X1") == ["MOVE U1 50,40"]
    assert lost("MOVE U1 50,41; FIRE U1 X1; MOVE U2 80,26") == []
