"""A campaign's own page, for its players and its referee, and the page for spectators."""

import re
from itertools import islice

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaign.lobby.scenarios import game_title, options_in_words
from campaign.referee.record import announcements_of
from campaign.reports.announcements import names_for
from campaign.reports.loading import public_gazette
from campaign.roster.access import is_blind, is_referee
from campaign.roster.models import Address, Campaign, Person, Seat
from campaign.turns.battles.selectors import links_of
from campaign.turns.models import Opening
from campaign.turns.schedules import read_schedule
from campaign.turns.selectors import current_opening, game_at, reported_history_of, winners_at
from campaign.turns.words import duration_in_words, schedule_in_words
from campaign.web.access import for_member
from campaign.web.battles import battle_of, battles_from, own_battles
from campaign.web.pace import paced
from rules.kernel.game import Game
from rules.kernel.languages import all_of
from rules.kernel.scenarios import Loaded
from rules.kernel.seats import PUBLIC

ANNOUNCEMENTS_A_PAGE = 10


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
        "battle": battle_of(campaign),
        "battles": [battle for found in own_battles(own, this_turn=False).values() for battle in found],
        "record": _record(campaign, seats, person, request.GET.get("record", "")),
    }
    if is_referee(person, campaign):
        addresses = _addresses(campaign)
        context |= {"is_referee": True, "roll": [(seat, addresses.get(seat.holder_id)) for seat in seats]}
        if not is_blind(person, campaign):
            context["battles"] = battles_from(links_of(campaign))
    return render(request, "front/campaign.html", context)


@require_safe
@paced
def watch(request: HttpRequest, slug: str, turn: int | None = None) -> HttpResponse:
    campaign = get_object_or_404(Campaign, slug=slug, has_spectators=True)
    reported = reported_history_of(campaign)
    opening = (reported if turn is None else reported.filter(turn=turn)).last()
    if opening is None:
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
    winners = winners_at(opening)
    return {
        "campaign": campaign,
        "opening": opening,
        "game": game_title(game.ruleset),
        "step": step,
        "is_over": winners is not None,
        "winning": winners,
        "winners": all_of(seat.name for seat in seats if seat.code in (winners or ())),
        "roll": [(seat, None) for seat in seats],
        "scene": game.ruleset.scene(game.view(PUBLIC), []),
        "pace": schedule_in_words(read_schedule(campaign.schedule)),
    }


def _record(campaign: Campaign, seats: list[Seat], reader: Person, asked: str) -> dict[str, object]:
    page = int(asked) if re.fullmatch("[1-9][0-9]{0,5}", asked) else 1
    start = (page - 1) * ANNOUNCEMENTS_A_PAGE
    announcements = announcements_of(campaign, names_for(seats, reader.zone))
    found = list(islice(announcements, start, start + ANNOUNCEMENTS_A_PAGE + 1))
    has_more = len(found) > ANNOUNCEMENTS_A_PAGE
    return {"announcements": found[:ANNOUNCEMENTS_A_PAGE], "newer": page - 1, "older": page + 1 if has_more else 0}


def _addresses(campaign: Campaign) -> dict[object, str]:
    """Each player's main one, which sorts last."""
    listed = Address.objects.filter(person__seats__campaign=campaign).order_by("is_main", "-id")
    return dict(listed.values_list("person_id", "email"))
