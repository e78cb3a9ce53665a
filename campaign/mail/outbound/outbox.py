"""Following the journal and sending what is owed. Each function is safe to repeat and to race."""

import logging
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaign.mail.addresses import without_tokens
from campaign.mail.models import Bookmark, OutgoingMail
from campaign.mail.outbound.following import post_for
from campaign.mail.outbound.letters import write
from campaign.mail.outbound.mime import message_of
from campaign.reports.loading import report_and_scene
from campaign.reports.maps import as_png
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign
from campaign.turns.selectors import service_events_after

log = logging.getLogger(__name__)

Status = OutgoingMail.Status
LEASE = timedelta(minutes=3)  # after which a mail whose sender died is sent by another
FIRST_WAIT = timedelta(seconds=5)
LONGEST_WAIT = timedelta(minutes=30)
MOST_ATTEMPTS = 250  # about five days


def campaigns_behind() -> list[int]:
    behind = Campaign.objects.alias(followed=Coalesce("bookmark__sequence", 0)).filter(followed__lt=F("stream__length"))
    return list(behind.order_by("id").values_list("id", flat=True))


@transaction.atomic
def follow_journal(campaign_id: int) -> None:
    bookmark, _created = Bookmark.objects.select_for_update().get_or_create(campaign_id=campaign_id)
    campaign = Campaign.objects.select_related("stream", "referee").get(id=campaign_id)
    seats = {seat.code: seat for seat in campaign.seats.select_related("holder")}
    for sequence, _at, event in service_events_after(campaign, bookmark.sequence, until=campaign.stream.length):
        post_for(event, sequence, campaign, seats)
    bookmark.sequence = campaign.stream.length
    bookmark.save()


def owed() -> list[int]:
    due = OutgoingMail.objects.filter(status=Status.OWED, next_attempt_at__lte=timezone.now())
    return list(due.order_by("id").values_list("id", flat=True))


def retry_now() -> None:
    """For a restart, which may have cut a sending short, or mended the setting that made it fail."""
    OutgoingMail.objects.filter(status=Status.OWED).update(next_attempt_at=timezone.now())


def send(mail_id: int) -> None:
    """At least once: a mail is marked as sent only after it has gone."""
    now, row = timezone.now(), OutgoingMail.objects.filter(id=mail_id, status=Status.OWED)
    if not row.filter(next_attempt_at__lte=now).update(next_attempt_at=now + LEASE, attempts=F("attempts") + 1):
        return
    mail = OutgoingMail.objects.select_related("opening__campaign", "seat__holder", "person").get(id=mail_id)
    try:
        if not mail.text:
            _draw(mail)
        message_of(mail).send()
    except Exception as error:
        cause = without_tokens(f"{type(error).__name__}: {error}").replace("\0", "")
        is_final = mail.attempts >= MOST_ATTEMPTS or _is_refused_for_good(error)
        wait = min(FIRST_WAIT * 2 ** min(mail.attempts - 1, 20), LONGEST_WAIT)
        status = Status.FAILED if is_final else Status.OWED
        row.update(status=status, next_attempt_at=timezone.now() + wait, last_error=cause)
        outlook = "will not be tried again" if is_final else f"will be tried again in {wait}"
        log.warning("The %s was not sent and %s. %s", mail, outlook, cause, exc_info=not isinstance(error, OSError))
    else:
        row.update(status=Status.SENT, sent_at=timezone.now(), last_error="")


def _draw(mail: OutgoingMail) -> None:
    """Here, and not when the report falls due: no lock is held, and one seat's failure delays no other."""
    if mail.seat is None:
        raise ValueError("only a seat has a report")
    with speaking(mail.person.language):
        report, scene = report_and_scene(mail.seat, mail.opening)
        mail.picture = as_png(scene)
    write(mail, report)
    mail.save(update_fields=["subject", "text", "html", "picture"])


def _is_refused_for_good(error: Exception) -> bool:
    """Only 5.1.x, no such mailbox. Other refusals may come from our own settings, which a host can mend."""
    refusals = error.recipients.values() if isinstance(error, SMTPRecipientsRefused) else ()
    return any(code >= 500 and text.startswith(b"5.1.") for code, text in refusals)
