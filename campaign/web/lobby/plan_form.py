"""The one form that sets up a campaign."""

from typing import Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.lobby.models import Plan
from campaign.lobby.previews import loaded_of, map_of
from campaign.lobby.scenarios import card_of, differs, original, value_of
from campaign.turns.schedules import read_schedule
from campaign.turns.words import duration_in_words
from campaign.web.lobby.fields import LARGEST, LineField, option_field, seat_name_field, with_labels, zone_field
from campaign.web.lobby.pace import HOUR, PaceFields, schedule_fields
from rules.kernel.scenarios import ScenarioError
from rules.kernel.seats import SeatError


class PlanForm(PaceFields):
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
            **schedule_fields(read_schedule(plan.schedule), plan.host.zone),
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
        if (schedule := self.typed_schedule()) is None:
            return
        plan.schedule, plan.grace = str(schedule), (typed.get("grace") or 0) * HOUR
        plan.reminder = None if typed.get("reminder") is None else typed["reminder"] * HOUR
        if plan.reminder and plan.reminder >= schedule.usual_turn:
            usual = {"time": duration_in_words(schedule.usual_turn)}
            self.add_error("reminder", _("A turn lasts %(time)s. Give a shorter time.") % usual)

    def _set_options(self) -> None:
        chosen = {option: self.cleaned_data[name] for name, option in self.options.items()}
        self.plan.options = {
            option.key: value for option, value in chosen.items() if differs(self.original, option, value)
        }
        try:
            map_of(self.plan)
        except ScenarioError as error:
            field = next((name for name, option in self.options.items() if option.key == error.key), None)
            self.add_error(field, with_labels(error.cause, self.options.values()) if field else str(error))
        except SeatError as error:
            self.add_error("seats", str(error))
