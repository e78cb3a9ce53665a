"""A campaign's own page, for its players and its referee, and the page for spectators."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.lobby.scenarios import game_title, options_in_words
from campaign.lobby.words import duration_in_words, schedule_in_words
from campaign.reports.loading import public_gazette
from campaign.roster.access import is_referee
from campaign.roster.models import Address, Campaign, Person, Seat
from campaign.turns.models import Opening
from campaign.turns.schedules import read_schedule
from campaign.turns.selectors import current_opening, game_at, opening_of_turn
from campaign.web.access import for_member
from campaign.web.front.referee import hold_in_words
from campaign.web.pace import paced
from rules.kernel.game import Game
from rules.kernel.languages import all_of
from rules.kernel.scenarios import Loaded
from rules.kernel.seats import PUBLIC


@for_member
@require_safe
def campaign_page(request: HttpRequest, person: Person, campaign: Campaign) -> HttpResponse:
    opening, seats = current_opening(campaign), list(campaign.seats.all())
    game, own = game_at(opening), [seat for seat in seats if seat.holder_id == person.id]
    scenario = game.ruleset.scenario_of(game.view(PUBLIC))
    context = {
        **_public(opening, game, seats),
        "layout": "site/seat.html" if own else "site/base.html",
        "tab": "campaign",
        "seat": own[0] if own else None,
        "own": own,
        "options": list(options_in_words(Loaded(game.ruleset, scenario))) if scenario else [],
        "grace": duration_in_words(campaign.grace) if campaign.grace else "",
        "watch_link": settings.VEDETTE_URL + reverse("watch", args=[campaign.slug]),
    }
    if is_referee(person, campaign):
        addresses = _addresses(campaign)
        context |= {
            "is_referee": True,
            "hold": hold_in_words(campaign),
            "roll": [(seat, addresses.get(seat.holder_id)) for seat in seats],
        }
    return render(request, "front/campaign.html", context)


@require_safe
@paced
def watch(request: HttpRequest, slug: str, turn: int | None = None) -> HttpResponse:
    campaign = get_object_or_404(Campaign, slug=slug, has_spectators=True)
    reported = campaign.openings.exclude(kind=Opening.Kind.BOTS).order_by("turn", "sequence")
    opening = reported.last() if turn is None else opening_of_turn(campaign, turn)
    if opening is None or opening.kind == Opening.Kind.BOTS:
        raise Http404
    turns = reported.values_list("turn", flat=True)
    context = {
        **_public(opening, game_at(opening), list(campaign.seats.all())),
        "gazette": public_gazette(opening),
        "earlier": turns.filter(turn__lt=opening.turn).last(),
        "later": turns.filter(turn__gt=opening.turn).first(),
    }
    response = render(request, "front/watch.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


def _public(opening: Opening, game: Game, seats: list[Seat]) -> dict[str, object]:
    campaign, step = opening.campaign, game.step
    return {
        "campaign": campaign,
        "opening": opening,
        "game": game_title(game.ruleset),
        "step": step,
        "winners": all_of(seat.name for seat in seats if seat.code in (step.winners or ())),
        "roll": [(seat, None) for seat in seats],
        "scene": game.ruleset.scene(game.view(PUBLIC), []),
        "pace": schedule_in_words(read_schedule(campaign.schedule)),
    }


def _addresses(campaign: Campaign) -> dict[object, str]:
    """Each player's main one, which sorts last."""
    listed = Address.objects.filter(person__seats__campaign=campaign).order_by("is_main", "-id")
    return dict(listed.values_list("person_id", "email"))
