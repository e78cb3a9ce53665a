"""Mail speaks of things as a player does, and of each once."""

import pytest

from campaign.referee.fixing import override
from campaign.reports.small_print import small_print
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign
from rules.kernel.report import Item
from tests.mail.post import BLUE, RED, answer, only, sheet, words, work
from tests.refereeing import warrant
from tests.visiting import start_shipped


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("La Guerre d’été", "La Guerre d’été"),
        ("Spring [2031]", "Spring (2031)"),
        ("The long and bitter war of the three crowns", "The long and bitter war of th..."),
    ],
)
def test_a_mail_names_its_campaign_by_its_title(campaign, title, name):
    Campaign.objects.update(title=title)
    report = only(work(), RED, "report")

    assert report["Subject"].startswith(f"[{name}] Turn 1")
    assert words(report).startswith(f"VEDETTE · {name} · Red")
    answer(report, "BID 3")
    assert sheet(campaign) == ["BID 3"]


def test_a_rule_is_cited_by_its_heading_in_the_readers_language():
    item = Item("Hungry.", rule="empires.subsistence.shortage")

    assert small_print(item) == "Rule: Shortage"
    with speaking("fr"):
        assert small_print(item).endswith("La pénurie")


def test_word_of_an_override_tells_of_each_thing_once_and_of_what_comes_into_sight(db):
    campaign = start_shipped("warmachine", "Red", "Blue")
    work()

    override(warrant(campaign), lines=["MOVE Red A3 0407"])

    mails = work()
    ours, theirs = words(only(mails, RED)), words(only(mails, BLUE))
    assert (ours.count("A3 Corwin"), "A3 Corwin was moved from 0303 to 0407." in ours) == (1, True)
    assert "Blue: about" in ours
    assert "Red: about 400 heads Now at 0407." in theirs
