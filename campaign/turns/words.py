"""Schedules and options, as people say them."""

from datetime import timedelta

from babel.dates import get_day_names
from babel.units import format_unit
from django.utils.translation import gettext as _

from campaign.turns.schedules import DAY, Interval, Schedule
from rules.kernel.extras import Option
from rules.kernel.languages import all_of, spoken

_UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


def duration_in_words(length: timedelta) -> str:
    """Exactly, in the largest unit that allows it."""
    seconds = int(length.total_seconds())
    unit = next(unit for unit, size in _UNITS.items() if seconds % size == 0)
    return format_unit(seconds // _UNITS[unit], f"duration-{unit}", locale=spoken())


def schedule_in_words(schedule: Schedule) -> str:
    if isinstance(schedule, Interval):
        if schedule.length == DAY:
            return _("A turn a day")
        return _("Each turn lasts %(time)s") % {"time": duration_in_words(schedule.length)}
    clock = {"time": f"{schedule.at:%H:%M}", "zone": schedule.zone.replace("_", " ")}
    if len(schedule.days) == 7:
        return _("Every day at %(time)s (%(zone)s)") % clock
    days = all_of(get_day_names(locale=spoken())[day] for day in schedule.days)
    return _("Every %(days)s at %(time)s (%(zone)s)") % {"days": days, **clock}


def value_in_words(option: Option, value: object) -> str:
    """Empty if the option has no value."""
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    names = {choice: name() for choice, name in option.choices}
    values = value if isinstance(value, tuple | list) else () if value in (None, "") else (value,)
    return all_of(names.get(str(each), str(each)) for each in values) if values else ""
