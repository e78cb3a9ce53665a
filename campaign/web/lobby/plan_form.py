"""The one form that sets up a campaign."""

import re
from datetime import timedelta
from typing import Any

from babel.dates import get_day_names
from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.lobby.models import Plan
from campaign.lobby.previews import loaded_of, map_of
from campaign.lobby.scenarios import card_of, original, value_of
from campaign.lobby.words import duration_in_words
from campaign.turns.schedules import DAY, EVENING, Interval, Schedule, Weekly, read_schedule
from campaign.web.lobby.fields import LARGEST, LineField, option_field, seat_name_field, zone_field
from rules.kernel.extras import Option
from rules.kernel.languages import spoken
from rules.kernel.scenarios import ScenarioError
from rules.kernel.seats import SeatError

HOUR = timedelta(hours=1)
SUNDAY = 6
UNITS = {"days": DAY, "hours": HOUR}
OF_RHYTHM = {"interval": ("every", "unit"), "weekly": ("days", "at", "zone")}


class PlanForm(forms.Form):
    """Once it is found valid, its terms are set on `plan`, which is not saved."""

    title = LineField(label=gettext_lazy("Title"), max_length=80)
    host_plays = forms.BooleanField(label=gettext_lazy("I play too"), required=False)
    seat_name = seat_name_field(required=False)
    has_spectators = forms.BooleanField(
        label=gettext_lazy("Open a page for spectators"),
        help_text=gettext_lazy("Anyone with its link sees the public map and the gazette, and all the map at the end."),
        required=False,
    )
    draw = forms.IntegerField(min_value=0, max_value=LARGEST, widget=forms.HiddenInput)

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

    def __init__(self, plan: Plan, data: QueryDict | None = None, *, is_preview: bool = False) -> None:
        super().__init__(data)
        self.plan, self.is_preview, self.original = plan, is_preview, original(plan.source)
        self.options = {f"option-{option.key.replace('.', '-')}": option for option in self.original.ruleset.options}
        card = card_of(self.original)
        self.fields["seats"] = forms.TypedChoiceField(
            label=_("Seats, bots included"), choices=[(count, str(count)) for count in card.seats], coerce=int
        )
        self.fields |= {name: option_field(self.original, option) for name, option in self.options.items()}
        self.initial = self._as_it_stands()
        self.fields["zone"] = zone_field(self.initial["zone"], required=False)
        self.fields["title"].required = not is_preview

    def _as_it_stands(self) -> dict[str, Any]:
        plan, loaded = self.plan, loaded_of(self.plan)
        own = plan.guests.filter(person=plan.host).first()
        return {
            **{name: getattr(plan, name) for name in ("title", "seats", "has_spectators", "draw", "early_close")},
            **{name: value_of(loaded, option) for name, option in self.options.items()},
            **{"every": 3, "unit": "days", "days": [SUNDAY], "at": EVENING, "zone": plan.host.zone},
            **_schedule_fields(read_schedule(plan.schedule)),
            "host_plays": plan.is_draft or own is not None,
            "seat_name": own.seat_name if own else "",
            "grace": plan.grace // HOUR,
            "reminder": None if plan.reminder is None else plan.reminder // HOUR,
        }

    @property
    def main_options(self) -> list[BoundField]:
        return [self[name] for name, option in self.options.items() if option.is_main]

    @property
    def folded_options(self) -> list[BoundField]:
        return [self[name] for name, option in self.options.items() if not option.is_main]

    @property
    def has_folded_error(self) -> bool:
        return any(field.errors for field in self.folded_options)

    @property
    def host_seat(self) -> str:
        return str(self.cleaned_data["seat_name"]) if self.cleaned_data["host_plays"] else ""

    def clean(self) -> None:
        typed, plan = self.cleaned_data, self.plan
        if typed["host_plays"] and typed.get("seat_name") == "" and not self.is_preview:
            self.add_error("seat_name", _("Name your side, or say that you do not play."))
        for name in "title", "seats", "has_spectators", "draw", "early_close":
            setattr(plan, name, typed.get(name, getattr(plan, name)))
        self._set_times()
        if all(name in typed for name in ("seats", "draw", *self.options)):
            self._set_options()

    def _set_times(self) -> None:
        typed, plan = self.cleaned_data, self.plan
        for rhythm, names in OF_RHYTHM.items():
            for name in names:
                if rhythm != typed.get("rhythm"):
                    self.errors.pop(name, None)  # it is out of sight
                elif name in typed and not typed[name]:
                    self.add_error(name, self.fields[name].error_messages["required"])
        if "rhythm" not in typed or not all(name in typed for name in OF_RHYTHM[typed["rhythm"]]):
            return
        schedule: Schedule
        if typed["rhythm"] == "weekly":
            schedule = Weekly(tuple(sorted(set(typed["days"]))), typed["at"], typed["zone"])
        else:
            schedule = Interval(typed["every"] * UNITS[typed["unit"]])
        plan.schedule, plan.grace = str(schedule), (typed.get("grace") or 0) * HOUR
        plan.reminder = None if typed.get("reminder") is None else typed["reminder"] * HOUR
        if plan.reminder and plan.reminder >= schedule.usual_turn:
            usual = {"time": duration_in_words(schedule.usual_turn)}
            self.add_error("reminder", _("A turn lasts %(time)s. Give a shorter time.") % usual)

    def _set_options(self) -> None:
        chosen = {option: self.cleaned_data[name] for name, option in self.options.items()}
        self.plan.options = {option.key: value for option, value in chosen.items() if self._differs(option, value)}
        try:
            map_of(self.plan)
        except ScenarioError as error:
            field = next((name for name, option in self.options.items() if option.key == error.key), None)
            self.add_error(field, self._with_labels(error.cause) if field else str(error))
        except SeatError as error:
            self.add_error("seats", str(error))

    def _differs(self, option: Option, value: object) -> bool:
        return bool(value_of(self.original, option) != (tuple(value) if isinstance(value, list) else value))

    def _with_labels(self, cause: str) -> str:
        """The rules speak of keys, which the host has never seen."""
        labels = {option.key: _("“%(label)s”") % {"label": option.label()} for option in self.options.values()}
        return re.sub(r"\w+(?:[_.]\w+)+", lambda key: labels.get(key[0], key[0]), cause)


def _schedule_fields(schedule: Schedule) -> dict[str, Any]:
    if isinstance(schedule, Weekly):
        return {"rhythm": "weekly", "days": schedule.days, "at": schedule.at, "zone": schedule.zone}
    unit = "hours" if schedule.length % DAY else "days"
    return {"rhythm": "interval", "every": schedule.length // UNITS[unit], "unit": unit}
