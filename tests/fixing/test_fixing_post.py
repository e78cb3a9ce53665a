"""Stories, and orders entered for a player."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.archive.verify import verify_campaign
from campaign.referee.acts import Impossible, MustLook
from campaign.referee.proxy import SheetMoved, enter_orders
from campaign.referee.stories import referee_post, tell_story
from campaign.roster.models import Campaign
from campaign.turns.events import SheetSubmitted
from campaign.turns.models import Opening
from campaign.turns.post.models import Cabinet
from campaign.turns.threads import count_unread, messages_of
from tests.mail.post import BLUE, RED, sheet, words, work
from tests.playing import TURN, journalled, send
from tests.refereeing import warrant
from tests.visiting import client_of, person


def test_the_player_gets_the_receipt_with_the_reason(campaign):
    send(campaign, "Red", "BID 2")
    enter_orders(warrant(campaign, "By phone."), seat="S1", lines=["miser 7", "SPY Blue"], revision=1)

    [receipt] = work()
    assert (receipt["To"], receipt["X-Vedette-Kind"]) == (RED, "receipt")
    assert all(text in words(receipt) for text in ("By phone.", "BID 7 SPY Blue", "BID 2"))
    assert journalled(campaign, SheetSubmitted)[-1].author == campaign.referee_id
    assert (sheet(campaign), verify_campaign(campaign.id).faults) == (["BID 7", "SPY S2"], [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("BID 21", "cannot afford"),
        ("SAY TO Blue: I yield", "Only the player"),
        ("YIELD", "Only the player"),
        ("RESIGN", "Only the player"),
        ("EXTEND 1d", "Only the player"),
        ("Thanks a lot", "not an order"),
    ],
)
def test_one_line_that_will_not_do_saves_nothing(campaign, line, cause):
    with pytest.raises(Impossible, match=cause):
        enter_orders(warrant(campaign), seat="S1", lines=["SPY Blue", line], revision=0)
    assert (sheet(campaign), work()) == ([], [])


def test_a_sheet_that_has_changed_is_not_overwritten(campaign):
    send(campaign, "Red", "BID 2")
    with pytest.raises(SheetMoved):
        enter_orders(warrant(campaign), seat="S1", lines=["BID 7"], revision=0)
    assert sheet(campaign) == ["BID 2"]


def test_orders_are_entered_on_a_locked_turn_under_review_but_not_blind(campaign, fixable):
    fixable.run(TURN + timedelta(hours=1))
    Opening.objects.update(review_ends_at=timezone.now() + TURN, locked=["S1"])
    enter_orders(warrant(campaign), seat="S1", lines=["BID 7"], revision=0)
    assert sheet(campaign) == ["BID 7"]

    Campaign.objects.update(blind=Campaign.Blind.ALL)
    with pytest.raises(MustLook):
        enter_orders(warrant(campaign), seat="S1", lines=["BID 8"], revision=0)


def test_a_story_reaches_its_readers_alone_and_stays_in_their_thread(campaign):
    tell_story(warrant(campaign, ""), to=["S1", "S2"], title="A comet", text="It <b>burns</b>.\0")

    mails = work()
    assert [(mail["To"], mail["Subject"]) for mail in mails] == [(RED, "[trial] A comet"), (BLUE, "[trial] A comet")]
    assert "Blue" not in words(mails[0])
    Cabinet.objects.all().delete()
    red, _blue, green = campaign.seats.all()
    [kept] = messages_of(red).messages
    assert (kept.sender, kept.to, kept.text) == ("referee", ("S1",), "A comet\n\nIt <b>burns</b>.")
    assert (count_unread(red), messages_of(green).messages) == (1, ())
    assert "It &lt;b&gt;burns" in client_of("Red").get("/c/trial/S1/diplomacy/").text


def test_a_blind_referee_reads_the_referees_post_but_not_anothers_private_stories(campaign):
    campaign.co_referees.add(person("Green"))
    send(campaign, "Red", 'SAY TO REFEREE: A question.\nSAY TO Blue: "to_referee":true')
    tell_story(warrant(campaign), to=["S1"], text="Your secret.")
    tell_story(warrant(campaign), to=["all"], text="Rain.")

    def read_by(name):
        return [letter.text for letter in referee_post(person(name), campaign)[0]]

    assert read_by("referee") == ["Rain.", "Your secret.", "A question."]
    assert read_by("Green") == ["Rain.", "A question."]
