"""Following the journal and sending what is owed. Each function is safe to repeat and to race."""

import logging
import re
from datetime import datetime, timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact
from django.utils import timezone

from campaign import logs
from campaign.mail.models import Bookmark, OutgoingMail
from campaign.mail.outbound import corrections
from campaign.mail.outbound.bounces import fit_to_keep, note_loss
from campaign.mail.outbound.following import post_for
from campaign.mail.outbound.letters import gist_of, write
from campaign.mail.outbound.mime import deliver
from campaign.reports.backlog import with_messages
from campaign.reports.loading import report_and_scene
from campaign.reports.maps import as_png
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign
from campaign.turns.models import Opening
from campaign.turns.selectors import service_events_after

log = logging.getLogger(__name__)

Status = OutgoingMail.Status
# After this, a mail whose sender died is sent by another. One that is only slow keeps it by its claim (see `shifts`),
# which Celery's workers cannot take on SQLite.
LEASE = timedelta(seconds=180 if settings.CELERY_BROKER_URL and connection.vendor == "sqlite" else 10)
FIRST_WAIT = timedelta(seconds=5)
LONGEST_WAIT = timedelta(minutes=30)
MOST_ATTEMPTS = 250  # about five days
MOST_LISTED = 1000  # more than any number of workers sends before the list is drawn up again


def campaigns_behind(*, but_opened_since: datetime | None = None) -> list[int]:
    behind = Campaign.objects.alias(followed=Coalesce("bookmark__sequence", 0)).filter(followed__lt=F("stream__length"))
    if but_opened_since:
        new = Opening.objects.filter(campaign=OuterRef("id"), is_open=True, opened_at__gte=but_opened_since)
        behind = behind.exclude(Exists(new.filter(sequence__gt=OuterRef("followed"))))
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


def owed(*, but_opened_since: datetime | None = None, worker: int | None = None) -> list[int]:
    """Answers first, since somebody is waiting for each, and last the reports that are still to be drawn.

    A campaign's reports share their game and much of their maps. So each `worker` has an order of its own for the
    campaigns, and seldom meets another in one.
    """
    due = OutgoingMail.objects.filter(status=Status.OWED, next_attempt_at__lte=timezone.now())
    if but_opened_since:
        due = due.exclude(subject="", opening__opened_at__gte=but_opened_since)
    ranked = due.annotate(is_blank=Exact(F("subject"), "")).order_by("-is_answer", "is_blank", "id")
    rows = list(ranked.values_list("id", "is_answer", "is_blank", "opening__campaign")[:MOST_LISTED])
    blank = [(id, campaign) for id, is_answer, is_blank, campaign in rows if is_blank and not is_answer]
    if worker is not None:
        # Within batches, so that no campaign is put last again and again.
        blank.sort(key=lambda row: (row[0] // MOST_LISTED, hash((worker, row[1]))))
    return [row[0] for row in (*rows[: len(rows) - len(blank)], *blank)]


def retry_now() -> None:
    """For a restart, which may have cut a sending short, or mended the setting that made it fail."""
    OutgoingMail.objects.filter(status=Status.OWED).update(next_attempt_at=timezone.now())


def send(mail_id: int) -> None:
    """At least once: a mail is marked as sent only after it has gone."""
    now, row = timezone.now(), OutgoingMail.objects.filter(id=mail_id, status=Status.OWED)
    if not row.filter(next_attempt_at__lte=now).update(next_attempt_at=now + LEASE, attempts=F("attempts") + 1):
        return
    mail = OutgoingMail.objects.select_related("opening__campaign", "seat__holder", "person").get(id=mail_id)
    if mail.subscription == OutgoingMail.Subscription.REMINDERS and not mail.opening.is_open:
        row.update(status=Status.LAPSED)
        return
    if corrections.is_annulled_report(mail):
        corrections.drop(mail)
        return
    try:
        if not mail.text and not _draw(mail):
            row.update(status=Status.SPARED)
            return
        provider_id = deliver(mail)
    except Exception as error:
        _note_failure(mail, error)
    else:
        sent = {"sent_at": timezone.now(), "provider_id": provider_id}
        if not row.update(status=Status.SENT, last_error="", **sent):
            OutgoingMail.objects.filter(id=mail_id).update(**sent)  # word of its delivery, or a bounce, came first
        logs.note(log, "Mail sent.", turn=mail.opening.turn, **_facts(mail))


def wait_after(attempts: int) -> timedelta:
    return min(FIRST_WAIT * (1 << min(attempts - 1, 20)), LONGEST_WAIT)


def _note_failure(mail: OutgoingMail, error: Exception) -> None:
    from anymail.exceptions import AnymailError  # slow to import, and most commands send nothing

    refusal = final_refusal(error)
    cause = fit_to_keep(refusal or f"{type(error).__name__}: {error}")
    if refusal or mail.attempts >= MOST_ATTEMPTS:
        note_loss(mail, Status.BOUNCED if refusal else Status.FAILED, cause)
        outcome, outlook = "bounced" if refusal else "failed", "will not be tried again"
    else:
        wait = wait_after(mail.attempts)
        OutgoingMail.objects.filter(id=mail.id).update(next_attempt_at=timezone.now() + wait, last_error=cause)
        outcome, outlook = "deferred", f"will be tried again in {wait}"
    # A server's own words may repeat the reply address, and a traceback would show them whole.
    is_our_fault = not isinstance(error, (OSError, AnymailError))
    facts = {**_facts(mail), "outcome": outcome}
    log.warning("The %s was not sent and %s. %s", mail, outlook, cause, exc_info=is_our_fault, extra=facts)


def _facts(mail: OutgoingMail) -> dict[str, str | int]:
    return {"outgoing": mail.id, "kind": mail.kind, "campaign": mail.opening.campaign.slug, "attempts": mail.attempts}


def _draw(mail: OutgoingMail) -> bool:
    """Here, and not when the report falls due: no lock is held, and one seat's failure delays no other.

    False if it is not worth a mail.
    """
    if mail.seat is None:
        raise ValueError("only a seat has a report")
    with speaking(mail.person.language):
        report, scene = report_and_scene(mail.seat, mail.opening)
        was_asked_for = mail.key != f"report {mail.opening_id} {mail.seat.code}"
        if report.is_routine and not (mail.gist or was_asked_for):
            return False
        report, mail.picture = with_messages(report, gist_of(mail)), as_png(scene)
    write(mail, report)
    mail.save(update_fields=["subject", "text", "html", "picture"])
    return True


def final_refusal(error: Exception) -> str:
    """Only what is about the reader's mailbox. Other refusals may come from our own settings, which a host can mend."""
    from anymail.exceptions import AnymailRecipientsRefused

    if isinstance(error, AnymailRecipientsRefused):
        return "The provider refuses to write to this address."
    if isinstance(error, SMTPRecipientsRefused):
        [(code, words)] = error.recipients.values()
    elif isinstance(error, SMTPDataError) and isinstance(error.smtp_error, bytes):
        code, words = error.smtp_code, error.smtp_error
    else:
        return ""
    text = words.decode(errors="replace")
    if enhanced := re.match(r"5\.(\d)\.\d", text):
        is_mailbox = enhanced[1] in "12"  # RFC 3463: the address, or the mailbox
    else:
        is_mailbox = isinstance(error, SMTPRecipientsRefused) and 550 <= code <= 553
    is_about_us = re.search(r"\b(sender|relay(ing)?(?! recipient)|auth\w*)\b(?![@.-]\w)", text, re.IGNORECASE)
    return f"{code} {text}" if code >= 500 and is_mailbox and not is_about_us else ""
