"""The gazette's page."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign.roster.models import Seat
from campaign.turns.messages import ANONYMOUSLY
from campaign.turns.selectors import events_leading_to, game_at, letters_after, letters_leading_to, reported_history_of
from campaign.web.access import for_seat
from campaign.web.diplomacy.threads import frame
from campaign.web.diplomacy.writing import LetterForm
from rules.kernel.events import told
from rules.kernel.seats import PUBLIC


@for_seat
@require_http_methods(["GET", "HEAD", "POST"])
def gazette(request: HttpRequest, seat: Seat, turn: int | None = None) -> HttpResponse:
    campaign = seat.campaign
    issues = reported_history_of(campaign)
    latest = issues.last()
    opening = latest if turn is None else issues.filter(turn=turn).last()
    if turn is not None and opening is None:
        raise Http404
    form = LetterForm(request.POST if request.method == "POST" else None)
    if form.send(seat, [ANONYMOUSLY]):
        messages.success(request, _("Your letter will be in the next gazette, unsigned."))
        return redirect("gazette", campaign.slug, seat.code)

    waiting = letters_after(campaign, latest.began if latest else 0)
    context = frame(seat) | {
        "form": form,
        "own_letters": list(dict.fromkeys(letter.text for letter in waiting if letter.sender == seat.code)),
    }
    if opening:
        game = game_at(opening)
        turns = issues.order_by("turn").values_list("turn", flat=True)
        context |= {
            "opening": opening,
            "news": game.ruleset.report(game.view(PUBLIC), told(events_leading_to(opening), PUBLIC)),
            "letters": letters_leading_to(opening),
            "earlier": turns.filter(turn__lt=opening.turn).last(),
            "later": turns.filter(turn__gt=opening.turn).first(),
        }
    return render(request, "diplomacy/gazette.html", context, status=400 if form.errors else 200)
