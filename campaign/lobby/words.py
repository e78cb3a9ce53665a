"""A schedule, as people say it."""

from datetime import timedelta

from babel.dates import get_day_names
from babel.units import format_unit
from django.utils.translation import gettext as _

from campaign.turns.schedules import DAY, Interval, Schedule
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
