"""A report as a page: the seat's own, with its receipts, or anyone's once the campaign is over."""

from collections.abc import Iterator
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaign.reports.loading import turn_as_known
from campaign.reports.receipts import receipt_report
from campaign.roster.models import Campaign, Seat
from campaign.turns.annulled import openings_of_report
from campaign.turns.kept import receipts_of
from campaign.turns.models import Opening
from campaign.turns.selectors import history_of, reports_of, seats_owing
from campaign.web.access import for_seat
from campaign.web.battles import battles_now
from campaign.web.history.access import is_over, once_over, own_seat
from rules.kernel.report import MapHere, Report, Section

RECEIPTS_A_PAGE = 10


@require_safe
@for_seat
def report(request: HttpRequest, seat: Seat, turn: int | None = None) -> HttpResponse:
    campaign = seat.campaign
    reported, played = reports_of(seat), history_of(campaign).filter(turn__gte=seat.first_turn)
    opening = reported.last() if turn is None else get_object_or_404(played, turn=turn)
    context: dict[str, Any] = {"seat": seat, "tab": "report"}
    if opening is None:
        return render(request, "history/no_report.html", context)
    if opening.kind == Opening.Kind.BOTS:  # the next report tells of it
        told_in = reported.filter(turn__gt=opening.turn).first()
        if told_in is None:
            return redirect("latest-report", campaign.slug, seat.code)
        return redirect("report", campaign.slug, seat.code, told_in.turn)

    receipts = Paginator(receipts_of(seat).filter(opening__in=openings_of_report(opening)), RECEIPTS_A_PAGE).get_page(
        request.GET.get("page")
    )
    context |= _reading(seat, opening) | {
        "route": "report",
        "is_over": is_over(campaign),
        "is_awaited": opening.is_open and seat.code in opening.awaits and seat.code not in opening.locked,
        "owes": seat in seats_owing(opening),
        "battles": [each for each in battles_now(seat, opening) if each.is_on],
        "receipt_page": receipts,
        "receipts": [(kept, receipt_report(kept.receipt)) for kept in receipts],
    }
    return render(request, "history/own_report.html", context)


@require_safe
@once_over
def war_report(request: HttpRequest, campaign: Campaign, code: str, turn: int) -> HttpResponse:
    """Without receipts, which quote private messages."""
    author = get_object_or_404(campaign.seats, code=code)
    context = _reading(author, get_object_or_404(reports_of(author), turn=turn))
    context |= {"seat": own_seat(request, campaign), "tab": "history", "route": "war-report"}
    return render(request, "history/war_report.html", context)


def _reading(seat: Seat, opening: Opening) -> dict[str, Any]:
    past = turn_as_known(seat, opening)
    turns = reports_of(seat).values_list("turn", flat=True)
    return {
        "campaign": seat.campaign,
        "eyes": seat,
        "opening": opening,
        "news": past.news,
        "sections": list(_without_the_map(past.news)),
        "scene": past.scene,
        "sheet": past.orders[seat.code],
        "previous": turns.filter(turn__lt=opening.turn).last(),
        "next": turns.filter(turn__gt=opening.turn).first(),
    }


def _without_the_map(news: Report) -> Iterator[Section]:
    """It has a place of its own on the page."""
    for section in news.sections:
        if blocks := tuple(block for block in section.blocks if not isinstance(block, MapHere)):
            yield Section(section.title, blocks)
