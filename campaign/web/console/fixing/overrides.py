"""The override page: the whole map, and a draft beside it."""

from dataclasses import asdict

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.reports.maps import orders_as_svg
from campaign.roster.models import Campaign, Person
from campaign.turns.overrides import rehearsal_for
from campaign.turns.selectors import current_opening, ruleset_of
from campaign.web.access import for_referee, get_or_post
from campaign.web.board import steps
from campaign.web.console.acting import shows_secrets
from campaign.web.console.fixing.battles import cases_of, results_page
from campaign.web.console.fixing.drafts import Draft, draft_context, draft_page
from rules.kernel.sheets import Problem


@for_referee
@get_or_post
def override(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    """A blind referee gets what needs no look, and the offer of one."""
    if not ruleset_of(campaign).overrides:
        context = {"campaign": campaign, "tab": "pen", "fix": "override"}
        return render(request, "console/fixing/no_overrides.html", context)
    opening = current_opening(campaign)
    now = rehearsal_for(person, opening)
    if not (now.standing.sees and opening.is_open):
        return results_page(request, opening, now, cases_of(opening, now))
    lines = request.POST.get("text", "").splitlines()
    if (removed := request.POST.get("remove")) in lines:
        lines.remove(removed)
    draft = Draft(person, opening, "\n".join(lines), request.POST.get("reason", ""))
    problems = _press(draft, request.POST)
    is_refused = any(problem.severity == "error" for problem in problems)
    status = 400 if is_refused or (draft.form and draft.form.errors) else 200
    if "HX-Request" not in request.headers:
        return draft_page(request, draft, status=status, cases=cases_of(opening, now), standing=now.standing)
    answer = {
        "html": render_to_string("console/fixing/draft.html", draft_context(draft), request),
        "accepted": not is_refused,
        "verdict": _("Not added to the draft.") if is_refused else _("Added to the draft."),
        "problems": [asdict(problem) for problem in problems],
    }
    return JsonResponse(answer, status=status)


def _press(draft: Draft, data: QueryDict) -> list[Problem]:
    if "add" in data:
        return draft.add(data.get("add", ""))
    if "pick" in data:
        draft.pick(data.get("pick", ""))
        return []
    draft.pick(data.get("picked", ""), data if "fill" in data else None)
    form = draft.form
    if form is None or not form.is_valid():
        return []
    problems = draft.add(form.line)
    for problem in (problem for problem in problems if problem.severity == "error"):
        form.add_error(None, f"{problem.cause} {problem.fix}")
    if not form.errors:
        draft.pick("")
    return problems


@shows_secrets
@require_POST
def card(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    return steps.respond(request, Draft(person, current_opening(campaign), request.POST.get("text", "")).pad())


@shows_secrets
@require_POST
def pieces(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    return HttpResponse(orders_as_svg(Draft(person, current_opening(campaign), request.POST.get("text", "")).scene()))
