import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from mailbox import Maildir

import pytest
from django.core import mail as django_mail
from django.db import connection

from campaign.mail.models import OutgoingMail
from campaign.mail.outbound import outbox
from campaign.roster.models import Person
from tests.mail.post import BLUE, RED, REFEREE, answer, only, words, work
from tests.playing import TURN, resolve, send, start


def test_a_start_brings_each_player_a_report_and_the_referee_a_notice_once(first_mails):
    assert sorted((mail["To"], mail["X-Vedette-Kind"]) for mail in first_mails) == [
        (BLUE, "report"),
        (RED, "report"),
        (REFEREE, "notice"),
    ]
    assert (work(), outbox.campaigns_behind()) == ([], [])


@pytest.mark.pictures
def test_a_report_has_text_html_and_its_map_inline(report):
    parts = {part.get_content_type(): part for part in report.walk()}
    assert list(parts) == ["multipart/related", "multipart/alternative", "text/plain", "text/html", "image/png"]
    assert (report["Auto-Submitted"], report["X-Vedette-Turn"]) == ("auto-generated", "1")


def test_the_first_report_commits_to_the_secret_and_only_the_last_reveals_it(campaign, report):
    texts = [words(report)]
    for _turn in range(3):
        resolve(campaign, force=True)
        texts.append(words(only(mails := work(), RED)))

    assert [campaign.commitment in text for text in texts] == [True, False, False, False]
    assert [campaign.secret_hex in text for text in texts] == [False, False, False, True]
    assert "Victory goes to" in words(only(mails, REFEREE))


def test_each_player_reads_in_their_own_language_and_zone(campaign):
    Person.objects.filter(addresses__key=BLUE).update(language="fr", zone="Europe/Paris")
    mails = work()
    assert "Orders are due by" in words(only(mails, RED))
    assert "Ordres à rendre" in words(only(mails, BLUE))
    assert "(Europe/Paris)" in words(only(mails, BLUE))


def test_the_referee_is_told_why_a_turn_is_held_and_how_to_go_on(first_mails, clock):
    clock.run(TURN + timedelta(seconds=1))
    [notice] = work()
    assert "No player was heard from" in words(notice)
    assert "vedette campaign resolve trial" in words(notice)


def test_mail_waits_longer_each_time_the_server_is_down_and_then_goes_unchanged(campaign, clock, settings):
    working = settings.EMAIL_BACKEND
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = not_listening.getsockname()
        waits = []
        for _attempt in range(3):
            work()
            row = OutgoingMail.objects.get(to=RED)
            waits.append(row.next_attempt_at - clock.now)
            assert outbox.owed() == []
            clock.run(waits[-1])
    settings.EMAIL_BACKEND = working

    assert [wait.seconds for wait in waits] == [5, 10, 20]
    assert only(work(), RED)["Message-ID"] == row.message_id


def test_a_mail_whose_sender_died_goes_when_the_lease_runs_out(campaign, clock, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(outbox, "deliver", lambda mail: sys.exit())
        with pytest.raises(SystemExit):
            work()
    assert len(work()) == 2
    clock.run(outbox.LEASE)
    assert len(work()) == 1


def test_racing_workers_owe_and_send_each_mail_once(transactional_db, toy):
    campaign = start()

    def worker(_number):
        outbox.follow_journal(campaign.id)
        for id in outbox.owed():
            outbox.send(id)
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(worker, range(4)))

    assert sorted(mail.to[0] for mail in django_mail.outbox) == [BLUE, RED, REFEREE]


def test_with_no_mail_server_mail_is_kept_in_a_maildir(campaign, settings, tmp_path):
    settings.EMAIL_BACKEND, settings.VEDETTE_HOME = "campaign.mail.outbound.local.Backend", tmp_path
    work()
    assert sorted(mail["To"] for mail in Maildir(tmp_path / "mailbox")) == [BLUE, RED, REFEREE]


def test_a_plain_text_reader_gets_no_html_and_the_map_attached(campaign):
    Person.objects.filter(addresses__key=RED).update(takes_html=False)
    parts = [(part.get_content_type(), part.is_attachment()) for part in only(work(), RED).walk()]
    assert parts == [("multipart/mixed", False), ("text/plain", False), ("image/png", True)]


def test_each_person_has_one_thread_for_each_campaign(campaign, first_mails, report):
    [receipt] = answer(report, "BID 3")
    start(slug="other")
    others = [only(first_mails, BLUE), only(work(), RED)]

    assert receipt["References"].split() == [report["References"], receipt["In-Reply-To"]]
    assert len({mail["References"] for mail in [report, *others]}) == 3


def test_a_name_that_looks_like_an_encoded_word_stays_as_it_was_typed(campaign):
    campaign.seats.filter(name="Blue").update(name="=?utf-8?q?Red?=")
    send(campaign, "=?utf-8?q?Red?=", "SAY TO ALL: hello")
    assert only(work(), RED, "message")["Subject"] == "[trial] Message from =?utf-8?q?Red?="
