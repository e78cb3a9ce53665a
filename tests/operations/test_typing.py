"""Orders as people word them."""

import pytest

from tests.operations.valley import BANK, FORD, opened

CHOICE = "CHOOSE E1 1"  # or the receipt would ask for it


def read(line):
    return opened()[0].desk("S1").amend([CHOICE], [line])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("attack Old Ford with U1", [f"MOVE U1 {FORD}"]),
        ("Attaquer Old Ford avec U1 et U2", [f"MOVE U1 {FORD}", f"MOVE U2 {FORD}"]),
        ("attack Old Ford from Bank", [f"MOVE {BANK} {FORD}"]),
        ("attaquer Old Ford depuis Bank", [f"MOVE {BANK} {FORD}"]),
        ("move from Bank to Old Ford", [f"MOVE {BANK} {FORD}"]),
        ("move U1 with U2 to Old Ford", [f"MOVE U1 {FORD}", f"MOVE U2 {FORD}"]),
        ("Bomb Old Ford with U4", [f"STRIKE U4 {FORD}"]),
    ],
)
def test_those_who_act_may_be_named_last(typed, meant):
    assert read(typed).lines == [CHOICE, *meant]


@pytest.mark.parametrize(
    ("typed", "fix"),
    [("Bank attacks Old Ford", 'Did you mean MOVE Bank "Old Ford"?'), ("Move all armour to Peak", "Use U1")],
)
def test_a_line_that_aims_at_a_region_is_not_ignored_as_small_talk(typed, fix):
    amendment = read(typed)

    assert amendment.lines == [CHOICE]
    assert [problem.fix[: len(fix)] for problem in amendment.problems] == [fix]


def test_small_talk_about_a_region_is_let_be():
    assert read("Peak looks lovely").problems == []
