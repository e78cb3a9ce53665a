"""A battle's deadlines. Each turn gets its share of the waking hours that are left, so time saved goes to the rest."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from itertools import count, takewhile
from zoneinfo import ZoneInfo

from campaign.roster.models import Campaign
from campaign.turns.holidays import Holidays
from campaign.turns.schedules import DAY, whole_second
from campaign.turns.selectors import games_after, history_of
from rules.kernel.ruleset import Step

MORNING, NIGHT = time(8), time(22)
MARGIN = timedelta(hours=1)  # between the last turn's deadline and the window's, or a quarter of what is left
LEAST_WAKING = timedelta(minutes=10)  # a turn that would have less takes its share of the night too
SHORTEST = timedelta(minutes=1)  # even if the game may then outlast its window
OVERTIME = timedelta(hours=2)  # of waking time for a turn, in a window that is held past its deadline


@dataclass(frozen=True)
class WakingHours:
    zone: str
    holidays: Holidays

    def between(self, start: datetime, end: datetime) -> timedelta:
        spans = takewhile(lambda span: span[0] < end, self._spans(start))
        return sum((min(ends, end) - begins for begins, ends in spans), timedelta())

    def after(self, start: datetime, length: timedelta) -> datetime:
        spans = self._spans(start)
        begins, ends = next(spans)
        while length > ends - begins:
            length -= ends - begins
            begins, ends = next(spans)
        return begins + length

    def _spans(self, start: datetime) -> Iterator[tuple[datetime, datetime]]:
        zone = ZoneInfo(self.zone)
        for day in (start.astimezone(zone).date() + n * DAY for n in count()):
            begins, ends = (datetime.combine(day, hour, zone).astimezone(UTC) for hour in (MORNING, NIGHT))
            if ends >= start and not self.holidays.has_day(day):
                yield max(begins, start), ends


def turn_deadline(
    child: Campaign, step: Step, turn: int, holidays: Holidays, now: datetime, at_least: datetime | None = None
) -> datetime:
    """The latest that any player who is awaited is owed, by their own clock."""
    link = child.link
    link.refresh_from_db(fields=["closes_at"])
    part = step.share / max(link.length - _shares_before(child, turn), step.share) if step.share else 0
    awaited = child.seats.filter(code__in=step.awaits).exclude(holder=None)
    zones = set(awaited.values_list("holder__zone", flat=True)) or {child.referee.zone}
    return max(_owed(WakingHours(zone, holidays), part, now, link.closes_at, at_least) for zone in zones)


def _owed(hours: WakingHours, part: float, now: datetime, closes_at: datetime, at_least: datetime | None) -> datetime:
    """No more than its part of what is left, or a player who is losing could stall until the game was void."""
    if closes_at <= now:
        return hours.after(now, OVERTIME).replace(second=0, microsecond=0)
    end = closes_at - min(MARGIN, (closes_at - now) / 4)
    if (waking := hours.between(now, end) * part) >= LEAST_WAKING:
        deadline = hours.after(now, waking).replace(second=0, microsecond=0)
    else:
        deadline = whole_second(now + max((end - now) * part, SHORTEST))
    if at_least and at_least > deadline:
        awake = hours.after(at_least, timedelta())
        deadline = awake if awake < end else at_least
    return min(deadline, closes_at)


def _shares_before(child: Campaign, turn: int) -> float:
    played = list(history_of(child).filter(turn__lt=turn).values_list("sequence", flat=True))
    return sum(game.step.share for _sequence, game in games_after(child, played)) if played else 0
