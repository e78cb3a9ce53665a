from dataclasses import replace
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from campaign.referee.looks import sees_secrets
from campaign.referee.people import people_of
from campaign.roster.access import is_referee
from campaign.roster.models import Campaign, Person
from campaign.turns.selectors import current_opening, game_now, ruleset_of
from campaign.web.access import for_referee, get_or_post, seats_by_address
from campaign.web.console.acting import look_url
from campaign.web.console.seating.forms import ButtonForm, HandoverForm, InviteRefereeForm, NewSeatForm
from rules.kernel.latecomers import Site
from rules.kernel.scene import Scene, Shape, Symbol, Token
from rules.kernel.seats import REFEREE

MARKER = Symbol("proposed-site", (Shape("M0-70 70 0 0 70-70 0Z", fill="#8a1c1c", stroke="#ffffff", width=8),))


@for_referee
@get_or_post
def seating(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    opening, sent = current_opening(campaign), request.POST or None
    invites = "address" in request.POST
    invitation = InviteRefereeForm(opening, sent if invites else None, auto_id="invite_%s")
    buttons = ButtonForm(opening, None if invites else sent, auto_id=False)
    if invitation.carry_out(person, invitation.invite):
        return _invited(request, campaign)
    if buttons.carry_out(person, buttons.press):
        campaign.refresh_from_db()
        if not is_referee(person, campaign):
            messages.success(request, _("You no longer referee %(campaign)s") % {"campaign": campaign.name})
            return redirect("/")
        messages.success(request, _("That is done, and on the record."))
        return redirect("seating", campaign.slug)
    context = {
        "campaign": campaign,
        "tab": "person",
        "people": people_of(campaign),
        "is_open": opening.is_open,
        "is_chief": person.id == campaign.referee_id,
        "takes_latecomers": ruleset_of(campaign).latecomers is not None,
        "invitation": invitation,
        "is_local": seats_by_address(person),
        "buttons": buttons,
    }
    return render(request, "console/seating/people.html", context, status=max(invitation.status, buttons.status))


@for_referee
@get_or_post
def handover(request: HttpRequest, person: Person, campaign: Campaign, code: str) -> HttpResponse:
    seat = get_object_or_404(campaign.seats.select_related("holder"), code=code)
    form = HandoverForm(current_opening(campaign), person, request.POST or None)
    if form.carry_out(person, partial(form.hand_over, seat=seat)):
        if form.invites:
            return _invited(request, campaign)
        messages.success(request, _("%(seat)s has changed hands. The players are being told.") % {"seat": seat.name})
        return redirect("seating", campaign.slug)
    context = {"campaign": campaign, "tab": "person", "held": seat, "form": form}
    return render(request, "console/seating/handover.html", context, status=form.status)


@for_referee
@get_or_post
def new_seat(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    if (rules := ruleset_of(campaign).latecomers) is None:
        raise Http404
    form = NewSeatForm(current_opening(campaign), person, request.POST or None)
    if form.carry_out(person, form.add):
        if form.invites:
            return _invited(request, campaign)
        messages.success(request, _("%(name)s is to join the campaign.") % {"name": form.cleaned_data["name"]})
        return redirect("seating", campaign.slug)
    context = {"campaign": campaign, "tab": "person", "form": form, "terms": rules.terms()}
    if sees_secrets(person, campaign):
        view = game_now(campaign).view(REFEREE)
        sites = list(rules.sites(view))
        context |= {"sites": sites, "scene": _marked(ruleset_of(campaign).scene(view, []), sites)}
    else:
        context["look_url"] = look_url(campaign, request.path)
    return render(request, "console/seating/new_seat.html", context, status=form.status)


def _marked(scene: Scene, sites: list[Site]) -> Scene:
    centres = {area.id: area.centre for area in scene.areas}
    markers = (
        Token("", MARKER, centres[site.id], site.id, label=str(n), title=_("Proposed site"), details=(site.text,))
        for n, site in enumerate(sites, 1)
        if site.id in centres
    )
    return replace(scene, tokens=(*scene.tokens, *markers), focus=None)


def _invited(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    messages.success(request, _("The invitation is on its way."))
    return redirect("seating", campaign.slug)
