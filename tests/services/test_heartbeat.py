import threading
from dataclasses import replace

import pytest
from django.core import mail
from django.utils import timezone

from campaign import tasks
from campaign.mail.inbound import inbox
from campaign.mail.models import OutgoingMail
from campaign.mail.outbound import outbox
from campaign.turns.deadlines import move_deadline
from campaign.turns.selectors import current_opening
from tests.hosting import wait_for
from tests.playing import TURN, Clock, send, start


def sent(kind):
    return sorted((m.to[0].rpartition("<")[2].strip(">"), m.message()["X-Vedette-Turn"]) for m in _of_kind(kind))


def _of_kind(kind):
    return [message for message in mail.outbox if message.message()["X-Vedette-Kind"] == kind]


def test_one_beat_resolves_what_is_due_and_sends_its_reports_once(db, toy, monkeypatch):
    clock, campaign = Clock(monkeypatch), start("Red", bots=1)
    tasks.heartbeat()
    clock.run(TURN)

    tasks.heartbeat()
    assert sent("report") == [("red@example.org", "1"), ("red@example.org", "2")]
    tasks.heartbeat()
    assert (len(sent("report")), current_opening(campaign).turn) == (2, 2)


def test_the_referee_is_told_once_of_a_held_turn(db, toy, monkeypatch):
    clock = Clock(monkeypatch)
    start()
    tasks.heartbeat()
    mail.outbox.clear()
    clock.run(TURN)

    tasks.heartbeat()
    tasks.heartbeat()

    assert sent("notice") == [("referee@example.org", "1")]


def test_a_campaign_that_raises_does_not_stop_the_beat(db, toy, monkeypatch):
    clock = Clock(monkeypatch)
    broken, sound = start("Red", bots=1, slug="broken"), start("Red", bots=1, slug="sound")
    monkeypatch.setattr(inbox, "read_mail", lambda id: 1 / (id - broken.id))
    clock.run(TURN)

    tasks.heartbeat()

    assert (current_opening(broken).turn, current_opening(sound).turn) == (1, 2)


@pytest.mark.django_db(transaction=True)
def test_neither_a_stuck_campaign_nor_a_stuck_mail_server_delays_a_deadline(toy, monkeypatch):
    stuck, sound = start(slug="stuck"), start(slug="sound")
    release, sending = threading.Event(), threading.Event()
    monkeypatch.setattr(inbox, "read_mail", lambda id: id == stuck.id and release.wait())
    jobs = {job.name: job for job in tasks.JOBS}
    jobs["mail"] = replace(jobs["mail"], run=lambda id: (sending.set(), release.wait()))
    monkeypatch.setattr(tasks, "JOBS", tuple(jobs.values()))
    heartbeat = tasks.Heartbeat()
    heartbeat.start()
    try:
        assert sending.wait(60)
        for campaign in (stuck, sound):
            send(campaign, "Red", "BID 1")
            move_deadline(campaign.id, timezone.now())

        wait_for(lambda: current_opening(sound).turn == 2)
        assert current_opening(stuck).turn == 1
    finally:
        release.set()
        heartbeat.stop()


@pytest.mark.django_db(transaction=True)
def test_a_restart_sends_at_once_the_mail_whose_sender_died(toy):
    outbox.follow_journal(start("Red", bots=1).id)
    OutgoingMail.objects.update(next_attempt_at=timezone.now() + outbox.LEASE, attempts=1)
    heartbeat = tasks.Heartbeat()
    heartbeat.start()
    try:
        assert wait_for(lambda: sent("report")) == [("red@example.org", "1")]
    finally:
        heartbeat.stop()
