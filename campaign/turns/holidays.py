"""Days in which no deadline falls, and which do not count as time to order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo


class Holiday(NamedTuple):
    first: date
    last: date


@dataclass(frozen=True)
class Holidays:
    ranges: tuple[Holiday, ...] = ()  # in order; they may overlap
    zone: str = "UTC"  # each day runs from midnight to midnight there

    @classmethod
    def read(cls, stored: Iterable[Sequence[str]], zone: str) -> Self:
        return cls(tuple(sorted(Holiday(*map(date.fromisoformat, pair)) for pair in stored)), zone)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.zone)).date()

    def has_day(self, day: date) -> bool:
        return any(first <= day <= last for first, last in self.ranges)

    def covers(self, moment: datetime) -> bool:
        return self.has_day(self.day_of(moment))

    def after(self, start: datetime, length: timedelta) -> datetime:
        """When that much time has passed outside them."""
        for begins, ends in self._spans(start):
            if start + length < begins:
                break
            start, length = ends, length - (begins - start)
        return start + length

    def between(self, start: datetime, end: datetime) -> timedelta:
        """The time that passes outside them."""
        off = (min(ends, end) - begins for begins, ends in self._spans(start) if begins < end)
        return max(end - start - sum(off, timedelta()), timedelta())

    def _spans(self, start: datetime) -> Iterator[tuple[datetime, datetime]]:
        """What is left of each from `start` on, with no moment counted twice."""
        for first, last in self.ranges:
            if (ends := self._midnight(last + timedelta(days=1))) > start:
                yield max(self._midnight(first), start), ends
                start = ends

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), ZoneInfo(self.zone)).astimezone(UTC)


NO_HOLIDAYS = Holidays()
