"""Checks the settings, the way out and the way in, with a real mail, and says what to fix."""

import secrets
import smtplib
import ssl
import textwrap
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any, Literal

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.management.base import CommandError
from django.utils import timezone

from campaign.mail.addresses import new_message_id, our_domain, reply_address
from campaign.mail.imap.folder import Unreachable
from campaign.mail.imap.polling import fetch_new_mail, poll
from campaign.mail.imap.sorting import PROBE
from campaign.mail.inbound.headers import Headers
from campaign.mail.models import IncomingMail, OutgoingMail
from campaign.mail.outbound.local import mailbox_path
from campaign.management import common
from campaign.secrecy import without_secrets
from campaign.turns.uptime import LONGEST_PAUSE, last_beat
from campaign.web.webhooks import inbound_url

Finding = tuple[Literal["ok", "note", "FIX"], str]

PROBE_TEXT = "This is a test from “vedette mail doctor”. You can delete it once the doctor has finished.\n"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--wait", type=common.whole_number, default=120, metavar="SECONDS", help="for the test mail (default 120)"
    )


def run(command: common.Command, *, wait: int, **_: Any) -> None:
    faults = 0
    for verdict, text in examine(wait):
        faults += verdict == "FIX"
        lines = textwrap.wrap(without_secrets(text), 100, break_long_words=False, break_on_hyphens=False)
        command.stdout.write(f"{verdict:6}" + "\n      ".join(lines))
        command.stdout.flush()
    if faults:
        raise CommandError("Mail is not working yet. Mend what is marked FIX, then run this again.")
    command.stdout.write("Mail goes out and comes back in.")


def way_out() -> str:
    if settings.VEDETTE_PROVIDER:
        return f"through {settings.VEDETTE_PROVIDER}"
    if settings.EMAIL_HOST:
        return f"through {settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    return f"kept in {mailbox_path()} (set EMAIL_URL to send it)"


def other_ways_in() -> list[str]:
    """Those that a setting opens. The listener and the pipe are always there."""
    ways = [f"IMAP, from {settings.VEDETTE_IMAP}"] if settings.VEDETTE_IMAP else []
    return [*ways, f"the webhook {url}"] if (url := inbound_url()) else ways


def examine(wait: int) -> Iterator[Finding]:
    can_come_back = True
    for check in (_address, _way_out, _mailbox):
        for finding in check():
            can_come_back &= finding[0] != "FIX"
            yield finding
    yield from _webhook()
    yield from _service()
    if can_come_back:
        yield from _round_trip(wait)
    else:
        yield "note", "No test mail was sent, since it could not come back."


def _address() -> Iterator[Finding]:
    if our_domain().endswith(".localhost"):
        yield "FIX", f"Nobody can write to {settings.VEDETTE_ADDRESS}. Set VEDETTE_ADDRESS to an address of yours."
    else:
        yield "ok", f"Mail comes from {settings.VEDETTE_ADDRESS}, and players answer to {reply_address('TOKEN')}."


def _way_out() -> Iterator[Finding]:
    if not (settings.VEDETTE_PROVIDER or settings.EMAIL_HOST):
        yield "FIX", f"No mail leaves this machine: it is kept in {mailbox_path()}. Set EMAIL_URL or VEDETTE_PROVIDER."
    stuck = OutgoingMail.objects.filter(status=OutgoingMail.Status.OWED).exclude(last_error="").count()
    if stuck:
        yield "note", f"Mails waiting to be tried again: {stuck}. “vedette mail log” says why."


def _mailbox() -> Iterator[Finding]:
    if not (imap := settings.VEDETTE_IMAP):
        return
    try:
        fetch_new_mail()
    except Unreachable as error:
        yield "FIX", str(error)
    else:
        yield "ok", f"The mailbox can be read: {imap}."


def _webhook() -> Iterator[Finding]:
    if not (provider := settings.VEDETTE_PROVIDER):
        return
    if not settings.ANYMAIL.get("WEBHOOK_SECRET"):
        yield "note", f"Without ANYMAIL_WEBHOOK_SECRET, {provider} can post neither mail nor bounces to Vedette."
    elif not (url := inbound_url()):
        yield "note", f"Anymail takes no mail in from {provider}. Replies must come by IMAP or SMTP."
    else:
        yield (
            "note",
            f"{provider} must post mail to {url.replace('://', '://SECRET@')} (SECRET is your webhook secret).",
        )
        if not url.startswith("https:"):
            yield "note", "That address is not https. Set VEDETTE_URL to the one by which the internet reaches Vedette."


def _service() -> Iterator[Finding]:
    beat = last_beat()
    if beat is None or timezone.now() - beat > LONGEST_PAUSE:
        start = "Celery's beat and workers" if settings.CELERY_BROKER_URL else "“vedette serve”, with these settings"
        yield "note", f"Vedette is not running, so no order is read and no turn resolves. Start {start}."


def _round_trip(wait: int) -> Iterator[Finding]:
    mark = secrets.token_hex(6)
    address = reply_address(PROBE + mark)
    last_id = IncomingMail.objects.order_by("id").values_list("id", flat=True).last() or 0
    headers = {"Auto-Submitted": "auto-generated", "Message-ID": new_message_id()}
    try:
        EmailMessage(f"Vedette test {mark}", PROBE_TEXT, settings.VEDETTE_ADDRESS, [address], headers=headers).send()
    except Exception as error:
        yield "FIX", f"The test mail could not be sent {way_out()}. {_advice(error)} The error was: {error}"
        return
    yield "ok", f"A test mail went out {way_out()}, to {address}. Waiting up to {wait} seconds for it."

    with common.progress("Waiting for the test mail"):
        mail = _await(mark, last_id, wait)
    if mail is None:
        yield "FIX", f"The test mail has not come back. {_where_to_look()} If mail is just slow, give a longer --wait."
    elif mail.status == IncomingMail.Status.BOUNCE:
        yield "FIX", f"The test mail bounced. Have your mail server accept addresses with a +, like {address}."
    else:
        yield "ok", "The test mail came back and was stored, so addresses with a + reach Vedette."
        yield from _dmarc(Headers(bytes(mail.raw)))


def _await(mark: str, last_id: int, wait: int) -> IncomingMail | None:
    give_up_at, pause = time.monotonic() + wait, 0.25
    while True:
        poll()
        for mail in IncomingMail.objects.filter(id__gt=last_id, answers=None).iterator(chunk_size=10):
            if mark.encode() in bytes(mail.raw):
                return mail
        if (left := give_up_at - time.monotonic()) <= 0:
            return None
        time.sleep(min(pause, left))
        pause = min(pause * 2, 10)  # a provider may lock an account that signs in too often


def _advice(error: Exception) -> str:
    if settings.VEDETTE_PROVIDER:
        return f"Check the ANYMAIL_ settings, and that the provider has verified {our_domain()} as yours."
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return "Check the user and password in EMAIL_URL. Many providers want an app password, not your usual one."
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return "The server refused the address. It must take addresses with a +, and may want a user in EMAIL_URL."
    if isinstance(error, smtplib.SMTPSenderRefused | smtplib.SMTPDataError):
        return "Check that the user in EMAIL_URL may send as VEDETTE_ADDRESS."
    if isinstance(error, ssl.SSLCertVerificationError):
        return "The server's certificate is not trusted. Check the server's name in EMAIL_URL."
    return "Check the server and port in EMAIL_URL: smtp+tls:// is for port 587, and smtp+ssl:// for port 465."


def _where_to_look() -> str:
    if imap := settings.VEDETTE_IMAP:
        return (
            f"Look for it in your mail program. If it is not in {imap.folder}, add a filter that keeps such mail there "
            "and out of spam. If it is nowhere, or bounced, your provider may not take addresses with a +."
        )
    if inbound_url():
        return (
            f"Check that “vedette serve” is running, that the MX record of {our_domain()} names the provider, and "
            "that it posts to the address above. Its own log shows what Vedette answered: 400 is a wrong secret or key."
        )
    return (
        f"Check that the mail server of {our_domain()} hands addresses with a + to a running “vedette serve”, or to "
        "“vedette mail receive”, with these same settings. To read a mailbox instead, set VEDETTE_IMAP_URL."
    )


def _dmarc(headers: Headers) -> Iterator[Finding]:
    ours = settings.VEDETTE_AUTHSERV_ID
    servers = [name for value in headers.all("Authentication-Results") for name in value.partition(";")[0].split()[:1]]
    if not ours:
        offer = f" The test mail was checked by “{servers[0]}”." if servers else ""
        yield "note", f"Forged senders are not looked for (DMARC), since VEDETTE_AUTHSERV_ID is not set.{offer}"
    elif ours.lower() not in map(str.lower, servers):
        others = f"only from “{servers[0]}”" if servers else "though some servers do not check their own users' mail"
        yield "note", f"The test mail has no verdict from “{ours}”, {others}. Check VEDETTE_AUTHSERV_ID."
    elif headers.dmarc(ours) == "fail":
        yield "FIX", f"The test mail failed DMARC, so reports may go to spam. Publish SPF and DKIM for {our_domain()}."
