import logging
import smtplib
import socket

import pytest

from campaign.mail.inbound import listener
from campaign.mail.inbound.door import MAX_BYTES
from campaign.mail.models import IncomingMail

US, MAIL = "orders+secret@vedette.example", b"From: red@example.org\r\n\r\n"


@pytest.fixture
def smtp(transactional_db):
    with socket.create_server(("127.0.0.1", 0)) as listening:
        thread = listener.Listener(listening)
        thread.start()
        with smtplib.SMTP(*listening.getsockname(), local_hostname="localhost", timeout=30) as client:
            client.ehlo()
            yield client
        thread.stop()


def test_a_mail_is_stored_byte_for_byte_before_the_250_and_no_token_is_logged(smtp, caplog):
    caplog.set_level(logging.DEBUG)
    raw = MAIL + b"\xe9\0" + b"x" * 5000 + b"\r\n"
    smtp.sendmail("red@example.org", [US], raw)
    assert bytes(IncomingMail.objects.get().raw) == raw
    assert "secret" not in caplog.text


def test_mail_for_anyone_else_is_not_relayed(smtp):
    smtp.mail("red@example.org")
    assert [smtp.rcpt(to)[0] for to in ("blue@example.org", "root@vedette.example", US.upper())] == [550, 550, 250]


def test_a_mail_over_10_mb_is_refused_whether_or_not_its_size_is_declared(smtp):
    assert smtp.mail("red@example.org", [f"SIZE={MAX_BYTES + 1}"])[0] == 552
    smtp.mail("red@example.org")
    smtp.rcpt(US)
    assert smtp.data(MAIL + (b"x" * 998 + b"\r\n") * (MAX_BYTES // 1000 + 1))[0] == 552
    assert not IncomingMail.objects.exists()


def test_a_mail_that_cannot_be_stored_is_asked_for_again_later(smtp, monkeypatch):
    monkeypatch.setattr(listener.door, "store", lambda *_, **__: 1 / 0)
    smtp.mail("red@example.org")
    smtp.rcpt(US)
    assert smtp.data(MAIL)[0] == 451


def test_a_mail_with_no_envelope_sender_is_automatic(smtp):
    smtp.sendmail("", [US], MAIL)
    assert IncomingMail.objects.get().status == "auto-reply"
