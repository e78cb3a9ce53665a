from datetime import timedelta
from smtplib import SMTPServerDisconnected

from django.core.mail.backends import locmem

from campaign.mail.inbound.door import receive
from campaign.turns.selectors import current_opening
from campaign.turns.uptime import record_beat
from tests.mail.post import BLUE, RED, REFEREE, answer, only, reply, sheet, words, work
from tests.playing import TURN, send, start

MINUTE, HOUR, DECADE = timedelta(minutes=1), timedelta(hours=1), timedelta(days=3650)


def miss_the_deadline(campaign, clock):
    clock.run(current_opening(campaign).deadline - clock.now - HOUR)
    clock.now += 2 * HOUR
    return work()


def refuse(_backend, _messages):
    raise SMTPServerDisconnected


def test_everyone_is_told_of_the_new_deadline_and_a_delayed_reply_counts(campaign, clock, report):
    mails = miss_the_deadline(campaign, clock)

    assert sorted(mail["To"].addresses[0].addr_spec for mail in mails) == sorted([RED, BLUE, REFEREE])
    assert "send them again" in words(only(mails, RED, "notice"))
    assert "nothing to do" in words(only(mails, REFEREE, "notice"))
    clock.run(HOUR)
    answer(report, "BID 4")
    assert (current_opening(campaign).turn, sheet(campaign)) == (1, ["BID 4"])


def test_the_players_are_told_when_outages_hold_the_turn(campaign, clock, report):
    mails = [miss_the_deadline(campaign, clock) for _outage in range(3)][-1]

    assert "waits for the referee" in words(only(mails, BLUE, "notice"))
    assert "put this turn off twice" in words(only(mails, REFEREE, "notice"))


def test_a_turn_does_not_close_on_a_player_whose_report_could_not_be_sent(clock, monkeypatch):
    campaign = start("Red", bots=1)
    with monkeypatch.context() as patch:
        patch.setattr(locmem.EmailBackend, "send_messages", refuse)
        work()
        clock.run(TURN - HOUR)
    only(work(), RED, "report")
    clock.run(HOUR)
    work()

    opening = current_opening(campaign)
    assert (opening.turn, opening.deadline) == (1, clock.now - HOUR + TURN / 2)


def test_a_player_who_ordered_on_the_site_needs_no_more_time(clock, monkeypatch):
    campaign = start("Red", bots=1)
    monkeypatch.setattr(locmem.EmailBackend, "send_messages", refuse)
    work()
    send(campaign, "Red", "BID 1")
    clock.run(TURN)
    work()

    assert current_opening(campaign).turn == 2


def test_mail_in_and_out_does_not_wait_for_a_clock_that_was_ahead(campaign, clock, report, monkeypatch):
    clock.run(HOUR)
    clock.now += DECADE
    with monkeypatch.context() as patch:
        patch.setattr(locmem.EmailBackend, "send_messages", refuse)
        work()
    clock.run(MINUTE)
    receive(reply(report, "BID 4").as_bytes())
    clock.now -= DECADE
    record_beat()
    mails = work()

    assert sheet(campaign) == ["BID 4"]
    assert ["clock was wrong" in words(mail) for mail in mails if BLUE in mail["To"]] == [False, True]
