"""People playing each other through the service."""

import re

import pytest

from campaign.archive.verify import verify_campaign
from rules.kernel.scenarios import parse_scenario
from tests.mail.post import BLUE, RED, answer, only, sheet, words, work
from tests.visiting import start_loaded

pytestmark = pytest.mark.django_db

SCENARIO = 'ruleset = "skirmish"\norder = "seats"\nbudget = 100\nrounds = 1\ntables = ["size 80 60"]'


def test_two_players_buy_their_forces_and_fight_a_battle():
    campaign = start_loaded(parse_scenario(SCENARIO), early_close=True)
    first = work()
    sample = re.findall(r"BUY \w+ \d+,\d+", words(only(first, BLUE)).partition("a force to copy")[2])[:3]

    answer(only(first, BLUE), "\n".join([*sample, "ready"]))
    mails = answer(only(first, RED), "acheter mitrailleuse en (40, 20)\nbuy leader 5,5\nready") + work()
    [receipt] = answer(only(mails, RED, "report"), "move u1 to 40,27\nfire u1 at any")
    assert sheet(campaign) == ["MOVE U1 40,27", "FIRE U1 ANY"]
    assert "needing 1+: expect 1.0 killed" in words(receipt)
    assert "To change a unit's orders, reply with all its lines." in words(receipt)

    report = only(answer(receipt, "ready") + work(), BLUE, "report")
    assert re.search(r"X\d HMG fired at U\d \w+ \(heavy MG\)\. Needed 1\+, rolled \d†", words(report))
    assert [part.get_content_type() for part in report.walk()].count("image/png") == 1

    last = only(answer(report, "ready") + work(), RED, "report")
    assert "Final report" in last["Subject"]
    assert verify_campaign(campaign.id).faults == []
