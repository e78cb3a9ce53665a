"""The diplomacy tab: what awaits an answer, the messages, and the pacts."""

import secrets
from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign.reports.receipts import receipt_report
from campaign.roster.models import Seat
from campaign.turns.receipts import Receipt
from campaign.turns.selectors import current_opening
from campaign.web.access import for_seat
from campaign.web.diplomacy.answering import Outcome, answer
from campaign.web.diplomacy.cards import cards_context
from campaign.web.diplomacy.correspondents import Directory
from campaign.web.diplomacy.threads import frame, inbox_context


@for_seat
@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: HttpRequest, seat: Seat) -> HttpResponse:
    outcome = answer(seat, request.POST) if request.method == "POST" else Outcome(status=200)
    if outcome.receipt:
        _acknowledge(request, outcome.receipt)
        return redirect("diplomacy", seat.campaign.slug, seat.code)
    opening, directory = current_opening(seat.campaign), Directory(seat)
    context = {
        **frame(seat),
        **inbox_context(seat, directory),
        **cards_context(seat, opening, directory, outcome.form),
        "opening": opening,
        "key": secrets.token_urlsafe(),
        "refusal": outcome.refusal,
        "unsent": outcome.unsent,
    }
    return render(request, "diplomacy/overview.html", context, status=outcome.status)


def _acknowledge(request: HttpRequest, receipt: Receipt) -> None:
    """In the receipt's words, less its advice on the rest of the sheet."""
    problems = tuple(problem for problem in receipt.problems if problem.number)
    words = [receipt_report(replace(receipt, problems=problems)).headline]
    words += [f"{receipt.notice.headline}."] if receipt.acts and receipt.notice and receipt.notice.headline else []
    words += [f"{problem.cause} {problem.fix}".strip() for problem in problems]
    is_warned = any(problem.severity == "warning" for problem in problems)
    messages.add_message(request, messages.WARNING if is_warned else messages.SUCCESS, " ".join(words))
