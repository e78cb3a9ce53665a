"""People playing each other through the service."""

import pytest

from campaign.archive.verify import verify_campaign
from campaign.turns.selectors import game_now
from rules.kernel.scenarios import parse_scenario
from tests.mail.post import BLUE, RED, answer, only, words, work
from tests.operations.valley import PEAK, VALLEY
from tests.visiting import start_loaded

pytestmark = pytest.mark.django_db


def test_a_half_turn_by_mail():
    campaign = start_loaded(parse_scenario(VALLEY), "Red", "Blue", early_close=True)
    first = only(work(), RED)
    assert "MOVE Bank ..." in words(first)
    assert "MOVE U4" not in words(first), "aircraft strike"

    [receipt] = answer(first, "move u1 to peak\nAttaquer Bank old ford\nstrike u4 Old Ford\nchoose e1 2") + work()
    assert "U1: out of supply at Peak" in words(receipt)
    assert "U2, U3: Bank → Old Ford, to attack there." in words(receipt)

    report = only(answer(receipt, "ready") + work(), BLUE)
    assert "Your move" in report["Subject"]
    assert "Battle of Old Ford" in words(report)
    assert words(report).count("North took Old Ford") == 1, "no gazette repeats the story"
    assert "image/png" in [part.get_content_type() for part in report.walk()]
    assert game_now(campaign).state.sides["S1"].units["U1"].region == PEAK
    assert verify_campaign(campaign.id).faults == []
