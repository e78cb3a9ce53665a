from datetime import timedelta

from campaign.mail.inbound import answers, inbox
from campaign.mail.inbound.door import receive
from campaign.mail.models import IncomingMail
from tests.mail.post import BLUE, RED, REFEREE, answer, only, reply, sheet, words, work
from tests.playing import TURN

SECOND = timedelta(seconds=1)


def test_mail_is_applied_in_the_order_it_came_whatever_its_date_says(campaign, report, clock):
    receive(reply(report, "BID 1", Date="Fri, 01 Jan 2100 00:00:00 +0000").as_bytes())
    clock.run(SECOND)
    receive(reply(report, "BID 2", Date="Sat, 01 Jan 2000 00:00:00 +0000").as_bytes())
    assert (inbox.campaigns_with_mail(), inbox.unread_before(campaign.id, clock.now)) == ([campaign.id], "waiting")

    work()

    assert (sheet(campaign), inbox.unread_before(campaign.id, clock.now)) == (["BID 2"], "none")


def test_a_mail_from_before_the_deadline_counts_when_read_after_it(report, clock):
    clock.run(TURN - SECOND)
    receive(reply(report, "BID 5").as_bytes())
    clock.run(10 * SECOND)
    assert "You have 15 coins." in words(only(work(), RED, "report"))


def test_a_mail_between_the_deadline_and_the_resolution_is_offered_for_the_next_turn(campaign, first_mails, clock):
    answer(only(first_mails, BLUE), "BID 1")
    clock.run(TURN + SECOND)

    mails = answer(only(first_mails, RED), "BID 5")
    assert "You have 20 coins." in words(only(mails, RED, "report"))
    assert sheet(campaign) == []

    answer(only(mails, RED, "notice"), "CONFIRM")
    assert sheet(campaign) == ["BID 5"]


def test_a_mail_that_raises_is_set_aside_blocks_no_other_and_holds_the_turn(campaign, report, clock, monkeypatch):
    def receipt_report(receipt, *others, real=answers.receipt_report):
        return 1 / 0 if "BID 1" in receipt.sheet else real(receipt, *others)

    monkeypatch.setattr(answers, "receipt_report", receipt_report)
    receive(reply(report, "BID 1").as_bytes())

    mails = answer(report, "SPY Blue")

    assert sheet(campaign) == ["SPY S2"]
    assert [mail.status for mail in IncomingMail.objects.order_by("id")] == ["set aside", "read"]
    assert "A mail for Red" in words(only(mails, REFEREE))
    assert "send your orders again" in words(only(mails, RED, "notice"))
    clock.run(TURN + SECOND)
    assert "could not be read" in words(only(work(), REFEREE))


def test_a_mail_whose_apology_raises_too_blocks_no_other(campaign, report, monkeypatch):
    def receipt_report(receipt, *others, real=answers.receipt_report):
        return 1 / 0 if "BID 1" in receipt.sheet else real(receipt, *others)

    monkeypatch.setattr(answers, "receipt_report", receipt_report)
    monkeypatch.setattr(answers, "set_aside_report", lambda *_arguments: 1 / 0)
    receive(reply(report, "BID 1").as_bytes())

    answer(report, "SPY Blue")

    assert sheet(campaign) == ["SPY S2"]
    assert [mail.status for mail in IncomingMail.objects.order_by("id")] == ["set aside", "read"]
