"""The one door by which mail comes in. It is stamped, routed and stored here, and read later."""

from collections.abc import Sequence

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaign.mail.addresses import token_in
from campaign.mail.inbound.headers import Headers
from campaign.mail.models import IncomingMail, OutgoingMail
from campaign.roster.models import Address, Campaign
from campaign.turns.signals import announce_work

MAX_BYTES = 10 * 1024 * 1024

Route, Status = IncomingMail.Route, IncomingMail.Status


class Refused(ValueError):
    """Nothing was stored."""


def receive(raw: bytes, *, recipients: Sequence[str] = (), is_automatic: bool = False) -> tuple[IncomingMail, bool]:
    """Returns the stored mail, and whether it is new. `recipients` and `is_automatic` come from the envelope."""
    received_at = timezone.now()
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
    stored = IncomingMail.objects.get_or_create(
        fingerprint=headers.fingerprint([answers.token] if answers and route == Route.TOKEN else []),
        defaults={
            "raw": raw,
            "received_at": received_at,
            "campaign_id": answers.opening.campaign_id if answers else None,
            "answers": answers,
            "route": route,
            "status": status,
        },
    )
    announce_work()
    return stored


def _route(headers: Headers, recipients: Sequence[str]) -> tuple[OutgoingMail | None, str]:
    """The mail of ours that this one answers, which names its seat and opening, and how that was found."""
    ours = OutgoingMail.objects.select_related("opening").defer("text", "html", "picture")
    # A token dies when its seat changes hands.
    to_holders = ours.filter(Q(seat__holder=F("person")) | Q(takes_ruling=True, opening__campaign__referee=F("person")))
    tokens = [token for address in [*recipients, *headers.recipients] if (token := token_in(address))]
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
