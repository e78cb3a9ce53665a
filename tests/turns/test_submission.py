from datetime import timedelta

import pytest

from campaign.journal.models import Entry
from campaign.roster.models import Campaign, Person
from campaign.turns.events import ActSubmitted, CampaignFinished, MessageSent, SheetSubmitted
from campaign.turns.refusals import CampaignOver, TooLong, TurnClosed
from campaign.turns.selectors import current_opening, events_leading_to, game_at, game_now
from campaign.turns.starting import BadName
from rules.kernel.seats import SeatError
from tests.playing import TURN, journalled, resolve, send, start
from tests.toy import Scored

SECOND = timedelta(seconds=1)


def test_a_message_amends_the_sheet_and_the_receipt_shows_how(campaign, clock):
    send(campaign, "Red", "BID 3\nSPY Blue\nSPY Green Isles")

    receipt = send(campaign, "Red", "Good evening,\nbid 5\nCANCEL SPY Blue\nBID 500\nSYP Blue")

    assert receipt.sheet == ("BID 5", 'SPY "Green Isles"')
    assert (receipt.accepted, receipt.replaced, receipt.cancelled) == (("BID 5",), ("BID 3",), ("SPY Blue",))
    assert {problem.line for problem in receipt.problems} == {"BID 500", "SYP Blue"}
    assert (receipt.ignored, receipt.deadline) == (("Good evening,",), clock.now + TURN)


def test_the_same_text_twice_changes_nothing(campaign):
    first = send(campaign, "Red", "BID 3\nREADY")
    second = send(campaign, "Red", "BID 3\nREADY")

    assert (second.sheet, second.revision) == (first.sheet, first.revision)
    assert len(journalled(campaign, SheetSubmitted)) == 1


def test_the_receipt_is_in_the_holders_language_and_the_journal_is_canonical(clock):
    campaign = start(language="fr")

    assert send(campaign, "Red", "espionner blue").sheet == ("ESPIONNER Blue",)
    assert journalled(campaign, SheetSubmitted)[0].lines == ("SPY S2",)


def test_the_journal_holds_no_address_and_no_prose(campaign):
    send(campaign, "Red", "Call me at red@example.org\nBID 1")

    assert not Entry.objects.filter(text__contains="example.org").exists()


def test_ready_stands_until_it_is_taken_back(campaign):
    assert not send(campaign, "Red", "Ready when you are").is_ready
    assert send(campaign, "Red", "prête").is_ready
    assert send(campaign, "Red", "BID 1").is_ready
    assert not send(campaign, "Red", "READY NO").is_ready


def test_requests_are_handed_to_the_caller(campaign):
    resolve(campaign, force=True)

    receipt = send(campaign, "Red", "état\nCONFIRM\nREPORT\nREPORT 1\nrapport du tour 1\nREPORT 3\nAIDE miser")

    assert (receipt.asks_status, receipt.confirms, receipt.reports) == (True, True, (2, 1))
    assert [problem.cause for problem in receipt.problems] == ["There is no report for turn 3."]
    assert [(entry.usage, entry.examples) for entry in receipt.help] == [(("BID number",), ("BID 3",))]


def test_help_alone_explains_every_verb(campaign):
    entries = send(campaign, "Red", "HELP").help

    assert " ".join(entry.verb for entry in entries) == (
        "BID SPY YIELD BEG CANCEL CLEAR SAY READY STATUS HELP REPORT CONFIRM EXTEND RESIGN SET SETTINGS ADDRESS"
    )
    assert all(entry.usage and entry.text for entry in entries)


def test_orders_count_by_when_they_arrived_not_by_when_they_are_read(campaign, clock):
    deadline = current_opening(campaign).deadline
    clock.run(TURN + timedelta(hours=1))

    assert send(campaign, "Red", "BID 3", at=deadline - SECOND).sheet == ("BID 3",)
    with pytest.raises(TurnClosed):
        send(campaign, "Blue", "BID 3", at=deadline + SECOND)


def test_orders_for_a_resolved_turn_are_never_applied_to_the_next(campaign):
    first = current_opening(campaign)
    resolve(campaign, force=True)

    with pytest.raises(TurnClosed, match="Turn 1"):
        send(campaign, "Red", "BID 3", opening=first)
    assert journalled(campaign, SheetSubmitted) == []


def test_nothing_is_read_of_a_mail_with_too_many_lines(campaign):
    with pytest.raises(TooLong, match="5000"):
        send(campaign, "Red", "SAY TO Blue: hello\n" + "BID 1\n" * 5000)

    assert journalled(campaign, SheetSubmitted | MessageSent) == []


def test_an_act_is_carried_out_at_once_and_told_in_the_next_report(campaign):
    receipt = send(campaign, "Red", "BEG")

    assert (receipt.acts, receipt.sheet) == (("BEG",), ())
    assert [act.line for act in journalled(campaign, ActSubmitted)] == ["BEG"]
    assert (game_now(campaign).view("S1").purse, game_at(current_opening(campaign)).view("S1").purse) == (21, 20)
    resolve(campaign, force=True)
    assert events_leading_to(current_opening(campaign))[0] == Scored(audience=("S1",), seat="S1", spent=-1, points=0)


def test_an_act_can_end_the_campaign_which_then_takes_no_orders(campaign):
    send(campaign, "Red", "YIELD")

    assert len(journalled(campaign, CampaignFinished)) == 1
    with pytest.raises(CampaignOver):
        send(campaign, "Blue", "BID 1")


def test_a_campaign_that_cannot_start_leaves_nothing_behind(campaign):
    people = Person.objects.count()

    with pytest.raises(BadName, match="already"):
        start("Ann", "Bob")
    with pytest.raises(SeatError, match="2 to 6"):
        start("Ann", slug="other")

    assert (Campaign.objects.count(), Person.objects.count()) == (1, people)
