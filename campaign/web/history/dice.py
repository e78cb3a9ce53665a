"""The dice: a promise while the campaign lasts, and every roll checked once it is over."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.archive.rolls import audit_of, pledges_of
from campaign.reports.charts import Bar, bar_chart
from campaign.roster.models import Campaign
from campaign.web.history.access import for_onlooker, is_over, once_over, own_seat

ROLLS_A_PAGE = 25
DICE_CHARTED = (3, 4, 6, 8, 10, 12, 20, 100)  # a draw by lot is rolled on a die of any size, and seldom twice
MOST_BARS = 12


@require_safe
@for_onlooker
def dice(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    context: dict[str, Any] = {
        "campaign": campaign,
        "seat": own_seat(request, campaign),
        "tab": "history",
    }
    pledges = pledges_of(campaign)
    if not is_over(campaign):
        context |= {"commitment": pledges[-1].commitment, "is_renewed": len(pledges) > 1}
        return render(request, "history/dice_sealed.html", context)

    audit = audit_of(campaign)
    turn, rule, only_false, only_fixed = (request.GET.get(name, "") for name in ("turn", "rule", "false", "fixed"))
    listed = [
        each
        for each in (audit.false if only_false else audit.fixed if only_fixed else audit.rolls)
        if turn in ("", str(each.turn)) and rule in ("", each.roll.rule)
    ]
    context |= {
        "pledges": pledges,
        "is_the_secret": all(pledge.is_kept for pledge in pledges),
        "fixed_count": len(audit.fixed),
        "is_damaged": audit.is_damaged,
        "count": len(audit.rolls) - len(audit.fixed),
        "false_count": len(audit.false),
        "charts": list(_spreads(audit.fallen)),
        "turns": [str(turn) for turn in sorted(audit.turns)],
        "rules": sorted(audit.rules),
        "chosen": {"turn": turn, "rule": rule},
        "rolls": Paginator(listed, ROLLS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "history/dice.html", context)


@require_safe
@once_over
def download(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """One roll a line, as `campaign rolls` prints them."""
    audit = audit_of(campaign)
    if audit.is_damaged:
        return redirect("dice", campaign.slug)
    lines = msgspec.json.Encoder().encode_lines(each.published for each in audit.rolls)
    saved_as = {"Content-Disposition": f'attachment; filename="{campaign.slug}-rolls.jsonl"'}
    return HttpResponse(lines, "application/jsonl", headers=saved_as)


def _spreads(fallen: Mapping[int, Counter[int]]) -> Iterator[SafeString]:
    """How each kind of die fell, the commonest first."""
    for sides in sorted((sides for sides in fallen if sides in DICE_CHARTED), key=lambda sides: -fallen[sides].total()):
        title = _("Faces of the D%(sides)s") % {"sides": sides}
        yield bar_chart(title, list(_bars(sides, fallen[sides])), (_("Face"), _("Times")))


def _bars(sides: int, fallen: Counter[int]) -> Iterator[Bar]:
    width = 1 if sides <= MOST_BARS else math.ceil(sides / 10)
    for low in range(1, sides + 1, width):
        high = min(low + width - 1, sides)
        times = sum(times for face, times in fallen.items() if low <= face <= high)
        yield Bar(f"{low}–{high}" if high > low else str(low), times, mark=fallen.total() * (high - low + 1) / sides)
