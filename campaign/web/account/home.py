from collections import defaultdict
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.lobby.selectors import plans_of
from campaign.roster.access import may_host
from campaign.roster.models import Latecomer
from campaign.turns.agenda import Commitment, commitments_of, openings_refereed, wants_referee
from campaign.turns.models import Opening
from campaign.web.access import visitor
from campaign.web.account.forms import SignInForm
from campaign.web.battles import Battle, own_battles


class Refereed(NamedTuple):
    opening: Opening
    is_wanted: bool  # in the campaign, or in one of its battles
    battles: int  # being played as games of their own


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    person = visitor(request)
    if person is None:
        landing = {"form": SignInForm(), "next": "/", "is_open": settings.VEDETTE_HOSTS == "anyone"}
        return render(request, "account/landing.html", landing)
    commitments, plans, refereed = commitments_of(person), plans_of(person), openings_refereed(person)
    promised = Latecomer.objects.filter(holder=person).exclude(campaign__state="finished").select_related("campaign")
    campaigns = [each for each in commitments if not each.seat.campaign.parent_id]
    context = {
        "playing": _with_battles([each for each in campaigns if each.standing != "finished"]),
        "finished": [each for each in reversed(campaigns) if each.standing == "finished"],
        "owed": sum(each.standing == "owes" for each in commitments),
        "refereed": _refereed(refereed),
        "plans": plans,
        "promised": promised,
        "is_empty": not (campaigns or plans or promised or refereed),
        "may_host": may_host(person),
    }
    return render(request, "account/home.html", context)


def _with_battles(playing: list[Commitment]) -> list[tuple[Commitment, list[Battle]]]:
    """A move that is owed in a battle brings its campaign to the top."""
    battles = own_battles([each.seat for each in playing if each.opening.is_window], this_turn=True)
    cards = [(each, battles.get(each.seat.id, [])) for each in playing]
    return sorted(cards, key=lambda card: "owes" not in (card[0].standing, *(each.standing for each in card[1])))


def _refereed(openings: list[Opening]) -> list[Refereed]:
    battles = defaultdict(list)
    for opening in (each for each in openings if each.is_open):
        battles[opening.campaign.parent_id].append(opening)
    cards = [
        Refereed(
            opening,
            is_wanted=any(map(wants_referee, [opening, *battles[opening.campaign_id]])),
            battles=len(battles[opening.campaign_id]),
        )
        for opening in openings
        if not opening.campaign.parent_id
    ]
    return sorted(cards, key=lambda card: not card.is_wanted)
