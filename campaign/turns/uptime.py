"""Whether the service was running at a given moment, as far as its heartbeat shows."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from campaign.turns.models import Uptime

# Beats come every second. A busy machine may miss many, so only this long a silence counts as being down.
LONGEST_PAUSE = timedelta(seconds=60)


@transaction.atomic
def record_beat(*, after_restart: bool = False) -> None:
    """A restart is known to be a break, however short."""
    now, latest = timezone.now(), Uptime.objects.order_by("id").last()
    if latest is None or after_restart or now - latest.last_beat > LONGEST_PAUSE:
        Uptime.objects.create(first_beat=now, last_beat=now)
    else:
        Uptime.objects.filter(id=latest.id, last_beat__lt=now).update(last_beat=now)


def last_beat() -> datetime | None:
    return Uptime.objects.order_by("id").values_list("last_beat", flat=True).last()


def was_down(moment: datetime) -> bool:
    if Uptime.objects.filter(first_beat__lte=moment, last_beat__gte=moment).exists():
        return False
    beat = last_beat()
    next_beat_is_coming = beat is not None and beat < moment and timezone.now() - beat <= LONGEST_PAUSE
    return not next_beat_is_coming
