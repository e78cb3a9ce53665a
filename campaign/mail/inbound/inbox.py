"""Reading stored mail in the order it came. Each function is safe to repeat and to race."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Literal

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Min
from django.utils import timezone

from campaign import logs
from campaign.mail.inbound.answering import Answer
from campaign.mail.inbound.answers import SeatAnswer
from campaign.mail.inbound.arrivals import is_arriving
from campaign.mail.inbound.rulings import RefereeAnswer
from campaign.mail.models import IncomingMail, MailedOrders, OutgoingMail
from campaign.roster.models import Campaign
from campaign.roster.services import lock_campaign
from campaign.turns.models import KeptReceipt, Opening

log = logging.getLogger(__name__)

Status = IncomingMail.Status
RUSH, RUSH_SPAN = 30, timedelta(seconds=3)  # so many campaigns written to in so short a time


def campaigns_with_mail(*, before: datetime | None = None) -> list[int]:
    """First the one whose mail has waited longest."""
    waiting = IncomingMail.objects.filter(status=Status.WAITING).values("campaign_id").alias(since=Min("received_at"))
    if before:
        waiting = waiting.filter(since__lt=before)
    return list(waiting.order_by("since", "campaign_id").values_list("campaign_id", flat=True))


def is_pouring_in(now: datetime) -> bool:
    """Campaigns are counted, not mails, so that no one player can bring it about."""
    waiting = IncomingMail.objects.filter(status=Status.WAITING).values("campaign_id").distinct()
    if waiting.count() < RUSH:
        return False
    # Or so much has come that a door is behind with storing it.
    return waiting.filter(received_at__gt=now - RUSH_SPAN).count() >= RUSH or is_arriving(now - RUSH_SPAN / 2)


def read_mail(campaign_id: int) -> None:
    """Only as many as wait now, so that a flood of mail for one campaign cannot keep the others waiting."""
    waiting = IncomingMail.objects.filter(status=Status.WAITING, campaign_id=campaign_id)
    for _mail in range(waiting.count()):
        with transaction.atomic():
            campaign = lock_campaign(campaign_id)
            mail = waiting.order_by("received_at", "id").first()
            if mail is None:
                return
            mail.status, mail.read_at = _read(mail, campaign), timezone.now()
            mail.save(update_fields=["status", "read_at"])
            logs.note(log, "Mail read.", incoming=mail.id, campaign=campaign.slug, outcome=mail.status)


def _answer_to(mail: IncomingMail, campaign: Campaign) -> Answer:
    if (answered := mail.answers) is None:
        raise ValueError(f"{mail} answers no mail of ours")
    if answered.seat is None:
        return RefereeAnswer(mail, answered, campaign)
    return SeatAnswer(mail, answered, campaign, answered.seat)


def _read(mail: IncomingMail, campaign: Campaign) -> IncomingMail.Status:
    with _failure_logged("Reading %s of %s failed, so it is set aside.", mail, campaign), traced(mail):
        return _answer_to(mail, campaign).give()
    # What broke the reading may break the apology too, and the mail would then stay at the head of the queue.
    with _failure_logged("The writer of %s of %s could not be told.", mail, campaign):
        _answer_to(mail, campaign).apologise()
    return Status.SET_ASIDE


def read_again(mail: IncomingMail, campaign: Campaign) -> bool:
    """For a mail that was set aside, under the campaign lock. False if it still raises, and nothing is changed."""
    with _failure_logged("Reading %s of %s failed again.", mail, campaign):
        # The apology holds the key that the answer needs.
        OutgoingMail.objects.filter(key=f"answer {mail.id}").update(key=f"answer {mail.id} apology")
        with traced(mail):
            mail.status, mail.read_at = _answer_to(mail, campaign).give(), timezone.now()
        mail.save(update_fields=["status", "read_at"])
        return True
    return False


@contextmanager
def traced(mail: IncomingMail, *, is_released: bool = False) -> Iterator[None]:
    """Ties the mail to the receipt that is kept inside. Under the campaign lock, no other can come between."""
    kept = KeptReceipt.objects.filter(seat=mail.answers.seat if mail.answers else None).order_by("-number")
    before = kept.values_list("number", flat=True).first() or 0
    yield
    if receipt := kept.filter(number__gt=before).only("number").first():
        keys = [f"answer {mail.id}{about}" for about in ([" released"] if is_released else ["", " farewell"])]
        answer = OutgoingMail.objects.filter(key__in=keys, kind=OutgoingMail.Kind.RECEIPT).only("id").first()
        MailedOrders.objects.create(receipt=receipt, came_in=mail, answered_in=answer, is_released=is_released)


@contextmanager
def _failure_logged(message: str, *subjects: object) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except (OperationalError, InterfaceError):
        raise  # no fault of the mail: the next beat tries again
    except Exception:
        log.exception(message, *subjects)


def unread_before(campaign_id: int, moment: datetime) -> Literal["none", "waiting", "set aside"]:
    earlier = IncomingMail.objects.filter(campaign_id=campaign_id, received_at__lte=moment)
    # In this order: a mail that stops arriving between the two questions is then found stored.
    if is_arriving(moment) or earlier.filter(status=Status.WAITING).exists():
        return "waiting"
    # A mail that was set aside holds the turn it was read in, and no later one.
    opened_at = Opening.objects.filter(campaign_id=campaign_id).latest().opened_at
    return "set aside" if earlier.filter(status=Status.SET_ASIDE, read_at__gte=opened_at).exists() else "none"
