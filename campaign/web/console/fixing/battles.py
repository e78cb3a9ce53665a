"""The battles that await a ruling. They need no look, so a blind referee sees the claims and no roster."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaign.referee import fixing
from campaign.roster.models import Campaign, Person
from campaign.turns.models import Opening
from campaign.turns.overrides import rehearsal_for
from campaign.turns.rehearsal import Rehearsal
from campaign.turns.selectors import current_opening
from campaign.turns.standing import battles_to_rule
from campaign.web.access import for_referee, get_or_post
from campaign.web.console.acting import ActForm, look_url
from campaign.web.console.fixing.drafts import Draft, draft_page
from campaign.web.console.fixing.previews import show_preview
from campaign.web.diplomacy.cards import fingerprint
from campaign.web.diplomacy.prompts import AffairForm
from rules.kernel.extras import Affair
from rules.kernel.game import Game
from rules.kernel.seats import REFEREE


@dataclass(frozen=True)
class Case:
    it: Affair
    form: AffairForm | None
    act: ActForm
    is_own: bool
    must_stand_aside: bool

    @property
    def seen(self) -> str:
        return fingerprint(self.it)


def _open_to_ruling(opening: Opening, game: Game) -> list[Affair]:
    """One that is being played as a game waits for no ruling, but may be given one."""
    playing = {engagement.id for engagement in game.ruleset.engagements(game.state)}
    affairs = battles_to_rule(game, or_settled=True) if opening.is_open else []
    return [each for each in affairs if each.awaits_viewer or each.engagement in playing or opening.is_reopened]


def cases_of(opening: Opening, now: Rehearsal, data: QueryDict | None = None) -> list[Case]:
    game, standing, cases = now.game, now.standing, []
    for affair in _open_to_ruling(opening, game):
        own = data if data and data.get("battle") == affair.id else None
        form = None
        if affair.verb:
            typed = own if own and not own.get("line") else None
            initial = {name.removeprefix(f"{affair.id}-"): values for name, values in own.lists()} if own else {}
            form = AffairForm(affair, game.desk(REFEREE), typed, verbs=now.verbs, is_blind=not standing.sees)
            form.initial = {name: values if len(values) > 1 else values[0] for name, values in initial.items()}
            form.use_required_attribute = False
        act = ActForm(opening, own, prefix=f"act-{affair.id}", use_required_attribute=False)
        act.fields["reason"].help_text = _("Those who fought will read it.")
        parties = set(affair.seats)
        cases.append(Case(affair, form, act, bool(parties & standing.holds), standing.must_stand_aside(parties)))
    return cases


@for_referee
@get_or_post
def results(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    opening = current_opening(campaign)
    now = rehearsal_for(person, opening)
    cases, status = cases_of(opening, now, request.POST), 200
    unsaved = request.POST.get("draft", "").strip()
    if request.method == "POST":
        case = next((case for case in cases if case.act.is_bound), None)
        if case is None:
            messages.info(request, _("That battle no longer awaits a ruling."))
            return _go_back(request, person, campaign, unsaved)
        if line := _line_of(case, request.POST):
            if "preview" in request.POST and now.standing.sees:
                text = f"{unsaved}\n{line}".strip()
                return show_preview(request, person, opening, text, reason=case.act["reason"].value() or "")
            if case.act.carry_out(person, lambda warrant: fixing.override(warrant, lines=[line])):
                messages.success(request, _("The result is entered, and those who fought are being told."))
                return _go_back(request, person, campaign, unsaved)
        status = max(400, case.act.status)
    return results_page(request, opening, now, cases, status)


def _go_back(request: HttpRequest, person: Person, campaign: Campaign, unsaved: str) -> HttpResponse:
    """A draft is kept nowhere, so a redirect would lose it."""
    opening = current_opening(campaign)
    if unsaved and opening.is_open and (now := rehearsal_for(person, opening)).standing.sees:
        return draft_page(request, Draft(person, opening, unsaved), cases=cases_of(opening, now), standing=now.standing)
    return redirect("results", campaign.slug)


def results_page(
    request: HttpRequest, opening: Opening, now: Rehearsal, cases: list[Case], status: int = 200
) -> HttpResponse:
    campaign = opening.campaign
    context = {
        "campaign": campaign,
        "opening": opening,
        "cases": cases,
        "unsaved": request.POST.get("draft", ""),
        "standing": now.standing,
        "look_url": look_url(campaign, f"/c/{campaign.slug}/referee/override/"),
        "tab": "pen",
        "fix": "override",
    }
    return render(request, "console/fixing/results.html", context, status=status)


def _line_of(case: Case, data: QueryDict) -> str:
    if data.get("seen") != case.seen:
        case.act.is_valid()
        case.act.add_error(None, _("A report has changed since you loaded that page. Read it again before you rule."))
        case.act.is_refused = True
        return ""
    return data.get("line") or (case.form.line if case.form and case.form.is_valid() else "")
