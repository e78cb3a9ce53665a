"""Checks the settings, the way out and the way in, with a real mail. The command and the page word what it finds."""

import secrets
import smtplib
import ssl
import time
from collections.abc import Callable, Iterator
from typing import Literal

import msgspec
from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from campaign.mail.addresses import new_message_id, our_domain, reply_address
from campaign.mail.imap.folder import Unreachable
from campaign.mail.imap.polling import fetch_new_mail, poll
from campaign.mail.imap.sorting import PROBE
from campaign.mail.inbound.headers import Headers
from campaign.mail.models import IncomingMail, OutgoingMail
from campaign.secrecy import without_secrets
from campaign.turns.uptime import is_running

WAIT_SECONDS = 120

Verdict = Literal["ok", "note", "FIX"]
VERDICTS: dict[str, Verdict] = {
    "address": "ok",
    "no address": "FIX",
    "no way out": "FIX",
    "stuck mail": "note",
    "mailbox": "ok",
    "mailbox connection": "FIX",
    "mailbox certificate": "FIX",
    "mailbox password": "FIX",
    "mailbox other": "FIX",
    "webhook": "note",
    "webhook without secret": "note",
    "webhook unsupported": "note",
    "webhook in clear": "note",
    "not running": "note",
    "not tried": "note",
    "sent": "ok",
    "sending connection": "FIX",
    "sending certificate": "FIX",
    "sending password": "FIX",
    "sending recipient": "FIX",
    "sending sender": "FIX",
    "sending provider": "FIX",
    "back": "ok",
    "bounced": "FIX",
    "not in mailbox": "FIX",
    "not posted": "FIX",
    "not handed over": "FIX",
    "dmarc off": "note",
    "dmarc unchecked": "note",
    "dmarc failed": "FIX",
}


class Finding(msgspec.Struct, frozen=True):
    topic: str  # one of VERDICTS
    facts: dict[str, str] = {}
    detail: str = ""  # a server's own words, or ours in English

    @property
    def verdict(self) -> Verdict:
        return VERDICTS[self.topic]


def _found(topic: str, detail: object = "", **facts: object) -> Finding:
    return Finding(topic, {name: str(fact) for name, fact in facts.items()}, without_secrets(str(detail)))


def examine(*, wait: int, webhook: str, is_wanted: Callable[[], bool] = lambda: True) -> Iterator[Finding]:
    """`webhook` is where a provider must post mail, if it can. The waiting ends early once it is not wanted."""
    can_come_back = True
    for check in (_address, _way_out, _mailbox):
        for finding in check():
            can_come_back &= finding.verdict != "FIX"
            yield finding
    yield from _webhook(webhook)
    if not is_running():
        yield _found("not running")
    if can_come_back:
        yield from _round_trip(wait, webhook, is_wanted)
    else:
        yield _found("not tried")


def has_address() -> bool:
    return not our_domain().endswith(".localhost")


def has_way_out() -> bool:
    return bool(settings.VEDETTE_PROVIDER or settings.EMAIL_HOST)


def count_stuck() -> int:
    return OutgoingMail.objects.filter(status=OutgoingMail.Status.OWED).exclude(last_error="").count()


def _address() -> Iterator[Finding]:
    topic = "address" if has_address() else "no address"
    yield _found(topic, address=settings.VEDETTE_ADDRESS, reply=reply_address("TOKEN"))


def _way_out() -> Iterator[Finding]:
    if not has_way_out():
        yield _found("no way out")
    if stuck := count_stuck():
        yield _found("stuck mail", count=stuck)


def _mailbox() -> Iterator[Finding]:
    if not (imap := settings.VEDETTE_IMAP):
        return
    try:
        fetch_new_mail()
    except Unreachable as error:
        yield _found(f"mailbox {error.fault}", error, server=imap.host, user=imap.user)
    else:
        yield _found("mailbox", mailbox=imap)


def _webhook(url: str) -> Iterator[Finding]:
    if not (provider := settings.VEDETTE_PROVIDER):
        return
    if not settings.ANYMAIL.get("WEBHOOK_SECRET"):
        yield _found("webhook without secret", provider=provider)
    elif not url:
        yield _found("webhook unsupported", provider=provider)
    else:
        yield _found("webhook", provider=provider, url=url.replace("://", "://SECRET@"))
        if not url.startswith("https:"):
            yield _found("webhook in clear")


def _round_trip(wait: int, webhook: str, is_wanted: Callable[[], bool]) -> Iterator[Finding]:
    mark = secrets.token_hex(6)
    address = reply_address(PROBE + mark)
    facts = {"address": address, "domain": our_domain(), "server": settings.VEDETTE_PROVIDER or settings.EMAIL_HOST}
    last_id = IncomingMail.objects.order_by("id").values_list("id", flat=True).last() or 0
    headers = {"Auto-Submitted": "auto-generated", "Message-ID": new_message_id()}
    text = _("Vedette is testing its mail. You can delete this once the test has finished.") + "\n"
    try:
        EmailMessage(f"Vedette test {mark}", text, settings.VEDETTE_ADDRESS, [address], headers=headers).send()
    except Exception as error:
        yield _found(f"sending {_fault(error)}", error, **facts)
        return
    yield _found("sent", wait=wait, **facts)

    mail = _await(mark, last_id, wait, is_wanted)
    if mail is None and (imap := settings.VEDETTE_IMAP):
        yield _found("not in mailbox", folder=imap.folder, **facts)
    elif mail is None:
        yield _found("not posted" if webhook else "not handed over", **facts)
    elif mail.status == IncomingMail.Status.BOUNCE:
        yield _found("bounced", **facts)
    else:
        yield _found("back")
        yield from _dmarc(Headers(bytes(mail.raw)))


def _await(mark: str, last_id: int, wait: int, is_wanted: Callable[[], bool]) -> IncomingMail | None:
    give_up_at, pause = time.monotonic() + wait, 0.25
    while is_wanted():
        poll()
        for mail in IncomingMail.objects.filter(id__gt=last_id, answers=None).iterator(chunk_size=10):
            if mark.encode() in bytes(mail.raw):
                return mail
        if (left := give_up_at - time.monotonic()) <= 0:
            break
        time.sleep(min(pause, left))
        pause = min(pause * 2, 10)  # a provider may lock an account that signs in too often
    return None


def _fault(error: Exception) -> str:
    if settings.VEDETTE_PROVIDER:
        return "provider"
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return "password"
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return "recipient"
    if isinstance(error, smtplib.SMTPSenderRefused | smtplib.SMTPDataError):
        return "sender"
    return "certificate" if isinstance(error, ssl.SSLCertVerificationError) else "connection"


def _dmarc(headers: Headers) -> Iterator[Finding]:
    ours = settings.VEDETTE_AUTHSERV_ID
    servers = [name for value in headers.all("Authentication-Results") for name in value.partition(";")[0].split()[:1]]
    checker = f"The test mail was checked by “{servers[0]}”." if servers else ""
    if not ours:
        yield _found("dmarc off", checker)
    elif ours.lower() not in map(str.lower, servers):
        yield _found("dmarc unchecked", checker or "Some servers do not check their own users' mail.", ours=ours)
    elif headers.dmarc(ours) == "fail":
        yield _found("dmarc failed", domain=our_domain())
