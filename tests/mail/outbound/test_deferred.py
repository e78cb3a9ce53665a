from datetime import timedelta

import pytest

from campaign.mail.inbound.door import receive
from campaign.mail.outbound import pace
from campaign.roster.models import Person
from campaign.turns.selectors import current_opening
from tests.mail.post import BLUE, RED, REFEREE, STRANGER, answer, only, reply, sheet, words, work
from tests.playing import resolve, send

MOST, SPAN = 3, timedelta(minutes=10)
SECOND = timedelta(seconds=1)


@pytest.fixture
def at_the_limit(report, monkeypatch):
    monkeypatch.setattr(pace, "LIMITS", ((MOST, SPAN),))
    assert [len(answer(report, f"BID {coins}")) for coins in range(MOST)] == [1] * MOST


def prefer(messages, email=RED):
    Person.objects.filter(addresses__key=email).update(messages=messages, takes_reminders=False)


def say(campaign, *texts, to="Red"):
    for text in texts:
        send(campaign, "Blue", f"SAY TO {to}: {text}")
    return work()


def test_a_flood_is_all_applied_and_draws_twenty_receipts_then_one_answer(campaign, report, clock):
    for text in [*["BID 1"] * 24, "BID 7", "BDI 4", "SPY Blue"]:
        receive(reply(report, text).as_bytes())

    assert (len(work()), sheet(campaign)) == (20, ["BID 7", "SPY S2"])
    clock.run(timedelta(minutes=10) - SECOND)
    assert work() == []
    clock.run(SECOND)
    [standing] = work()
    assert all(text in words(standing) for text in ("7 mails", "[Refused] BDI 4", "BID 7", "Orders are due by"))
    assert len(answer(standing, "BID 5")) == 1


def test_a_player_who_writes_every_half_minute_is_always_answered(report, clock):
    for _mail in range(25):
        clock.run(30 * SECOND)
        assert len(answer(report, "BID 1")) == 1


def test_a_question_over_the_limit_is_asked_once_when_it_lifts(campaign, report, clock, at_the_limit):
    assert [answer(report, "BID 9", From=STRANGER) for _again in range(4)] == [[]] * 4
    clock.run(SPAN)
    [question] = work()
    answer(question, "CONFIRM")
    assert sheet(campaign) == ["BID 9"]


def test_many_questions_come_a_few_at_a_time_and_none_is_lost(report, clock, at_the_limit):
    for coins in range(20, 25):
        answer(report, f"BID {coins}", From=STRANGER)
    batches = [clock.run(timedelta(hours=1)) or len(work()) for _hour in range(3)]
    assert batches == [3, 2, 0]


def test_a_robot_that_says_report_cannot_keep_a_loop_going(report, clock, monkeypatch):
    monkeypatch.setattr(pace, "LIMITS", ((MOST, SPAN),))
    assert [len(answer(report, "Report")) for _again in range(MOST + 2)] == [1] * MOST + [0, 0]
    clock.run(SPAN)
    assert [mail["X-Vedette-Kind"] for mail in work()] == ["report"]


def test_a_new_turns_report_is_never_limited_and_starts_a_new_count(campaign, report, at_the_limit):
    resolve(campaign, force=True)
    assert only(answer(only(work(), RED, "report"), "BID 1"), RED, "receipt")


def test_an_answer_is_not_kept_past_the_deadline(campaign, report, clock, at_the_limit, monkeypatch):
    monkeypatch.setattr(pace, "LIMITS", ((MOST, timedelta(days=1)),))
    clock.run(current_opening(campaign).deadline - clock.now - timedelta(hours=2))
    assert [len([mail for mail in answer(report, text) if mail["To"] == RED]) for text in ["BID 1"] * 4] == [1, 1, 1, 0]
    clock.run(timedelta(hours=1))
    assert "BID 1" in words(only(work(), RED))


def test_daily_messages_come_in_one_mail_in_the_morning(campaign, first_mails, clock):
    prefer("daily")
    assert say(campaign, "one <b>", "two") == []
    clock.run(pace.next_morning(campaign.seats.first().holder, clock.now) - clock.now - SECOND)
    assert work() == []
    clock.run(SECOND)

    [mail] = work()

    assert "Blue writes to Red: one <b> * Blue writes to Red: two" in words(mail)
    assert "one &lt;b&gt;" in mail.get_body(["html"]).get_content()


def test_a_daily_message_always_comes_before_the_deadline(campaign, first_mails, clock):
    prefer("daily")
    clock.run(current_opening(campaign).deadline - clock.now - timedelta(hours=12, seconds=1))
    assert only(say(campaign, "early"), BLUE, "reminder")
    clock.run(SECOND)
    assert "early" in words(only(work(), RED))
    assert "late" in words(only(say(campaign, "late"), RED))


def test_messages_can_come_inside_the_next_report(campaign, first_mails, clock):
    prefer("with report")
    assert say(campaign, "the heron flies") == []
    clock.run(timedelta(days=2))
    assert work() == []
    resolve(campaign, force=True)
    mails = work()
    assert "the heron flies" in words(only(mails, RED))
    assert "heron" not in words(only(mails, BLUE))


def test_the_referee_who_has_no_report_gets_such_messages_with_the_new_turn(campaign, first_mails):
    prefer("with report", REFEREE)
    assert say(campaign, "a question", to="REFEREE") == []
    resolve(campaign, force=True)
    assert "a question" in words(only(work(), REFEREE, "message"))


def test_going_back_to_messages_at_once_frees_those_that_wait(campaign, first_mails):
    prefer("with report")
    say(campaign, "one")
    prefer("at once")
    assert only(work(), RED, "message")
