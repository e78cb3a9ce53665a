"""Checks the settings, the way out and the way in, with a real mail, and says what to fix."""

import textwrap
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from campaign.mail.doctor import WAIT_SECONDS, Finding, examine
from campaign.mail.outbound.local import mailbox_path
from campaign.management import common
from campaign.web.webhooks import inbound_url

_UNSENT = "The test mail could not be sent {way_out}. %s The error was:"
_NOT_BACK = "The test mail has not come back. %s If mail is just slow, give a longer --wait."
# A finding's detail follows these words.
WORDS = {
    "address": "Mail comes from {address}, and players answer to {reply}.",
    "no address": "Nobody can write to {address}. Set VEDETTE_ADDRESS to an address of yours.",
    "no way out": "No mail leaves this machine: it is kept in {maildir}. Set EMAIL_URL or VEDETTE_PROVIDER.",
    "stuck mail": "Mails waiting to be tried again: {count}. “vedette mail log” says why.",
    "mailbox": "The mailbox can be read: {mailbox}.",
    "mailbox connection": "",
    "mailbox certificate": "",
    "mailbox password": "",
    "mailbox other": "",
    "webhook": "{provider} must post mail to {url} (SECRET is your webhook secret).",
    "webhook without secret": (
        "Without ANYMAIL_WEBHOOK_SECRET, {provider} can post neither mail nor bounces to Vedette."
    ),
    "webhook unsupported": "Anymail takes no mail in from {provider}. Replies must come by IMAP or SMTP.",
    "webhook in clear": "That address is not https. Set VEDETTE_URL to the one by which the internet reaches Vedette.",
    "not running": "Vedette is not running, so no order is read and no turn resolves. Start {runner}.",
    "not tried": "No test mail was sent, since it could not come back.",
    "sent": "A test mail went out {way_out}, to {address}. Waiting up to {wait} seconds for it.",
    "sending connection": _UNSENT
    % "Check the server and port in EMAIL_URL: smtp+tls:// is for port 587, and smtp+ssl:// for port 465.",
    "sending certificate": _UNSENT % "The server's certificate is not trusted. Check the server's name in EMAIL_URL.",
    "sending password": _UNSENT
    % "Check the user and password in EMAIL_URL. Many providers want an app password, not your usual one.",
    "sending recipient": _UNSENT
    % "The server refused the address. It must take addresses with a +, and may want a user in EMAIL_URL.",
    "sending sender": _UNSENT % "Check that the user in EMAIL_URL may send as VEDETTE_ADDRESS.",
    "sending provider": _UNSENT % "Check the ANYMAIL_ settings, and that the provider has verified {domain} as yours.",
    "back": "The test mail came back and was stored, so addresses with a + reach Vedette.",
    "bounced": "The test mail bounced. Have your mail server accept addresses with a +, like {address}.",
    "not in mailbox": _NOT_BACK
    % (
        "Look for it in your mail program. If it is not in {folder}, add a filter that keeps such mail there "
        "and out of spam. If it is nowhere, or bounced, your provider may not take addresses with a +."
    ),
    "not posted": _NOT_BACK
    % (
        "Check that “vedette serve” is running, that the MX record of {domain} names the provider, and "
        "that it posts to the address above. Its own log shows what Vedette answered: 400 is a wrong secret or key."
    ),
    "not handed over": _NOT_BACK
    % (
        "Check that the mail server of {domain} hands addresses with a + to a running “vedette serve”, or to "
        "“vedette mail receive”, with these same settings. To read a mailbox instead, set VEDETTE_IMAP_URL."
    ),
    "dmarc off": "Forged senders are not looked for (DMARC), since VEDETTE_AUTHSERV_ID is not set.",
    "dmarc unchecked": "The test mail has no verdict from “{ours}”. Check VEDETTE_AUTHSERV_ID.",
    "dmarc failed": "The test mail failed DMARC, so reports may go to spam. Publish SPF and DKIM for {domain}.",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--wait",
        type=common.whole_number,
        default=WAIT_SECONDS,
        metavar="SECONDS",
        help=f"for the test mail (default {WAIT_SECONDS})",
    )


def run(command: common.Command, *, wait: int, **_: Any) -> None:
    findings, faults = examine(wait=wait, webhook=inbound_url()), 0
    finding = next(findings, None)
    while finding:
        faults += finding.verdict == "FIX"
        lines = textwrap.wrap(in_words(finding), 100, break_long_words=False, break_on_hyphens=False)
        command.stdout.write(f"{finding.verdict:6}" + "\n      ".join(lines))
        command.stdout.flush()
        with common.progress("Waiting for the test mail") if finding.topic == "sent" else nullcontext():
            finding = next(findings, None)
    if faults:
        raise CommandError("Mail is not working yet. Mend what is marked FIX, then run this again.")
    command.stdout.write("Mail goes out and comes back in.")


def in_words(finding: Finding) -> str:
    runner = "Celery's beat and workers" if settings.CELERY_BROKER_URL else "“vedette serve”, with these settings"
    words = WORDS[finding.topic].format(way_out=way_out(), maildir=mailbox_path(), runner=runner, **finding.facts)
    return f"{words} {finding.detail}".strip()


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
