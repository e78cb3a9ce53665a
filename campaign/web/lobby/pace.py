"""The fields that set a campaign's pace, in the lobby and in the console."""

from datetime import timedelta
from typing import Any

from babel.dates import get_day_names
from django import forms
from django.utils.translation import gettext_lazy

from campaign.turns.schedules import DAY, EVENING, Interval, Schedule, Weekly
from rules.kernel.languages import spoken

HOUR = timedelta(hours=1)
SUNDAY = 6
UNITS = {"days": DAY, "hours": HOUR}
OF_RHYTHM = {"interval": ("every", "unit"), "weekly": ("days", "at", "zone")}


class PaceFields(forms.Form):
    """A subclass adds `zone`, whose choices depend on the zone in use."""

    rhythm = forms.ChoiceField(
        label=gettext_lazy("Orders are due"),
        choices=[("interval", gettext_lazy("At a steady pace")), ("weekly", gettext_lazy("On set days"))],
        widget=forms.RadioSelect,
    )
    every = forms.IntegerField(label=gettext_lazy("A turn lasts"), min_value=1, max_value=366, required=False)
    unit = forms.ChoiceField(
        label=gettext_lazy("Counted in"),
        choices=[("days", gettext_lazy("days")), ("hours", gettext_lazy("hours"))],
        required=False,
    )
    days = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Days"),
        choices=lambda: [(day, get_day_names(locale=spoken())[day].capitalize()) for day in range(7)],
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    at = forms.TimeField(
        label=gettext_lazy("Time"),
        input_formats=["%H:%M", "%H:%M:%S", "%Hh%M", "%Hh"],
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
        required=False,
    )
    early_close = forms.BooleanField(label=gettext_lazy("Close a turn as soon as everyone is ready"), required=False)
    grace = forms.IntegerField(
        label=gettext_lazy("Hours of grace"),
        help_text=gettext_lazy("Past the deadline, for those who have sent nothing."),
        min_value=0,
        max_value=24 * 30,
        required=False,
    )
    reminder = forms.IntegerField(
        label=gettext_lazy("Reminder, hours before"),
        help_text=gettext_lazy("If empty, a quarter of a turn, and a day at most. With 0, none."),
        min_value=0,
        max_value=24 * 366,
        required=False,
    )

    def typed_schedule(self) -> Schedule | None:
        """For `clean`. None if one of its fields has an error."""
        typed = self.cleaned_data
        for rhythm, names in OF_RHYTHM.items():
            for name in names:
                if rhythm != typed.get("rhythm"):
                    self.errors.pop(name, None)  # it is out of sight
                elif name in typed and not typed[name]:
                    self.add_error(name, self.fields[name].error_messages["required"])
        if "rhythm" not in typed or not all(name in typed for name in OF_RHYTHM[typed["rhythm"]]):
            return None
        if typed["rhythm"] == "weekly":
            return Weekly(tuple(sorted(set(typed["days"]))), typed["at"], typed["zone"])
        return Interval(typed["every"] * UNITS[typed["unit"]])


def schedule_fields(schedule: Schedule, zone: str) -> dict[str, Any]:
    """Those of the other rhythm get usual values."""
    usual = {"every": 3, "unit": "days", "days": [SUNDAY], "at": EVENING, "zone": zone}
    if isinstance(schedule, Weekly):
        return usual | {"rhythm": "weekly", "days": schedule.days, "at": schedule.at, "zone": schedule.zone}
    unit = "hours" if schedule.length % DAY else "days"
    return usual | {"rhythm": "interval", "every": max(1, schedule.length // UNITS[unit]), "unit": unit}
