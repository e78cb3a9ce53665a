"""The page that annuls turns, and then leads through playing them again."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.referee import undoing
from campaign.referee.acts import Impossible, Warrant
from campaign.referee.undone import turns_to_go_back_to, undone_by
from campaign.roster.models import Campaign, Person
from campaign.turns.battles.selectors import links_of
from campaign.turns.models import Link, Opening
from campaign.turns.selectors import current_opening
from campaign.web.access import for_referee, get_or_post
from campaign.web.console.acting import ActForm, look_url
from campaign.web.console.undoing.forms import AnnulForm, RerunForm, UnlockForm


@for_referee
@get_or_post
def annul(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    opening = current_opening(campaign)
    if request.method != "POST":
        return _page(request, person, opening)
    form = AnnulForm(opening, request.POST)
    if form.carry_out(person, lambda warrant: undoing.annul(warrant, turn=form.cleaned_data["turn"])):
        messages.success(request, _("It is annulled, and the players are being told."))
        return redirect("annul", campaign.slug)
    return _page(request, person, opening, annul_form=form)


@for_referee
@require_POST
def unlock(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    form = UnlockForm(current_opening(campaign), request.POST)

    def act(warrant: Warrant) -> None:
        undoing.unlock(warrant, seats=form.cleaned_data["seats"], deadline=form.cleaned_data["deadline"])

    if form.carry_out(person, act):
        messages.success(request, _("They may change their orders. The turn will be played at the new deadline."))
        return redirect("annul", campaign.slug)
    return _page(request, person, form.shown, unlock_form=form)


@for_referee
@require_POST
def rerun(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    form = RerunForm(current_opening(campaign), request.POST)
    if form.carry_out(person, undoing.rerun):
        messages.success(request, _("The turn has been played again. The corrections are on their way."))
        return redirect("desk", campaign.slug)
    return _page(request, person, form.shown, rerun_form=form)


def _page(request: HttpRequest, person: Person, opening: Opening, **sent: ActForm) -> HttpResponse:
    campaign, status = opening.campaign, max((form.status for form in sent.values()), default=200)
    context: dict[str, Any] = {"campaign": campaign, "opening": opening, "tab": "pen", "fix": "annul"}
    context["turns"] = turns_to_go_back_to(opening)
    if opening.is_reopened:
        context |= {"unlock_form": UnlockForm(opening), "rerun_form": RerunForm(opening)}
    elif "annul_form" not in sent:
        context["refusals"] = [cause for form in sent.values() for cause in form.non_field_errors()]
    if typed := (request.POST if "annul_form" in sent else request.GET).get("turn"):
        try:
            undone = undone_by(person, opening, _number(typed))
        except Impossible as refusal:
            context["refusals"], status = [str(refusal)], max(status, 400)
        else:
            context |= {"undone": undone, "annul_form": AnnulForm(opening, initial={"turn": undone.turn})}
            played = links_of(campaign).filter(opening__turn__gt=undone.turn).exclude(state=Link.State.VOID)
            context["voided"] = played.count()
            context["look_url"] = look_url(campaign, f"{request.path}?turn={undone.turn}")
    return render(request, "console/undoing/annul.html", context | sent, status=status)


def _number(typed: str) -> int:
    """What is no number is no turn either."""
    with suppress(forms.ValidationError):
        return forms.IntegerField().clean(typed) or 0
    return 0
