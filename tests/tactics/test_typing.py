import pytest

from rules.kernel.languages import LANGUAGES, speaking
from rules.kernel.parser import Parser
from rules.tactics import TACTICS
from rules.tactics.names import UNIT_NAMES
from tests.tactics.positions import RED, position

GAME = position("", "TANK A1, INFANTRY A2, APC A3, SUB T1", "RECON B1, APC B2", size=20)


def read(typed):
    return [order.line for order in Parser(TACTICS.verbs, TACTICS.things(GAME.view(RED))).read(typed)]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("move u1 to c4", "MOVE U1 C4"),
        ("- Move U1 -> C4, then D 5.", "MOVE U1 C4 D5"),
        ("move tank to C4", "MOVE U1 C4"),
        ("Move Tank U1 via S1 to T20", "MOVE U1 S1 T20"),
        ("MOVE U1 Tank C4", "MOVE U1 C4"),
        ("bouger U1 à A4", "MOVE U1 A4"),
        ("Déplacer U2 vers la case C4", "MOVE U2 C4"),
        ("tirer U1 sur X2", "FIRE U1 X2"),
        ("fire u1 at x1, b2, any", "FIRE U1 X1 B2 ANY"),
        ("fire U1 at X1 or X2, else any", "FIRE U1 X1 X2 ANY"),
        ("TIRER U1 sur X1 ou B2 sinon tout", "FIRE U1 X1 B2 ANY"),
        ("attack U1 recon", "FIRE U1 X1"),
        ("acheter un fantassin en B2", "BUY INFANTRY B2"),
        ("buy a heavy tank at b2", "BUY HEAVY B2"),
        ("ACHETER Tank M B2", "BUY HEAVY B2"),
        ("acheter D.C.A. B2", "BUY FLAK B2"),
        ("acheter héli-tr B2", "BUY TCOPTER B2"),
        ("embarquer U2 dans U3", "LOAD U2 U3"),
        ("embarquer U2 à bord de U3", "LOAD U2 U3"),
        ("load U2 onto U3", "LOAD U2 U3"),
        ("débarquer U2 en B3", "UNLOAD U2 B3"),
        ("capturer u2", "CAPTURE U2"),
        ("plonger U4", "DIVE U4"),
        ("emerger U4", "SURFACE U4"),
        ("repair U1 on", "REPAIR U1 ON"),
        ("réparer U1 non", "REPAIR U1 OFF"),
        ("pouvoir", "POWER"),
        ("général médecin, rempart", "GENERAL MEDIC BULWARK"),
    ],
)
def test_an_order_as_people_type_it(typed, line):
    assert read(typed) == [line]


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_a_report_calls_a_unit_can_be_bought(language):
    with speaking(language):
        assert [read(f"BUY {name()} B2") for name in UNIT_NAMES.values()] == [[f"BUY {t} B2"] for t in UNIT_NAMES]


@pytest.mark.parametrize("typed", ["MOVE U1 U2", "MOVE U1 X1", "MOVE A1 C4", "FIRE U1 U2", "FIRE X1 U1", "LOAD U2 A3"])
def test_cells_units_and_contacts_are_never_taken_for_each_other(typed):
    receipt = GAME.receipt(typed)

    assert (receipt.lines, [problem.severity for problem in receipt.problems]) == ([], ["error"])


def test_or_joins_fallbacks_but_not_the_cells_of_a_route():
    assert GAME.receipt("MOVE U1 C4 or D5").lines == []


@pytest.mark.parametrize(("typed", "meant"), [("U1 to C4", "MOVE U1 C4"), ("U1 tire sur X1", "FIRE U1 X1")])
def test_a_line_without_its_verb_first_gets_the_order_that_was_meant(typed, meant):
    assert [problem.meant for problem in GAME.receipt(typed).problems] == [meant]
