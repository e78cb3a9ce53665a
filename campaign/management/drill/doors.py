"""The ways in and out of the installation, as a mail server and a program see them."""

import json
import smtplib
import threading
from contextlib import closing
from email.message import EmailMessage
from http.client import HTTPConnection, HTTPException
from typing import Any, NamedTuple

from campaign.management.drill.records import Mail
from campaign.management.rig import LOOPBACK, Delivery, Sink

TIMEOUT_SECONDS = 30


class Answer(NamedTuple):
    code: int  # 0 if the connection failed
    text: str

    @property
    def json(self) -> Any:
        return json.loads(self.text)


def send_mail(port: int, message: EmailMessage) -> Answer:
    try:
        with closing(smtplib.SMTP(LOOPBACK, port, "drill.example", timeout=TIMEOUT_SECONDS)) as server:
            server.send_message(message)
    except smtplib.SMTPResponseException as error:
        return Answer(max(error.smtp_code, 0), repr(error.smtp_error))
    except smtplib.SMTPRecipientsRefused as error:
        [(code, words)] = error.recipients.values()
        return Answer(code, repr(words))
    except OSError as error:
        return Answer(0, str(error))
    return Answer(250, "")


def call_api(port: int, token: str, path: str, body: object = None, key: str = "") -> Answer:
    """A POST if there is a `body`."""
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json", "Idempotency-Key": key}
    method, sent = ("POST", json.dumps(body)) if body else ("GET", None)
    try:
        with closing(HTTPConnection(LOOPBACK, port, timeout=TIMEOUT_SECONDS)) as site:
            site.request(method, f"/api/campaigns/{path}", sent, headers)
            response = site.getresponse()
            text = response.read().decode(errors="replace")
            if response.status in (200, 409):
                json.loads(text)  # an answer that was cut short is none
            return Answer(response.status, text)
    except (OSError, HTTPException, ValueError) as error:
        return Answer(0, str(error))


class Mailboxes:
    """What has reached the sink, each mail read once."""

    def __init__(self, sink: Sink) -> None:
        self._sink, self._lock = sink, threading.Lock()
        self._read: list[Mail] = []

    def mails(self) -> list[Mail]:
        with self._lock:
            self._read += map(_read, self._sink.deliveries[len(self._read) :])
            return list(self._read)

    def latest_report(self, address: str) -> Mail | None:
        reports = (mail for mail in self.mails() if (mail.to, mail.kind) == (address, "report"))
        return max(reports, key=lambda mail: mail.turn, default=None)


def _read(delivery: Delivery) -> Mail:
    message = delivery.message
    body = message.get_body(("plain",))
    message_id, kind, turn, reply_to, in_reply_to = (
        str(message.get(name, "")).strip()
        for name in ("Message-ID", "X-Vedette-Kind", "X-Vedette-Turn", "Reply-To", "In-Reply-To")
    )
    text = body.get_content() if body else ""
    return Mail(delivery.recipients[0], message_id, kind, int(turn or 0), reply_to, in_reply_to, text)
