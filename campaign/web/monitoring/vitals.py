"""The installation's readings. They come from the database, so every process gives the same."""

import math
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from smtplib import SMTPRecipientsRefused
from typing import Any

from django.conf import settings
from django.db.models import BooleanField, Case, Count, F, Min, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.expressions import RawSQL
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaign.archive import nightly
from campaign.journal.models import Entry
from campaign.mail.imap.models import Mailbox
from campaign.mail.models import IncomingMail, OutgoingMail, PlainMail
from campaign.roster.models import Campaign
from campaign.turns.models import Opening
from campaign.turns.uptime import last_beat

# Sending is given up after five days, so a shorter look back would never see a failure.
LOSSES_SINCE = timedelta(days=7)
LOST = (OutgoingMail.Status.FAILED, OutgoingMail.Status.BOUNCED)


@dataclass(frozen=True)
class Age:
    name: str
    meaning: str
    limit: int  # in seconds; beyond it the installation is failing


HEARTBEAT = Age("heartbeat_age", "Since the heartbeat last beat.", 60)
DEADLINE = Age("deadline_lag", "How long the most overdue turn has been due, held and paused ones aside.", 300)
INBOX = Age("inbox_age", "How long the oldest unread mail has waited.", 300)
REPORTS = Age("report_lag", "How long the oldest event has waited for its mail to be put in the outbox.", 300)
OUTBOX = Age("outbox_age", "How long the oldest unsent mail has been owed, deferred addresses aside.", 1800)
MAILBOX = Age("mailbox_age", "Since the IMAP mailbox was last read whole.", 900)
BACKUP = Age("backup_age", "Since the latest nightly backup.", 26 * 3600)
AGES = (HEARTBEAT, DEADLINE, INBOX, REPORTS, OUTBOX, MAILBOX, BACKUP)


@dataclass(frozen=True)
class Vitals:
    ages: dict[Age, float]  # 0 if nothing waits, infinite for what has never happened, absent if it is not set up
    waiting: dict[str, int]
    campaigns: dict[str, int]
    held: dict[str, int]
    set_aside: int
    lost: dict[str, int]

    @property
    def failing(self) -> list[str]:
        return [age.name for age, seconds in self.ages.items() if seconds > age.limit]


def read_vitals() -> Vitals:
    now = timezone.now()

    def since(moment: datetime | None, otherwise: float) -> float:
        return round(max((now - moment).total_seconds(), 0), 3) if moment else otherwise

    queues = {
        "turns": (DEADLINE, _turns_due(now)),
        "inbox": (INBOX, _unread()),
        "reports": (REPORTS, _unreported()),
        "outbox": (OUTBOX, _unsent()),
    }
    ages = {HEARTBEAT: since(last_beat(), math.inf)} | {age: since(queue.oldest, 0) for age, queue in queues.values()}
    if settings.VEDETTE_IMAP:
        mailbox = Mailbox.objects.filter(name=str(settings.VEDETTE_IMAP))
        ages[MAILBOX] = since(mailbox.values_list("read_at", flat=True).first(), math.inf)
    if (backups := nightly.status()).folder:
        ages[BACKUP] = since(backups.latest, math.inf)

    campaigns, held = Counter(dict.fromkeys(Campaign.State.values, 0)), dict.fromkeys(Campaign.Hold.values, 0)
    for state, cause, count in Campaign.objects.values_list("state", "hold_cause").annotate(Count("id")):
        campaigns[state] += count
        if state == Campaign.State.HELD:
            held[cause] = count
    # Spelled as in the index: given parameters, SQLite would read every mail ever sent.
    is_lost = RawSQL("status IN ('failed', 'bounced')", [], BooleanField())
    lost = OutgoingMail.objects.filter(is_lost, created_at__gte=now - LOSSES_SINCE)
    return Vitals(
        ages=ages,
        waiting={name: queue.length for name, (_age, queue) in queues.items()},
        campaigns=dict(campaigns),
        held=held,
        set_aside=IncomingMail.objects.filter(status=IncomingMail.Status.SET_ASIDE).count(),
        lost={status.value: 0 for status in LOST} | dict(lost.values_list("status").annotate(Count("id"))),
    )


@dataclass(frozen=True)
class _Queue:
    length: int
    oldest: datetime | None


def _turns_due(now: datetime) -> _Queue:
    due = Opening.objects.filter(is_open=True, due_at__lte=now, campaign__state=Campaign.State.OPEN)
    return _Queue(**due.aggregate(length=Count("*"), oldest=Min("due_at")))


def _unread() -> _Queue:
    unread = IncomingMail.objects.filter(status=IncomingMail.Status.WAITING)
    return _Queue(**unread.aggregate(length=Count("*"), oldest=Min("received_at")))


def _unreported() -> _Queue:
    behind = Campaign.objects.annotate(followed=Coalesce("bookmark__sequence", 0)).filter(
        followed__lt=F("stream__length")
    )
    next_event = Entry.objects.filter(stream=OuterRef("stream"), sequence=OuterRef("followed") + 1)
    moments = list(behind.annotate(at=Subquery(next_event.values("at"))).values_list("at", flat=True))
    return _Queue(len(moments), min(moments, default=None))


def _unsent() -> _Queue:
    """An address that the mail server keeps deferring is no fault of the installation, and lasts for days."""
    # A message kept for a digest was written long before it was owed. Only a failed attempt loses that moment.
    has_failed = Q(attempts__gt=1) | ~Q(last_error="")
    owed_since = Case(When(has_failed, then="created_at"), default="next_attempt_at")
    is_deferred = Q(last_error__startswith=SMTPRecipientsRefused.__name__)
    # What has failed since the last mail went may show a server that defers everyone.
    last_sent = Coalesce(Subquery(_latest_sendings()[:1]), Value(datetime.fromtimestamp(0, UTC)))
    is_newer = Q(created_at__gt=last_sent)
    owed = OutgoingMail.objects.filter(status=OutgoingMail.Status.OWED).aggregate(
        length=Count("*"),
        oldest=Min(owed_since, filter=~is_deferred),
        deferred_since=Min("created_at", filter=is_deferred & is_newer),
        addresses=Count("to", distinct=True, filter=is_deferred & is_newer),
    )
    # These keep no cause, so only another mail's going shows that the fault lies with their address.
    plain = PlainMail.objects.filter(next_attempt_at__isnull=False).aggregate(
        length=Count("*"), oldest=Min("created_at", filter=Q(attempts__lte=1) | is_newer)
    )
    moments = owed["oldest"], plain["oldest"], owed["deferred_since"] if owed["addresses"] > 1 else None
    return _Queue(owed["length"] + plain["length"], min(filter(None, moments), default=None))


def _latest_sendings() -> QuerySet[OutgoingMail, Any]:
    """Among the newest mails only: `sent_at` has no index."""
    newest = Subquery(OutgoingMail.objects.filter(id__gt=0).order_by("-id").values("id")[:1])
    return (
        OutgoingMail.objects.filter(id__gt=newest - 100, sent_at__isnull=False).order_by("-sent_at").values("sent_at")
    )
