import pytest

from rules.kernel.verbs import Order
from rules.tactics import TACTICS
from tests.tactics.positions import BLUE, RED, position

GAME = position("WA m", "BAZOOKA C1, APC J9, ARTILLERY E2", "TANK D2, FIGHTER C2, TANK G2", owners=["A1 B1"], fog=False)


def offered(line, given, kind, viewer=RED):
    (order,) = GAME.orders([line])
    return TACTICS.targets(GAME.view(viewer), Order(order.declaration, order.parts[:given]), kind)


@pytest.mark.parametrize(
    ("line", "given", "kind", "expected"),
    [
        ("MOVE U1 A1", 1, "cell", {"A1", "B1", "B2", "D1", "E1"}),
        ("BUY COPTER A1", 1, "cell", {"B1"}),
        ("FIRE U1 ANY", 0, "unit", {"U1", "U3"}),
        ("FIRE U1 ANY", 1, "contact", {"X2"}),
        ("FIRE U3 ANY", 1, "contact", {"X3"}),
        ("LOAD U1 U2", 0, "unit", {"U1"}),
        ("LOAD U1 U2", 1, "unit", {"U2"}),
        ("DIVE U1", 0, "unit", set()),
    ],
)
def test_an_unfinished_order_is_offered_what_could_work(line, given, kind, expected):
    assert set(offered(line, given, kind)) == expected


def test_nothing_is_singled_out_for_a_side_that_is_not_to_play():
    assert offered("MOVE U1 A1", 1, "cell", BLUE) is None
