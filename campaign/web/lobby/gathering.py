"""A plan's own page, and what its host does there."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from campaign.lobby import invitations, plans
from campaign.lobby.models import Guest, Plan
from campaign.lobby.selectors import guests_who_are
from campaign.roster.access import campaigns_of, may_host
from campaign.roster.models import Person
from campaign.web.access import seats_by_address, signed_in
from campaign.web.lobby.answering import answer_as
from campaign.web.lobby.forms import InviteForm, PlayerForm
from campaign.web.lobby.planning import for_host
from campaign.web.lobby.terms import terms_of


@signed_in
def plan_page(request: HttpRequest, person: Person, id: UUID) -> HttpResponse:
    plan = get_object_or_404(Plan, id=id)
    if plan.campaign_id:
        return redirect("campaign", get_object_or_404(campaigns_of(person), id=plan.campaign_id).slug)
    if plan.host_id == person.id:
        return redirect("edit-plan", plan.id) if plan.is_draft else _hosts_page(request, plan, InviteForm())
    if plan.guests.filter(person=person).exists():
        return render(request, "lobby/waiting.html", terms_of(plan))
    if not guests_who_are(person).filter(plan=plan).exists():
        raise Http404
    return answer_as(request, plan, person, is_invited=True)


def _hosts_page(request: HttpRequest, plan: Plan, form: InviteForm, player: PlayerForm | None = None) -> HttpResponse:
    context = {
        **terms_of(plan),
        "form": form,
        "player": (player or PlayerForm(None, language=plan.host.language)) if seats_by_address(plan.host) else None,
        "is_host": True,
        "invited": list(plan.guests.exclude(state=Guest.State.ACCEPTED)),
        "link": settings.VEDETTE_URL + reverse("join", args=[plan.link_token]),
    }
    return render(
        request, "lobby/gathering.html", context, status=400 if form.errors or (player and player.errors) else 200
    )


@for_host
def invite(request: HttpRequest, plan: Plan) -> HttpResponse:
    if request.method != "POST" or plan.is_draft:
        return redirect(plan)
    _check_may_host(plan)
    form = InviteForm(request.POST)
    if not form.is_valid():
        return _hosts_page(request, plan, form)
    outcome = invitations.invite(plan, form.cleaned_data["addresses"])
    if count := len(outcome.sent):
        sent = ngettext("%(count)s invitation is on its way.", "%(count)s invitations are on their way.", count)
        messages.success(request, sent % {"count": count})
    if outcome.known:
        messages.warning(request, _("Already on the list: %(addresses)s.") % {"addresses": ", ".join(outcome.known)})
    if not outcome.held_back:
        return redirect(plan)
    form = InviteForm({"addresses": "\n".join(outcome.held_back)})
    form.add_error("addresses", _("Too many invitations have gone out today. Try again tomorrow, or share the link."))
    return _hosts_page(request, plan, form)


@for_host
@require_POST
def seat_player(request: HttpRequest, plan: Plan) -> HttpResponse:
    if not seats_by_address(plan.host):
        raise Http404
    form = PlayerForm(request.POST, language=plan.host.language)
    if form.is_valid():
        try:
            invitations.seat_player(plan, **form.cleaned_data)
        except plans.Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(plan)
    return _hosts_page(request, plan, InviteForm(), form)


@for_host
@require_POST
def change_guest(request: HttpRequest, plan: Plan) -> HttpResponse:
    guests = {str(guest.id): guest for guest in plan.guests.all()}
    if guest := guests.get(request.POST.get("resend", "")):
        _check_may_host(plan)
        invitations.invite_again(guest)
        messages.success(request, _("An invitation is on its way to %(address)s.") % {"address": guest.email})
    elif guest := guests.get(request.POST.get("remove", "")):
        invitations.remove_guest(guest)
        messages.success(request, _("%(address)s is off the list.") % {"address": guest.email})
    return redirect(plan)


@for_host
@require_POST
def reset_link(request: HttpRequest, plan: Plan) -> HttpResponse:
    plans.reset_link(plan)
    messages.success(request, _("The link is new. The old one no longer works."))
    return redirect(plan)


@for_host
@require_POST
def abandon(request: HttpRequest, plan: Plan) -> HttpResponse:
    plans.abandon_plan(plan)
    messages.success(request, _("%(title)s is called off") % {"title": plan.title})
    return redirect("/")


@for_host
@require_POST
def start(request: HttpRequest, plan: Plan) -> HttpResponse:
    _check_may_host(plan)
    bots = request.POST.get("bots", "")
    campaign = plans.start_plan(plan, most_bots=int(bots[:4]) if bots.isdecimal() else 0)
    messages.success(request, _("The campaign has started. Each player's first report is on its way."))
    return redirect("campaign", campaign.slug)


@signed_in
@require_POST
def leave(request: HttpRequest, person: Person, id: UUID) -> HttpResponse:
    theirs = Guest.objects.filter(person=person) | Guest.objects.filter(key__in=person.addresses.values("key"))
    plan = Plan.objects.filter(id=id, id__in=theirs.values("plan_id")).first()
    if plan is None:
        started = get_object_or_404(Plan, id=id, campaign__in=campaigns_of(person))
        messages.error(request, _("The campaign has started. To leave it now, send the order RESIGN."))
        return redirect(started)
    try:
        invitations.leave_plan(plan, person=person)
    except plans.Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(plan)
    messages.success(request, _("You are not playing in %(title)s.") % {"title": plan.title})
    return redirect("/")


def _check_may_host(plan: Plan) -> None:
    if not may_host(plan.host):
        raise plans.Refused(_("You may no longer host campaigns here."))
