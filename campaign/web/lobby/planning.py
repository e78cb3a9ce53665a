"""Picking a scenario, and the form that follows."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control

from campaign.lobby.models import Plan
from campaign.lobby.plans import Refused, draft_plan, save_plan
from campaign.lobby.previews import has_other_maps, sample_picture
from campaign.lobby.scenarios import card_of, game_title, original, shipped
from campaign.roster.access import may_host
from campaign.roster.models import Person
from campaign.web.access import signed_in
from campaign.web.lobby.forms import UploadForm
from campaign.web.lobby.plan_form import PlanForm
from campaign.web.lobby.terms import preview_of
from rules.kernel.languages import one_of
from rules.kernel.scenarios import ScenarioError, find_ruleset, ruleset_names

View = Callable[..., HttpResponseBase]


def for_host(view: View) -> View:
    """view(request, plan, ...). A refusal is shown on the plan's page, and a started plan leads to its campaign."""

    @wraps(view)
    def guarded(request: HttpRequest, person: Person, id: UUID, **arguments: Any) -> HttpResponseBase:
        plan = get_object_or_404(person.plans, id=id)
        if plan.campaign:
            return redirect("campaign", plan.campaign.slug)
        try:
            return view(request, plan, **arguments)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(plan)

    return signed_in(guarded)


@signed_in
def new_campaign(request: HttpRequest, person: Person) -> HttpResponse:
    if not may_host(person):
        operators = [each.address for each in Person.objects.filter(is_operator=True)[:3]]
        status = 403 if request.method == "POST" else 200
        return render(request, "lobby/no_hosting.html", {"operators": operators}, status=status)
    texts, form = shipped(), UploadForm()
    if request.method == "POST":
        source = texts.get(request.POST.get("scenario", ""))
        if not source and (form := UploadForm(request.POST, request.FILES)).is_valid():
            source = form.cleaned_data["file"]
        if source:
            return redirect("edit-plan", draft_plan(host=person, source=source).id)
    cards = {name: card_of(original(text)) for name, text in texts.items()}
    rulesets = map(find_ruleset, ruleset_names())
    painted = one_of(game_title(ruleset) for ruleset in rulesets if ruleset.workshop)
    context = {"cards": cards, "form": form, "painted": painted}
    return render(request, "lobby/new.html", context, status=400 if form.errors else 200)


@signed_in
@cache_control(private=True, max_age=86400)
def scenario_picture(request: HttpRequest, person: Person, name: str) -> HttpResponse:
    if not (source := shipped().get(name)):
        raise Http404
    return HttpResponse(sample_picture(source), content_type="image/png")


@for_host
def edit_plan(request: HttpRequest, plan: Plan) -> HttpResponse:
    if request.method != "POST":
        return _page(request, PlanForm(plan))
    typed = request.POST.copy()
    if "redraw" in typed and (draw := typed.get("draw", "")).isdecimal():
        typed["draw"] = str(int(draw[:8]) + 1)
    form = PlanForm(plan, typed, is_preview="preview" in typed or "redraw" in typed)
    if not form.is_valid():
        return _page(request, form, 400)
    if form.is_preview:
        return _page(request, form)
    try:
        save_plan(plan, host_seat=form.host_seat)
    except Refused as refusal:
        form.add_error(refusal.field, str(refusal))
        return _page(request, form, 409)
    return redirect(plan)


def _page(request: HttpRequest, form: PlanForm, status: int = 200) -> HttpResponse:
    context = {"form": form, "plan": form.plan, "card": card_of(form.original)}
    if not set(form.errors) - {"title", "seat_name"}:
        try:
            context |= preview_of(form.plan)
            context["has_one_map"] = not has_other_maps(form.plan.source)
        except ScenarioError as error:  # an uploaded map may not suit the seats that the form starts with
            context["unfit"] = str(error)
    template = "lobby/preview.html" if "HX-Request" in request.headers else "lobby/edit.html"
    return render(request, template, context, status=status)
