"""Where sides take turns, those who wait are not mailed a report with no news in it."""

from dataclasses import replace

import pytest

from campaign.mail.models import OutgoingMail
from tests.mail.post import BLUE, RED, answer, only, words, work
from tests.playing import resolve, send, start
from tests.toy import Toy

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("toy")]

GREEN = "green@example.org"


@pytest.fixture
def campaign(monkeypatch):
    report = Toy.report
    monkeypatch.setattr(Toy, "report", lambda *arguments: replace(report(*arguments), is_routine=True))
    return start("Red", "Blue", "Green", one_at_a_time=True, rounds=2, early_close=True)


def reported_to(mails):
    return {mail["To"] for mail in mails if mail["X-Vedette-Kind"] == "report"}


def test_only_the_side_to_move_is_mailed_between_the_first_report_and_the_last(campaign):
    assert reported_to(work()) == {RED, BLUE, GREEN}

    resolve(campaign, force=True)
    assert reported_to(work()) == {BLUE}
    assert OutgoingMail.objects.filter(status="spared").count() == 2

    resolve(campaign, force=True)
    assert reported_to(work()) == {RED, BLUE, GREEN}


def test_a_spared_report_still_comes_when_asked_for(campaign):
    first = only(work(), GREEN)
    resolve(campaign, force=True)
    work()

    assert "Turn 2" in only(answer(first, "REPORT"), GREEN, "report")["Subject"]


def test_an_unsigned_letter_is_news(campaign):
    work()
    send(campaign, "Red", "SAY ANONYMOUSLY: Beware of Blue")
    resolve(campaign, force=True)

    assert "Beware of Blue" in words(only(work(), GREEN, "report"))


def test_the_side_to_move_is_told_how_to_end_its_turn(campaign):
    mails = work()
    assert "send READY on a line of its own: your turn is then played at once" in words(only(mails, RED))
    assert "READY" not in words(only(mails, BLUE))

    assert "send READY" in words(only(answer(only(mails, RED), "BID 2"), RED))
    assert reported_to(answer(only(mails, RED), "READY")) == {BLUE}
