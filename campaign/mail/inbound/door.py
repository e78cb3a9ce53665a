"""Where every way in leads. Mail is stamped, routed and stored here, and read later."""

import logging
import re
from collections.abc import Sequence
from datetime import datetime

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from campaign import logs
from campaign.mail.addresses import token_in
from campaign.mail.inbound.arrivals import arriving
from campaign.mail.inbound.copies import fingerprint_of
from campaign.mail.inbound.headers import MAX_HEADERS, Headers
from campaign.mail.models import IncomingMail, OutgoingMail
from campaign.mail.outbound.bounces import note_bounce
from campaign.roster.models import Address, Campaign
from campaign.turns.signals import announce_work

log = logging.getLogger(__name__)

MAX_BYTES = 10 * 1024 * 1024

Route, Status = IncomingMail.Route, IncomingMail.Status


class Refused(ValueError):
    """Nothing was stored."""


def receive(raw: bytes, *, recipients: Sequence[str] = (), is_automatic: bool = False) -> tuple[IncomingMail, bool]:
    """Returns the stored mail, and whether it is new. `recipients` and `is_automatic` come from the envelope."""
    with arriving() as received_at:
        return store(raw, received_at, recipients=recipients, is_automatic=is_automatic)


def store(
    raw: bytes, received_at: datetime, *, recipients: Sequence[str] = (), is_automatic: bool = False
) -> tuple[IncomingMail, bool]:
    """For a mail that was stamped elsewhere. The caller sees to it that its turn waits for it."""
    if len(raw) > MAX_BYTES:
        raise Refused("A mail may be at most 10 MB. Send it again without its attachments.")
    headers = Headers(raw)
    if not headers.is_mail:
        raise Refused("This is not a mail: it has no From, To, Subject or Date header.")

    answers, route = _route(headers, recipients)
    if headers.kind != "message" or is_automatic:
        status = Status.BOUNCE if headers.kind == "bounce" else Status.AUTOMATIC
    else:
        status = Status.WAITING if answers else Status.STRAY
    fields = {
        "raw": raw,
        "received_at": received_at,
        "campaign_id": answers.opening.campaign_id if answers else None,
        "answers": answers,
        "route": route,
        "status": status,
    }
    fingerprint = fingerprint_of(raw, headers, [answers.token] if answers and route == Route.TOKEN else [])
    with transaction.atomic():
        mail, is_new = IncomingMail.objects.get_or_create(fingerprint=fingerprint, defaults=fields)
        if not is_new:
            later = IncomingMail.objects.filter(id=mail.id, status=Status.WAITING, received_at__gt=received_at)
            later.update(received_at=received_at)
        elif status == Status.BOUNCE:
            _note(mail)
        logs.note(log, "Mail stored.", incoming=mail.id, outcome=status if is_new else "copy")
        announce_work()
    return mail, is_new


def without_body(raw: bytes) -> bytes:
    """What is kept of an oversized mail that is too late to refuse: enough to tell its sender."""
    return b"X-Vedette-Too-Large: yes\r\n" + re.split(rb"\r?\n\r?\n", raw[:MAX_HEADERS], maxsplit=1)[0] + b"\r\n\r\n"


def _note(bounce: IncomingMail) -> None:
    try:
        with transaction.atomic():
            note_bounce(bounce)
    except (OperationalError, InterfaceError):
        raise  # no fault of the mail, which will be offered again
    except Exception:
        log.exception("The bounce in %s could not be understood. It is kept.", bounce)


def _route(headers: Headers, recipients: Sequence[str]) -> tuple[OutgoingMail | None, str]:
    """The mail of ours that this one answers, which names its seat and opening, and how that was found."""
    ours = OutgoingMail.objects.select_related("opening")
    ours = ours.only("token", "message_id", "seat", "takes_ruling", "opening__campaign")
    tokens = [token for address in [*recipients, *headers.recipients] if (token := token_in(address))]
    # A token dies when its seat changes hands. A player's plain reply is spared the dearer questions below.
    if answers := _first(ours.filter(seat__holder=F("person")), "token", tokens[:1]):
        return answers, Route.TOKEN
    helps = Exists(Campaign.objects.filter(id=OuterRef("opening__campaign"), co_referees=OuterRef("person")))
    referees = Q(opening__campaign__referee=F("person")) | helps
    to_holders = ours.filter(Q(seat__holder=F("person")) | (Q(seat=None) & referees))
    if answers := _first(to_holders, "token", tokens[:20]):
        return answers, Route.TOKEN

    to_sender = to_holders.filter(person__addresses__key=Address.key_of(headers.sender))
    followed = _first(ours, "message_id", headers.thread)
    if followed and followed.seat_id is None and not followed.takes_ruling:
        return None, ""  # the referee, answering a notice
    if followed and to_sender.filter(id=followed.id).exists():
        return followed, Route.THREAD
    # A player who answers an ally's forwarded report speaks for their own seat. The ally must not be shown it.
    running = to_sender.exclude(seat=None).exclude(opening__campaign__state=Campaign.State.FINISHED)
    if latest := running.order_by("opening__opened_at", "id").last():
        return latest, Route.SENDER
    if followed and to_holders.filter(id=followed.id).exists():
        return followed, Route.THREAD
    return None, ""


def _first(mails: QuerySet[OutgoingMail], field: str, values: Sequence[str]) -> OutgoingMail | None:
    found = {getattr(mail, field): mail for mail in mails.filter(**{f"{field}__in": values})}
    return next((found[value] for value in values if value in found), None)
