"""The slider: a seat's own campaign, and the whole war once it is over."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.reports.figures import figure_charts
from campaign.reports.loading import turn_as_known, turn_without_fog
from campaign.reports.maps import as_svg
from campaign.roster.models import Campaign, Seat
from campaign.turns.models import Opening
from campaign.turns.selectors import current_opening, history_of, reports_of, winners_at
from campaign.web.access import for_seat
from campaign.web.history.access import is_over, once_over, own_seat

REPORTS_A_PAGE = 24


@dataclass(frozen=True)
class Replay:
    campaign: Campaign
    eyes: Seat | None  # none for no fog
    report_route: str

    @property
    def openings(self) -> QuerySet[Opening]:
        return reports_of(self.eyes) if self.eyes else history_of(self.campaign)

    def still(self, opening: Opening) -> dict[str, Any]:
        """One turn's map, and the words beside it."""
        past = turn_as_known(self.eyes, opening) if self.eyes else turn_without_fog(opening)
        names = dict(self.campaign.seats.values_list("code", "name"))
        route = [self.campaign.slug, self.eyes.code, opening.turn] if self.eyes else None
        return {
            "campaign": self.campaign,
            "eyes": self.eyes,
            "opening": opening,
            "news": past.news,
            "scene": past.scene,
            "sheets": [(name, past.orders[code]) for code, name in names.items() if past.orders.get(code)],
            "report_url": route and reverse(self.report_route, args=route),
        }

    def as_json(self, turn: int) -> JsonResponse:
        still = self.still(get_object_or_404(self.openings, turn=turn))
        words = render_to_string("history/still.html", still)
        return JsonResponse({"map": as_svg(still["scene"]), "title": still["news"].title, "words": words})

    def slider(self, typed: str, start: int) -> dict[str, Any]:
        """At the turn typed, or the next that has a map; failing that, at the place `start`."""
        turns = list(self.openings.values_list("turn", flat=True))
        if not turns:
            return {}
        place, error = start % len(turns), ""
        try:
            if turn := forms.IntegerField(min_value=1, max_value=turns[-1], required=False).clean(typed.strip()):
                place = next(place for place, each in enumerate(turns) if each >= turn)
        except forms.ValidationError:
            error = _("Give a turn from 1 to %(last)s.") % {"last": turns[-1]}
        return self.still(self.openings.get(turn=turns[place])) | {
            "turns": turns,
            "place": place,
            "previous": turns[place - 1] if place else None,
            "next": turns[place + 1] if place + 1 < len(turns) else None,
            "typed": typed.replace("\0", "") if error else turns[place],
            "error": error,
        }


@require_safe
@for_seat
def history(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    replay = Replay(campaign, seat, "report")
    context = replay.slider(request.GET.get("turn", ""), start=-1)
    if context:
        context["charts"] = figure_charts(campaign, [seat], {}, until=context["turns"][-1])
    context |= {
        "seat": seat,
        "tab": "history",
        "is_over": is_over(campaign),
        "reports": Paginator(replay.openings.reverse(), REPORTS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "history/history.html", context, status=400 if context.get("error") else 200)


@require_safe
@for_seat
def history_still(request: HttpRequest, seat: Seat, turn: int) -> HttpResponse:
    return Replay(seat.campaign, seat, "report").as_json(turn)


@require_safe
@once_over
def war(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    context = _war_replay(request, campaign).slider(request.GET.get("turn", ""), start=0)
    seats, winners = list(campaign.seats.all()), winners_at(current_opening(campaign)) or ()
    colours = {side.id: side.colour for side in context["scene"].sides}
    context |= {
        "seat": own_seat(request, campaign),
        "tab": "history",
        "seats": seats,
        "winners": [seat.name for seat in seats if seat.code in winners],
        "charts": figure_charts(campaign, seats, colours, until=current_opening(campaign).turn),
    }
    return render(request, "history/war.html", context, status=400 if context["error"] else 200)


@require_safe
@once_over
def war_still(request: HttpRequest, campaign: Campaign, turn: int) -> HttpResponse:
    return _war_replay(request, campaign).as_json(turn)


def _war_replay(request: HttpRequest, campaign: Campaign) -> Replay:
    code = request.GET.get("eyes", "").replace("\0", "")
    return Replay(campaign, get_object_or_404(campaign.seats, code=code) if code else None, "war-report")
