"""Blind mode: a referee who plays sees other seats' secrets only by a step that everyone is told of."""

from django.utils.translation import gettext as _

from campaign.referee.acts import MustLook, Warrant, acting
from campaign.referee.models import Look
from campaign.roster.access import is_blind
from campaign.roster.models import Campaign, Person
from campaign.turns.referee_events.looking import RefereeLooked
from campaign.turns.selectors import current_opening


def sees_secrets(person: Person, campaign: Campaign) -> bool:
    if not is_blind(person, campaign):
        return True
    return Look.objects.filter(opening=current_opening(campaign), person=person).exists()


def require_sight(person: Person, campaign: Campaign) -> None:
    if not sees_secrets(person, campaign):
        raise MustLook(_("This shows the players' secrets. Take a look first: every player will be told of it."))


def look(warrant: Warrant) -> None:
    with acting(warrant) as act:
        if not sees_secrets(act.author, act.campaign):
            Look.objects.create(opening=act.opening, person=act.author)
            holds = act.campaign.seats.filter(holder=act.author).values_list("code", flat=True)
            act.record(RefereeLooked, holds=tuple(holds))
