"""The trial run, and review mode."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST, require_safe

from campaign.referee import reviewing
from campaign.referee.looks import sees_secrets
from campaign.referee.trials import DICE_NAME, Trial, shows_real_dice, try_turn
from campaign.roster.models import Campaign, Person
from campaign.turns.models import Opening
from campaign.turns.selectors import current_opening
from campaign.web.access import for_referee
from campaign.web.console.acting import PlainActForm, look_url
from campaign.web.console.desk.views import refused
from campaign.web.console.reviewing.rolls import roll_lists
from rules.kernel.seats import REFEREE

USUAL_HOURS = (1, 3, 6, 12, 24, 48, 72)


class ReviewForm(PlainActForm):
    hours = forms.TypedChoiceField(
        label=gettext_lazy("When a turn closes"),
        coerce=int,
        empty_value=None,
        required=False,
        help_text=gettext_lazy("Every player is told of a change. A review that has begun runs its course."),
    )

    def __init__(self, opening: Opening, data: Any = None) -> None:
        now = reviewing.review_hours(opening.campaign)
        super().__init__(opening, data, initial={"hours": now}, auto_id="review-%s")
        field = self.fields["hours"]
        assert isinstance(field, forms.ChoiceField)
        waits = (
            (
                n,
                ngettext("Wait for me, %(hours)s hour at most", "Wait for me, %(hours)s hours at most", n)
                % {"hours": n},
            )
            for n in sorted({*USUAL_HOURS, now or USUAL_HOURS[0]})
        )
        field.choices = [("", _("Resolve it at once")), *waits]


@for_referee
@require_safe
def trial(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    """A blind referee gets this page too, without the trial: it holds the settings and the release."""
    opening = current_opening(campaign)
    return _page(request, person, opening, ReviewForm(opening))


@for_referee
@require_POST
def review(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    opening = current_opening(campaign)
    form = ReviewForm(opening, request.POST)
    if not form.carry_out(person, lambda warrant: reviewing.set_review(warrant, form.cleaned_data["hours"])):
        return _page(request, person, opening, form)
    if form.cleaned_data["hours"] != reviewing.review_hours(campaign):
        messages.success(request, _("Review mode is changed. The players are being told."))
    return redirect("trial", campaign.slug)


@for_referee
@require_POST
def release(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    opening = current_opening(campaign)
    form = PlainActForm(opening, request.POST)
    if not form.carry_out(person, reviewing.release):
        return refused(request, form)
    released = campaign.openings.get(id=form.cleaned_data["opening"])
    if released.is_open:
        messages.error(request, _("The rules failed while resolving the turn, and nothing was changed."))
    else:
        messages.success(request, _("Turn %(turn)s is resolved.") % {"turn": released.turn})
    return redirect("desk", campaign.slug)


def _page(request: HttpRequest, person: Person, opening: Opening, form: ReviewForm) -> HttpResponse:
    campaign = opening.campaign
    context = {
        "campaign": campaign,
        "opening": opening,
        "tab": "pen",
        "fix": "trial",
        "is_real": shows_real_dice(opening),
        "review_form": form,
        "act": PlainActForm(opening, auto_id=False),
        "look_url": look_url(campaign, request.get_full_path() if request.method == "GET" else ""),
    }
    if opening.is_open and sees_secrets(person, campaign):
        dice = request.GET.get("dice", "")
        context |= _outcome(try_turn(opening, dice if re.fullmatch(DICE_NAME, dice) else ""), request.GET.get("seat"))
    return render(request, "console/reviewing/trial.html", context, status=form.status)


def _outcome(trial: Trial, code: str | None) -> dict[str, object]:
    seats = {seat.code: seat for seat in trial.opening.campaign.seats.all()}
    if code and code not in seats:
        raise Http404
    viewer = code or REFEREE
    context: dict[str, object] = {"trial": trial, "seats": seats.values(), "shown": seats.get(viewer)}
    if not trial.failure:
        context |= {"changes": trial.changes(viewer), "report": trial.report(viewer), "scene": trial.scene(viewer)}
    return context | roll_lists(trial)
