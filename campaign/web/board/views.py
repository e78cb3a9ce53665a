"""A seat's board. These only read: the war room saves the orders that come of them."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.reports.maps import orders_as_svg
from campaign.roster.models import Seat
from campaign.turns.selectors import game_now
from campaign.web.access import for_seat
from campaign.web.board.pad import Pad
from campaign.web.board.steps import respond
from rules.kernel.sheets import Desk, TooManyLines
from rules.kernel.verbs import Order


@for_seat
@require_POST
def card(request: HttpRequest, seat: Seat) -> HttpResponse:
    game = game_now(seat.campaign)
    desk, ruleset, step = game.desk(seat.code), game.ruleset, game.step
    verbs = [] if step.is_over else [verb for verb in desk.open_verbs if verb.at_once or seat.code in step.awaits]
    targets, shortcuts = partial(ruleset.targets, desk.view), partial(ruleset.shortcuts, desk.view)
    pad = Pad(verbs, desk.things, ruleset.scene(desk.view, []), targets, shortcuts=shortcuts)
    return respond(request, pad, [] if request.POST.get("verb") else _sheet(request, desk))


@for_seat
@require_POST
def arrows(request: HttpRequest, seat: Seat) -> HttpResponse:
    desk = game_now(seat.campaign).desk(seat.code)
    return HttpResponse(orders_as_svg(desk.ruleset.scene(desk.view, _sheet(request, desk))))


def _sheet(request: HttpRequest, desk: Desk) -> list[Order]:
    """As it stands in the editor, saved or not. The editor says what is wrong with it."""
    try:
        return desk.amend([], request.POST.get("text", "").splitlines()).sheet
    except TooManyLines:
        return []
