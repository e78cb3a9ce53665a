"""The console's page about time. Nothing on it is a secret."""

from collections.abc import Callable
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.referee import amendments, timetable, timing
from campaign.referee.acts import Warrant
from campaign.reports.parts import when
from campaign.roster.models import Campaign, Person
from campaign.turns.referee_events.timing import days_in_words
from campaign.turns.selectors import current_opening
from campaign.turns.timetable import deadline_on_resuming, holidays_of
from campaign.web.access import for_referee, get_or_post
from campaign.web.console.timing import forms
from campaign.web.templatetags.timing import hold_mark


@dataclass(frozen=True)
class Action:
    form: type[forms.TimeForm]
    service: Callable[..., None]


def _resolve(warrant: Warrant, hold: str) -> None:
    # A hold that came after the page was drawn is news to the referee, who must see it before going past it.
    timing.resolve(warrant, past_hold=hold == hold_mark(current_opening(warrant.campaign)))


ACTIONS = {
    "pause": Action(forms.TimeForm, timing.pause),
    "resume": Action(forms.ResumeForm, timing.resume),
    "extend": Action(forms.ExtendForm, timing.extend),
    "resolve": Action(forms.ResolveForm, _resolve),
    "holiday": Action(forms.HolidayForm, timetable.add_holiday),
    "no-holiday": Action(forms.HolidayForm, timetable.drop_holiday),
    "pace": Action(forms.PaceForm, timetable.set_pace),
    "options": Action(forms.OptionsForm, amendments.change_options),
    "end": Action(forms.EndForm, amendments.end_campaign),
}


@for_referee
@require_safe
def page(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    return _draw(request, campaign)


@for_referee
@get_or_post
def act(request: HttpRequest, person: Person, campaign: Campaign, name: str) -> HttpResponse:
    if request.method != "POST":
        return redirect("timing", campaign.slug)
    action = ACTIONS[name]
    form = action.form(current_opening(campaign), request.POST)
    is_done = form.carry_out(person, lambda warrant: action.service(warrant, **form.arguments))
    campaign.refresh_from_db()
    if not is_done:
        return _draw(request, campaign, name, form)
    messages.success(request, _done(name, campaign, form))
    return redirect("desk" if name == "resolve" or request.POST.get("from") == "desk" else "timing", campaign.slug)


def _done(name: str, campaign: Campaign, form: forms.TimeForm) -> str:
    opening = current_opening(campaign)
    if name == "resolve":
        return _("Turn %(turn)s is resolved.") % {"turn": campaign.openings.get(id=form.cleaned_data["opening"]).turn}
    told = _("Done. The players are being told.")
    if name in ("extend", "resume", "holiday") and campaign.state == "open" and timing.takes_orders(opening):
        due = _("Orders are due by %(when)s.") % {"when": when(opening.deadline, timezone.get_current_timezone_name())}
        return f"{told} {due}"
    return told


def _draw(request: HttpRequest, campaign: Campaign, name: str = "", sent: forms.TimeForm | None = None) -> HttpResponse:
    """`sent` is the form of the act of that name, which was refused."""
    opening, is_paused = current_opening(campaign), campaign.state == Campaign.State.PAUSED
    mover = "resume" if is_paused else "extend"
    can_move = opening.is_open and timing.takes_orders(opening) and campaign.hold_cause != Campaign.Hold.ANNULLED
    names = ["holiday", "pace", "options", "end", *([mover] if can_move else [])] if opening.is_open else []
    shown = {each: sent if sent and each == name else ACTIONS[each].form(opening) for each in names}
    context = {
        "campaign": campaign,
        "opening": opening,
        "tab": "clock",
        "forms": shown,
        "mover": mover,
        "deadline_form": shown.get(mover),
        "on_resuming": deadline_on_resuming(opening, timezone.now()) if is_paused and can_move else None,
        "refusals": [error for errors in sent.errors.values() for error in errors] if sent else [],
        "holidays": [(holiday, days_in_words(*holiday)) for holiday in timetable.holidays_to_come(campaign)],
        "zone": holidays_of(campaign).zone.replace("_", " "),
        "pace": list(timetable.pace_of(campaign).in_words()),
    }
    return render(request, "console/timing/page.html", context, status=sent.status if sent else 200)
