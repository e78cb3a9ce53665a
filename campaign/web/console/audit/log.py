"""The audit log, its export, a piece's trail and an order's provenance."""

from itertools import groupby
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from campaign.referee.audit.export import log_as_csv
from campaign.referee.audit.kinds import KINDS
from campaign.referee.audit.pages import Filter, Page, log_page
from campaign.referee.audit.provenance import WAYS, provenance_of
from campaign.referee.audit.trails import pieces_of, trail_of
from campaign.referee.looks import sees_secrets
from campaign.roster.models import Campaign, Person
from campaign.turns.selectors import game_now
from campaign.web.access import for_referee
from campaign.web.console.acting import look_url, shows_secrets
from rules.kernel.languages import spoken
from rules.kernel.seats import REFEREE

LARGEST = 999_999_999


class Paged(forms.Form):
    before = forms.IntegerField(required=False, min_value=0, max_value=LARGEST)


class FilterForm(Paged):
    turn = forms.TypedChoiceField(label=gettext_lazy("Turn"), required=False, coerce=int, empty_value=None)
    seat = forms.ChoiceField(label=gettext_lazy("Seat"), required=False)
    kind = forms.ChoiceField(label=gettext_lazy("Kind"), required=False)
    routine = forms.BooleanField(required=False)

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data)
        turns = campaign.openings.order_by("-turn").values_list("turn", flat=True).distinct()
        choices: dict[str, list[Any]] = {
            "turn": [*((turn, turn) for turn in turns), (0, _("Set-up"))],
            "seat": list(campaign.seats.values_list("code", "name")),
            "kind": list(KINDS.items()),
        }
        for name, listed in choices.items():
            self.fields[name].choices = [("", _("Any")), *listed]  # type: ignore[attr-defined]

    @property
    def wanted(self) -> Filter:
        given = self.cleaned_data
        return Filter(given["turn"], given["seat"], given["kind"], given["routine"])


def frame(campaign: Campaign, part: str) -> dict[str, Any]:
    return {"campaign": campaign, "tab": "book", "part": part, "ruleset": campaign.ruleset}


@for_referee
@require_safe
def log(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    form = FilterForm(campaign, request.GET)
    page = Page([], None, is_blind=not sees_secrets(person, campaign))
    if form.is_valid():
        page = log_page(person, campaign, form.wanted, form.cleaned_data["before"])
    context = frame(campaign, "audit") | {
        "form": form,
        "page": page,
        "turns": [(turn, list(lines)) for turn, lines in groupby(page.lines, lambda line: line.turn)],
        "look_url": look_url(campaign, request.path),
    }
    return render(request, "console/audit/log.html", context, status=400 if form.errors else 200)


@shows_secrets
@require_safe
def export(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponseBase:
    form = FilterForm(campaign, request.GET)
    if not form.is_valid():
        context = frame(campaign, "audit") | {"form": form}
        return render(request, "console/audit/log.html", context, status=400)
    rows = log_as_csv(person, campaign, form.wanted, spoken())
    saved_as = {"Content-Disposition": f'attachment; filename="{campaign.slug}-log.csv"'}
    return StreamingHttpResponse(rows, "text/csv; charset=utf-8", headers=saved_as)


@shows_secrets
@require_safe
def provenance(request: HttpRequest, person: Person, campaign: Campaign, sequence: int) -> HttpResponse:
    if (found := provenance_of(person, campaign, sequence)) is None:
        raise Http404
    context = frame(campaign, "") | {"found": found, "way": WAYS[found.way]}
    return render(request, "console/audit/provenance.html", context)


@shows_secrets
@require_safe
def trail(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    game, paged, asked = game_now(campaign), Paged(request.GET), request.GET.get("piece", "")
    pieces = pieces_of(game)
    piece = next((piece for piece in pieces if piece.id == asked), None) if paged.is_valid() else None
    context = frame(campaign, "trail") | {
        "standing": [piece for piece in pieces if piece.place],
        "gone": [piece for piece in pieces if not piece.place],
        "trail": piece and trail_of(person, campaign, piece, paged.cleaned_data["before"]),
        "is_unknown": asked and not piece,
    }
    if pieces and "HX-Request" not in request.headers:
        context["scene"] = game.ruleset.scene(game.view(REFEREE), ())
    return render(request, "console/audit/trail.html", context, status=400 if context["is_unknown"] else 200)
