"""When the service was running, as far as its heartbeat shows."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import Error as DatabaseFailure
from django.db import transaction
from django.utils import timezone

from campaign.turns.models import Uptime
from campaign.turns.signals import clock_set_back

# Beats come every second. A busy machine may miss many, so only this long a silence counts as being down.
LONGEST_PAUSE = timedelta(seconds=60)
# So long a break may be a clock that has leapt ahead, and that will soon be put right.
LEAP, DOUBT = timedelta(days=1), timedelta(hours=1)

HEARTBEAT, LISTENER = Uptime.Part.HEARTBEAT, Uptime.Part.LISTENER

_unrecorded: set[Uptime.Part] = set()  # whose last beat in this process the database refused


class Break(NamedTuple):
    began: datetime
    ended: datetime  # now, if it goes on


def record_beat(part: Uptime.Part = HEARTBEAT, *, after_restart: bool = False) -> None:
    """A restart is known to be a break, however short. So is a database that refused a beat: it refused mail too."""
    try:
        _record(part, is_break=after_restart or part in _unrecorded)
    except DatabaseFailure:
        _unrecorded.add(part)
        raise
    _unrecorded.discard(part)


@transaction.atomic
def _record(part: Uptime.Part, *, is_break: bool) -> None:
    # In this order, or a beat that had waited for another would take the clock to have gone back.
    latest, now = Uptime.objects.select_for_update().filter(part=part).order_by("id").last(), timezone.now()
    if latest and part == HEARTBEAT and latest.last_beat - now > LONGEST_PAUSE:
        _follow_clock_back(latest, now)
    elif latest is None or is_break or abs(now - latest.last_beat) > LONGEST_PAUSE:
        Uptime.objects.create(part=part, first_beat=now, last_beat=now)
    else:
        Uptime.objects.filter(id=latest.id, last_beat__lt=now).update(last_beat=now)


def _follow_clock_back(latest: Uptime, now: datetime) -> None:
    """A clock that comes back into a break had leapt over that break: what it has shown since was false."""
    beats = Uptime.objects.filter(part=HEARTBEAT)
    if beats.filter(id__gt=latest.id).exists():
        return  # another beat has seen to it
    earlier = beats.filter(first_beat__lte=now)
    had_leapt = earlier.exists() and not earlier.filter(last_beat__gte=now).exists()
    if had_leapt:
        Uptime.objects.filter(first_beat__gt=now).delete()
    Uptime.objects.create(first_beat=now, last_beat=now)
    clock_set_back.send(sender=None, by=latest.last_beat - now, had_leapt=had_leapt)


def last_beat(part: Uptime.Part = HEARTBEAT) -> datetime | None:
    return Uptime.objects.filter(part=part).order_by("id").values_list("last_beat", flat=True).last()


def is_running() -> bool:
    beat = last_beat()
    return beat is not None and timezone.now() - beat <= LONGEST_PAUSE


def running_since() -> datetime | None:
    return Uptime.objects.filter(part=HEARTBEAT).order_by("id").values_list("first_beat", flat=True).last()


def breaks_since(moment: datetime) -> list[Break]:
    """A listener that has not run since then does not count: that host takes its mail in by another door."""
    now = timezone.now()
    runs = Uptime.objects.filter(last_beat__gte=moment - LONGEST_PAUSE, first_beat__lte=now).order_by("first_beat")
    found = list(runs)
    heartbeat, listener = ([run for run in found if run.part == part] for part in (HEARTBEAT, LISTENER))
    has_listener = any(run.last_beat >= moment for run in listener)
    return [*_between(heartbeat, moment, now), *(_between(listener, moment, now) if has_listener else ())]


def _between(runs: list[Uptime], start: datetime, now: datetime) -> list[Break]:
    breaks, reached = [], start
    for run in runs:
        if run.first_beat > reached:
            breaks.append(Break(reached, run.first_beat))
        reached = max(reached, run.last_beat)
    next_beat_is_coming = any(now - run.last_beat <= LONGEST_PAUSE for run in runs)
    return breaks if next_beat_is_coming else [*breaks, Break(reached, now)]


def trusted_time() -> datetime:
    """The time to go by for what cannot be undone: for an hour after a long break, that of its beginning."""
    now = timezone.now()
    runs = list(Uptime.objects.filter(part=HEARTBEAT).order_by("-id")[:2])
    if len(runs) == 2 and runs[0].first_beat - runs[1].last_beat > LEAP and now - runs[0].first_beat < DOUBT:
        return runs[1].last_beat
    return now
