import pytest

from rules.warmachine.merging import merge, share_losses
from tests.warmachine.armies import army

pytestmark = pytest.mark.rule("warmachine.resolver.merge")


def test_forces_merge_under_the_policies_of_the_largest():
    riders = army(size=100, bfr=91, mounted=100, missile=10, speed=120, fatigue="S", tactic="overrun")
    foot = army(size=300, bfr=50, missile=60, speed=60, fatigue="M", tactic="hold", mercy=True)

    assert merge({1: riders, 2: foot}) == army(
        size=400, bfr=61, mounted=100, missile=70, speed=60, fatigue="S", tactic="hold", mercy=True
    )


def test_among_equals_the_lowest_id_sets_the_policies():
    assert merge({10: army(tactic="hold"), 2: army(tactic="trap")}).tactic == "trap"


def test_odd_losses_fall_on_the_largest_remainder_then_the_lowest_id():
    assert share_losses(7, {1: 500, 2: 300, 3: 200}) == {1: 4, 2: 2, 3: 1}
    assert share_losses(9, {1: 500, 2: 300, 3: 200}) == {1: 4, 2: 3, 3: 2}
    assert share_losses(4, {3: 100, 1: 100, 2: 100}) == {1: 2, 2: 1, 3: 1}
