"""Blind mode: a referee who plays sees other seats' secrets only by a step that everyone is told of."""

from django.utils.translation import gettext as _

from campaign.referee.acts import Impossible, MustLook, Warrant, acting
from campaign.referee.models import Look
from campaign.roster.access import is_blind
from campaign.roster.models import Campaign, Person
from campaign.turns.referee_events.looking import BlindSet, RefereeLooked, SpectatorsSet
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


def set_blind(warrant: Warrant, blind: str) -> None:
    with acting(warrant, needs_reason=False, not_in_battle=True) as act:
        campaign = act.campaign
        if blind == campaign.blind:
            return
        were_blind = [person for person in campaign.referees if is_blind(person, campaign)]
        campaign.blind = Campaign.Blind(blind).value
        is_look = not all(is_blind(person, campaign) for person in were_blind)
        if is_look and not act.reason:
            raise Impossible(_("This counts as a look, so give a reason. Every player will read it."), "reason")
        campaign.save(update_fields=["blind"])
        campaign.children.update(blind=campaign.blind)
        act.record(BlindSet, blind=campaign.blind, is_look=is_look)


def set_spectators(warrant: Warrant, is_open: bool) -> None:
    with acting(warrant, needs_reason=False, even_if_over=True, not_in_battle=True) as act:
        if is_open != act.campaign.has_spectators:
            act.campaign.has_spectators = is_open
            act.campaign.save(update_fields=["has_spectators"])
            act.record(SpectatorsSet, is_open=is_open)
