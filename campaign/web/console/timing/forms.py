"""The forms of the page about time."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.lobby.scenarios import value_of
from campaign.referee.amendments import option_field_name, options_in_play
from campaign.referee.timetable import MOST_MISSED
from campaign.turns.models import Opening
from campaign.turns.schedules import DAY, ScheduleError, read_duration, read_schedule
from campaign.turns.selectors import game_now
from campaign.web.console.acting import ActForm
from campaign.web.lobby.fields import LineField, option_field, zone_field
from campaign.web.lobby.pace import HOUR, OF_RHYTHM, PaceFields, schedule_fields


class TimeForm(ActForm):
    """The page holds several, so each has ids of its own."""

    def __init__(self, opening: Opening, data: Any = None) -> None:
        super().__init__(opening, data, auto_id=f"{type(self).__name__.lower()}-%s")
        self.fields["reason"].required = False
        self.fields["reason"].label = _("Reason (optional)")

    @property
    def arguments(self) -> dict[str, Any]:
        """Of the act, once the form is found valid."""
        return {name: value for name, value in self.cleaned_data.items() if name not in ActForm.base_fields}


class ResolveForm(TimeForm):
    hold = forms.CharField(required=False, widget=forms.HiddenInput)


class ResumeForm(TimeForm):
    deadline = forms.DateTimeField(
        label=gettext_lazy("New deadline"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )

    def __init__(self, opening: Opening, data: Any = None) -> None:
        super().__init__(opening, data)
        zone = timezone.get_current_timezone_name().replace("_", " ")
        self.fields["deadline"].help_text = _("In your time zone, %(zone)s.") % {"zone": zone}


class ExtendForm(ResumeForm):
    length = LineField(
        label=gettext_lazy("Or time to add"),
        help_text=gettext_lazy("Such as 2 days, or 12 hours."),
        max_length=50,
        required=False,
    )

    def clean_length(self) -> timedelta | None:
        try:
            return read_duration(typed) if (typed := self.cleaned_data["length"]) else None
        except ScheduleError:
            raise forms.ValidationError(_("Write a number and a unit, such as 2 days, up to a year.")) from None


def _day_input() -> forms.DateInput:
    return forms.DateInput({"type": "date"}, "%Y-%m-%d")


class HolidayForm(TimeForm):
    first = forms.DateField(label=gettext_lazy("First day"), widget=_day_input())
    last = forms.DateField(label=gettext_lazy("Last day"), widget=_day_input(), required=False)


class PaceForm(TimeForm, PaceFields):
    extra_time = forms.IntegerField(
        label=gettext_lazy("Days of extra time"),
        help_text=gettext_lazy("That each player may take with EXTEND, in the whole campaign."),
        min_value=0,
        max_value=2 * 366,
        required=False,
    )
    most_missed = forms.IntegerField(
        label=gettext_lazy("Missed turns before a caretaker"),
        help_text=gettext_lazy("In a row. It minds the seat until its player is back. If empty, never."),
        min_value=1,
        max_value=MOST_MISSED,
        required=False,
    )

    def __init__(self, opening: Opening, data: Any = None) -> None:
        super().__init__(opening, data)
        campaign = opening.campaign
        self.initial = {
            **self.initial,
            **schedule_fields(read_schedule(campaign.schedule), campaign.referee.zone),
            "early_close": campaign.early_close,
            "grace": campaign.grace // HOUR,
            "reminder": None if campaign.reminder is None else campaign.reminder // HOUR,
            "extra_time": campaign.extra_time // DAY,
            "most_missed": campaign.most_missed,
        }
        self.fields["zone"] = zone_field(self.initial["zone"], required=False)

    def clean(self) -> None:
        self.schedule = self.typed_schedule()

    @property
    def arguments(self) -> dict[str, Any]:
        """Only what was touched: the fields count whole hours or days, and the campaign may not."""
        typed = self.cleaned_data
        pace = {
            "grace": (typed["grace"] or 0) * HOUR,
            "early_close": typed["early_close"],
            "reminder": None if typed["reminder"] is None else typed["reminder"] * HOUR,
            "extra_time": (typed["extra_time"] or 0) * DAY,
            "most_missed": typed["most_missed"],
        }
        changes = {name: value for name, value in pace.items() if name in self.changed_data}
        if {"rhythm", *OF_RHYTHM[typed["rhythm"]]} & {*self.changed_data}:
            changes["schedule"] = str(self.schedule)
        return changes


class OptionsForm(TimeForm):
    def __init__(self, opening: Opening, data: Any = None) -> None:
        super().__init__(opening, data)
        loaded, self.options = options_in_play(game_now(opening.campaign))
        for option in self.options:
            self.fields[option_field_name(option.key)] = option_field(loaded, option)
        values = {option_field_name(option.key): value_of(loaded, option) for option in self.options}
        self.initial = {**self.initial, **values}
        self.fields["reason"] = self.fields.pop("reason")

    @property
    def arguments(self) -> dict[str, Any]:
        return {"options": {option.key: self.cleaned_data[option_field_name(option.key)] for option in self.options}}


class EndForm(TimeForm):
    confirm = LineField(max_length=200, widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, opening: Opening, data: Any = None) -> None:
        super().__init__(opening, data)
        self.fields["confirm"].label = _("To confirm, type “%(name)s”") % {"name": opening.campaign.name}
        self.fields["reason"].required, self.fields["reason"].label = True, _("Reason")
