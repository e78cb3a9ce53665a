"""Whether the service was running at a given moment, as far as its heartbeat shows."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from campaign.turns.models import Uptime

# Beats come every second. A busy machine may miss many, so only this long a silence counts as being down.
LONGEST_PAUSE = timedelta(seconds=60)

HEARTBEAT, LISTENER = Uptime.Part.HEARTBEAT, Uptime.Part.LISTENER


@transaction.atomic
def record_beat(part: Uptime.Part = HEARTBEAT, *, after_restart: bool = False) -> None:
    """A restart is known to be a break, however short."""
    now, latest = timezone.now(), Uptime.objects.filter(part=part).order_by("id").last()
    if latest is None or after_restart or now - latest.last_beat > LONGEST_PAUSE:
        Uptime.objects.create(part=part, first_beat=now, last_beat=now)
    else:
        Uptime.objects.filter(id=latest.id, last_beat__lt=now).update(last_beat=now)


def last_beat(part: Uptime.Part = HEARTBEAT) -> datetime | None:
    return Uptime.objects.filter(part=part).order_by("id").values_list("last_beat", flat=True).last()


def was_down(moment: datetime, part: Uptime.Part = HEARTBEAT) -> bool:
    if Uptime.objects.filter(part=part, first_beat__lte=moment, last_beat__gte=moment).exists():
        return False
    beat = last_beat(part)
    next_beat_is_coming = beat is not None and beat < moment and timezone.now() - beat <= LONGEST_PAUSE
    return not next_beat_is_coming


def was_outage(moment: datetime, *, since: datetime) -> bool:
    """A listener that has not run `since` does not count: that host takes its mail in by another door."""
    has_listener = Uptime.objects.filter(part=LISTENER, last_beat__gte=since).exists()
    return was_down(moment) or (has_listener and was_down(moment, LISTENER))


def running_since() -> datetime | None:
    return Uptime.objects.filter(part=HEARTBEAT).order_by("id").values_list("first_beat", flat=True).last()
