import pytest

from rules.empires.overrides.verbs import OVERRIDES
from rules.kernel.parser import Parser


@pytest.mark.parametrize(
    ("typed", "meant"), [("crowns s1 +5", "CROWNS S1 ADD 5"), ("crowns s1 -5", "CROWNS S1 TAKE 5")]
)
def test_a_signed_amount_is_answered_with_the_line_to_write(typed, meant):
    assert Parser(OVERRIDES).read(typed).fix == f"Did you mean {meant}?"
