"""Reports that could not be sent in good time: their readers have lost that part of the turn."""

from collections.abc import Collection

from django.db.models import Q
from django.utils import timezone

from campaign.mail.models import OutgoingMail
from campaign.turns.models import Opening
from campaign.turns.uptime import Break


def report_delays(opening: Opening, seats: Collection[str]) -> list[Break]:
    """Not one that bounced: the referee has been told, and no wait would mend it."""
    reports = OutgoingMail.objects.filter(key__in=[f"report {opening.id} {code}" for code in seats])
    delayed = reports.filter(Q(status=OutgoingMail.Status.OWED, attempts__gt=0) | Q(sent_at__isnull=False))
    return [
        Break(opening.opened_at, sent_at or timezone.now()) for sent_at in delayed.values_list("sent_at", flat=True)
    ]
