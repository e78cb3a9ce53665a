from datetime import timedelta
from smtplib import SMTPRecipientsRefused

import pytest
from django.core import mail

from campaign import tasks
from campaign.mail.models import PlainMail
from campaign.mail.outbound import plain
from campaign.reports.parts import section
from campaign.reports.reminders import button
from rules.kernel.report import Report
from tests.playing import Clock

URL = "https://club.example/join/secret/"
INVITATION = Report("Come and play", (section("", button("Accept", URL)),))


@pytest.fixture(autouse=True)
def clock(db, monkeypatch):
    return Clock(monkeypatch)


def beat_failing(error):
    def fail(*_arguments):
        raise error

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", fail)
        tasks.heartbeat()


def test_a_key_posts_once_and_nothing_of_the_mail_is_kept():
    for _again in range(2):
        plain.post(to="ann@example.org", report=INVITATION, key="invitation secret")
        tasks.heartbeat()

    [sent] = mail.outbox
    assert (sent.subject, sent.extra_headers["Auto-Submitted"]) == ("Come and play", "auto-generated")
    assert URL in sent.body
    assert f'href="{URL}"' in sent.alternatives[0].content
    assert not any(word in str(PlainMail.objects.values().get()) for word in ("secret", "ann@"))


@pytest.mark.parametrize(
    ("error", "later", "sent"),
    [
        (ConnectionRefusedError(), timedelta(minutes=1), 1),
        (ConnectionRefusedError(), timedelta(hours=2), 0),
        (SMTPRecipientsRefused({"ann@example.org": (550, b"5.1.1 No such user")}), timedelta(minutes=1), 0),
    ],
)
def test_a_mail_is_tried_again_while_that_is_of_use(clock, error, later, sent):
    plain.post(to="ann@example.org", report=INVITATION, useful_for=timedelta(hours=1))
    beat_failing(error)
    assert plain.owed() == []

    clock.run(later)
    tasks.heartbeat()

    assert (len(mail.outbox), PlainMail.objects.count()) == (sent, 0)
