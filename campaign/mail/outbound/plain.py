"""The outbox for mail that belongs to no turn, such as a sign-in link or an invitation."""

import hashlib
import logging
from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from campaign import logs
from campaign.mail.addresses import MASTHEAD, new_token
from campaign.mail.models import PlainMail
from campaign.mail.outbound.bounces import fit_to_keep
from campaign.mail.outbound.mime import plain_message_of
from campaign.mail.outbound.outbox import LEASE, final_refusal, wait_after
from campaign.reports.html import as_html
from campaign.reports.text import as_text
from campaign.roster.services import person_at
from campaign.turns.signals import announce_work
from rules.kernel.report import Report
from rules.kernel.words import clean

log = logging.getLogger(__name__)


def post(*, to: str, report: Report, key: str = "", useful_for: timedelta = timedelta(days=5)) -> None:
    """In the language being spoken. The report's title is the subject, and a key that was used before posts nothing."""
    now, masthead = timezone.now(), f"{MASTHEAD}{urlsplit(settings.VEDETTE_URL).hostname}"
    reader = person_at(to)
    mail = {
        "to": to,
        "subject": clean(report.title),
        "text": as_text(report, masthead=masthead),
        "html": "" if reader and not reader.takes_html else as_html(report, masthead=masthead),
        "created_at": now,
        "next_attempt_at": now,
        "lapses_at": now + useful_for,
        "is_keyed": bool(key),
    }
    PlainMail.objects.get_or_create(digest=hashlib.sha256((key or new_token()).encode()).hexdigest(), defaults=mail)
    announce_work()


def owed() -> list[int]:
    due = PlainMail.objects.filter(next_attempt_at__lte=timezone.now())
    return list(due.order_by("id").values_list("id", flat=True))


def retry_now() -> None:
    PlainMail.objects.filter(next_attempt_at__isnull=False).update(next_attempt_at=timezone.now())


def send(mail_id: int) -> None:
    """At least once, and safe to race."""
    now, row = timezone.now(), PlainMail.objects.filter(id=mail_id)
    if not row.filter(next_attempt_at__lte=now).update(next_attempt_at=now + LEASE, attempts=F("attempts") + 1):
        return
    mail = row.get()
    if mail.lapses_at <= now:
        log.warning("The %s could not be sent while it was of use, and is dropped.", mail)
    elif not _is_settled_by_sending(mail):
        row.update(next_attempt_at=timezone.now() + wait_after(mail.attempts))
        return
    # Its links are secrets, and its reader may be a stranger: at most its key is kept.
    if mail.is_keyed:
        row.update(to="", subject="", text="", html="", next_attempt_at=None)
    else:
        row.delete()


def _is_settled_by_sending(mail: PlainMail) -> bool:
    from anymail.exceptions import AnymailError  # slow to import, and most commands send nothing

    try:
        plain_message_of(mail).send()
    except Exception as error:
        refusal = final_refusal(error)
        # Anymail's own words repeat the provider's answer, which may quote the mail.
        words = f"status {error.status_code}" if isinstance(error, AnymailError) else error
        cause = fit_to_keep(refusal or f"{type(error).__name__}: {words}")
        outlook, outcome = ("will not", "bounced") if refusal else ("will", "deferred")
        fields = {"plain": mail.id, "attempts": mail.attempts, "outcome": outcome}
        log.warning("The %s was not sent and %s be tried again. %s", mail, outlook, cause, extra=fields)
        return bool(refusal)
    logs.note(log, "Mail sent.", plain=mail.id, attempts=mail.attempts)
    return True
