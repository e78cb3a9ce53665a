"""When turns fall due: after an interval, or on weekdays at a local time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from campaign.roster.locales import read_zone
from campaign.turns.holidays import NO_HOLIDAYS, Holidays
from rules.kernel.ruleset import Window
from rules.kernel.words import clean, key, nearest

DAY = timedelta(days=1)
LONGEST = 366 * DAY
EVENING = time(20)

_UNITS = {
    7 * 86400: "w week weeks sem semaine semaines",
    86400: "d day days j jour jours",
    3600: "h hr hrs hour hours heure heures",
    60: "m min mins mn minute minutes",
    1: "s sec secs second seconds seconde secondes",
}
_SECONDS = {name: seconds for seconds, names in _UNITS.items() for name in names.split()}
_AMOUNT = re.compile(r"([0-9]{1,9}(?:[.,][0-9]{1,3})?) ?([a-z]+) ?")

_ENGLISH = ("MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY")
_FRENCH = ("LUNDI", "MARDI", "MERCREDI", "JEUDI", "VENDREDI", "SAMEDI", "DIMANCHE")
_DAYS = {name: number for names in (_ENGLISH, _FRENCH) for number, name in enumerate(names)}
_FILLERS = {"", "AND", "AT", "ON", "EVERY", "ET", "A", "LE", "LES", "TOUS", "CHAQUE"}
_DAILY = {"DAILY", "DAY", "JOUR", "JOURS"}
_CLOCK = re.compile(r"(?<![\w/+-])([0-9]{1,2})(?=[:h.]| ?[aph])(?: ?[:h.] ?([0-9]{2})?)? ?(am|pm)?(?!\w)", re.I)
_HOW = "Write an interval such as 3d, or days and a time such as “mon,thu 20:00 Europe/Paris”."


class ScheduleError(ValueError):
    pass


@dataclass(frozen=True)
class Interval:
    length: timedelta

    def __str__(self) -> str:
        return spell_duration(self.length)

    @property
    def usual_turn(self) -> timedelta:
        return self.length

    def next_deadline(
        self, now: datetime, share: float = 1.0, last: datetime | None = None, holidays: Holidays = NO_HOLIDAYS
    ) -> datetime:
        length = self.length * share
        # Counted from the last deadline if it was kept, or the seconds that resolving takes would add up over a year.
        if last and timedelta() <= now - last <= min(length / 100, timedelta(minutes=10)):
            return holidays.after(last, length)
        return whole_second(holidays.after(now, length))

    def after_full_turn(self, now: datetime, share: float = 1.0, holidays: Holidays = NO_HOLIDAYS) -> datetime:
        return self.next_deadline(now, share, None, holidays)


@dataclass(frozen=True)
class Weekly:
    days: tuple[int, ...]  # in order; Monday is 0
    at: time
    zone: str

    def __str__(self) -> str:
        return f"{','.join(_ENGLISH[day][:3].lower() for day in self.days)} {self.at:%H:%M} {self.zone}"

    def next_deadline(
        self, now: datetime, share: float = 1.0, last: datetime | None = None, holidays: Holidays = NO_HOLIDAYS
    ) -> datetime:
        """A turn that opens just before a usual time skips it: players get at least half the shortest usual turn."""
        return self.first_after(holidays.after(now, self.shortest_turn * share / 2), holidays)

    def after_full_turn(self, now: datetime, share: float = 1.0, holidays: Holidays = NO_HOLIDAYS) -> datetime:
        # Neither the moments that resolving takes nor a change of the clocks should cost a whole week.
        owed = max(self.shortest_turn * share - timedelta(minutes=70), timedelta())
        return self.first_after(holidays.after(now, owed), holidays)

    @property
    def usual_turn(self) -> timedelta:
        return 7 * DAY / len(self.days)

    @property
    def shortest_turn(self) -> timedelta:
        return DAY * min((b - a) % 7 or 7 for a, b in zip(self.days, (*self.days[1:], self.days[0]), strict=True))

    def first_after(self, earliest: datetime, holidays: Holidays) -> datetime:
        first = earliest.astimezone(ZoneInfo(self.zone)).date()
        dates = (first + timedelta(days=n) for n in count())
        usual = (self._on(day) for day in dates if day.weekday() in self.days and not holidays.has_day(day))
        return next(moment for moment in usual if moment > earliest)

    def _on(self, day: date) -> datetime:
        return datetime.combine(day, self.at, ZoneInfo(self.zone)).astimezone(UTC)


Schedule = Interval | Weekly


def window_deadline(
    window: Window, schedule: Schedule, zone: str, now: datetime, holidays: Holidays = NO_HOLIDAYS
) -> datetime:
    """The day after the next meeting that is at least a day away, or else `days` from now.

    `zone` is for a schedule that has none. Clubs are taken to meet in the evening, and not on holidays.
    """
    hour, tzinfo = (schedule.at, ZoneInfo(schedule.zone)) if isinstance(schedule, Weekly) else (EVENING, ZoneInfo(zone))
    today, earliest = now.astimezone(tzinfo).date(), holidays.after(now, DAY)

    def can_meet(day: date) -> bool:
        return datetime.combine(day, EVENING, tzinfo) >= earliest and not holidays.has_day(day)

    nights = (next(filter(can_meet, _dates(meeting, today)), None) for meeting in window.meetings)
    if night := min(filter(None, nights), default=None):
        due = next(night + n * DAY for n in count(1) if not holidays.has_day(night + n * DAY))
        return datetime.combine(due, hour, tzinfo).astimezone(UTC)
    return whole_second(holidays.after(now, window.days * DAY))


def _dates(meeting: str, today: date) -> Iterator[date]:
    if meeting[:1].isdigit():
        return iter([date.fromisoformat(meeting)])
    first = today + DAY * ((_day(meeting) - today.weekday()) % 7)
    return (first + 7 * n * DAY for n in count())


def read_schedule(text: str, zone: str = "UTC") -> Schedule:
    """`zone` is for weekdays that come without one."""
    text = clean(text)
    if not re.match(r"-?[0-9]", text):
        return _weekly(text, zone)
    length = read_duration(text)
    if not length:
        raise ScheduleError("A turn must last at least a second.")
    return Interval(length)


def read_duration(text: str) -> timedelta:
    typed = clean(text).lower()
    if typed == "0":
        return timedelta()
    amounts = _AMOUNT.findall(typed)
    if not amounts or _AMOUNT.sub("", typed) or any(unit not in _SECONDS for _number, unit in amounts):
        raise ScheduleError(f"“{text}” is not a length of time. Write it like 3d, 12h, 1d12h, 30m or 20s.")
    seconds = round(sum(float(number.replace(",", ".")) * _SECONDS[unit] for number, unit in amounts))
    if seconds > LONGEST.total_seconds():
        raise ScheduleError(f"“{text}” is too long: the most is {LONGEST.days} days.")
    return timedelta(seconds=seconds)


def spell_duration(length: timedelta) -> str:
    left, parts = int(length.total_seconds()), []
    for unit in "dhms":
        number, left = divmod(left, _SECONDS[unit])
        if number:
            parts.append(f"{number}{unit}")
    return "".join(parts) or "0s"


def _weekly(text: str, zone: str) -> Weekly:
    clock = _CLOCK.search(text)
    if not clock:
        raise ScheduleError(f"“{text}” gives no time of day. {_HOW}")
    hour, minute, half = int(clock[1]), int(clock[2] or 0), (clock[3] or "").lower()
    if minute > 59 or hour > (12 if half else 23):
        raise ScheduleError(f"“{clock[0].strip()}” is not a time of day.")
    if half:
        hour = hour % 12 + (12 if half == "pm" else 0)
    words = re.split(r"[\s,;/+&]+", re.sub(r"\s*[-–]\s*", "-", text[: clock.start()]))
    days = {day for word in words if key(word) not in _FILLERS for day in _days(word)}
    if not days:
        raise ScheduleError(f"“{text}” names no day. {_HOW}")
    try:
        return Weekly(tuple(sorted(days)), time(hour, minute), read_zone(text[clock.end() :].strip(" ,()") or zone))
    except ValueError as error:
        raise ScheduleError(str(error)) from None


def _days(word: str) -> list[int]:
    if key(word) in _DAILY:
        return list(range(7))
    first, _dash, last = word.partition("-")
    start, end = _day(first), _day(last or first)
    return [(start + n) % 7 for n in range((end - start) % 7 + 1)]


def _day(word: str) -> int:
    typed = key(word)
    for name, number in _DAYS.items():
        if len(typed) >= 3 and f"{name}S".startswith(typed):
            return number
    near = nearest(typed, _DAYS)
    raise ScheduleError(f"“{word}” is not a day of the week. {f'Did you mean {near.lower()}?' if near else _HOW}")


def whole_second(moment: datetime) -> datetime:
    return (moment + timedelta(microseconds=999_999)).replace(microsecond=0)
