"""A player's mail and receipt as the referee may read them: as text, with no token and no private message."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby

from django.conf import settings
from django.utils.translation import gettext as _

from campaign.mail.addresses import without_tokens
from campaign.mail.inbound.headers import Headers
from campaign.mail.inbound.reading import read
from campaign.mail.models import IncomingMail
from campaign.roster.models import Seat
from campaign.secrecy import without_secrets
from campaign.turns.messages import REFEREE, plain, sort_lines
from campaign.turns.receipts import Message, Receipt
from rules.kernel.sheets import MAX_LINES, Problem

LONGEST_LINE = 1_000


@dataclass(frozen=True)
class ShownMail:
    sender: str  # as it claims
    subject: str
    date: str  # by the sender's clock
    received_at: datetime
    dmarc: str  # pass, fail or none
    route: str  # how it found its seat: token, thread or sender
    lines: tuple[str, ...]  # what was typed, without the quote
    is_readable: bool


def shown(mail: IncomingMail, seats: Sequence[Seat]) -> ShownMail:
    raw, answered = bytes(mail.raw), mail.answers
    headers, lines = Headers(raw), None
    try:
        reply = read(raw, [answered.text, answered.html] if answered else [])
        # A line that may be the wrapped tail of a message is as private as the message.
        lines = masked([line for line in reply.lines if line not in reply.doubts], seats)
    except Exception:  # whatever had it set aside
        lines = None
    return ShownMail(
        sender=_harmless(", ".join(headers.addresses("From"))),
        subject=_harmless(headers.subject),
        date=_harmless(headers.first("Date")),
        received_at=mail.received_at,
        dmarc=headers.dmarc(settings.VEDETTE_AUTHSERV_ID),
        route=mail.route,
        lines=lines or (),
        is_readable=lines is not None,
    )


def masked(lines: Sequence[str], seats: Sequence[Seat]) -> tuple[str, ...]:
    """Messages go with their first lines, which would name the writer of an anonymous letter."""
    lines = lines[: 2 * MAX_LINES]
    outside = set(sort_lines(lines, seats, confirmed=False).places)
    kept: list[str] = []
    for is_outside, places in groupby(range(len(lines)), outside.__contains__):
        run = [lines[at] for at in places]
        kept += run if is_outside or _is_for_referee(run, seats) else [_("[a private message]")]
    return tuple(map(_harmless, kept))


def masked_receipt(receipt: Receipt, seats: Sequence[Seat]) -> Receipt:
    private = _("[a private message]")

    def discreet(problem: Problem) -> Problem:
        is_message = not sort_lines([problem.line], seats, confirmed=True).places
        return Problem("", problem.severity, private) if is_message else problem

    return replace(
        receipt,
        draft=(),
        messages=tuple(Message(message.to, private) for message in receipt.messages if message.to),
        waiting=(private,) if receipt.waiting else (),
        problems=tuple(map(discreet, receipt.problems)),
    )


def _is_for_referee(lines: Sequence[str], seats: Sequence[Seat]) -> bool:
    found = sort_lines(lines, seats, confirmed=False)
    return not (found.problems or found.waiting) and all(REFEREE in said.to for said in found.messages)


def _harmless(text: str) -> str:
    return without_secrets(without_tokens(plain(text[: 2 * LONGEST_LINE])))[:LONGEST_LINE]
