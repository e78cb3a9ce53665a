"""Promising a new seat in mid-campaign."""

from uuid import UUID

from django.utils.translation import gettext as _

from campaign.referee.acts import Act, Impossible, Warrant, acting
from campaign.referee.looks import require_sight, sees_secrets
from campaign.roster.models import Campaign, Person
from campaign.turns.referee_events.seating import PromiseWithdrawn, SeatPromised
from campaign.turns.selectors import game_now, ruleset_of
from rules.kernel.latecomers import Latecomers
from rules.kernel.seats import REFEREE, SeatError, lay_seats
from rules.kernel.words import clean


def add_seat(warrant: Warrant, *, name: str, to: Person | None = None, site: str = "") -> None:
    """For a person, who must have accepted, or with none for a bot. With no site, the rules propose one."""
    with acting(warrant, not_in_battle=True) as act:
        promise(act, free_name(act.campaign, name), to, checked_site(act, site))


def promise(act: Act, name: str, to: Person | None, site: str) -> None:
    sequence = act.record(SeatPromised, name=name, holder=to and to.id, site=site)
    act.campaign.latecomers.create(
        name=name, holder=to, site=site, author=act.author.id, reason=act.reason, sequence=sequence
    )


def withdraw_promise(warrant: Warrant, *, latecomer: UUID) -> None:
    with acting(warrant, needs_reason=False, even_if_over=True) as act:
        waiting = act.campaign.latecomers.filter(id=latecomer).first()
        if waiting is None:
            raise Impossible(_("That seat is no longer waiting to join, so nothing was changed."))
        act.record(PromiseWithdrawn, name=waiting.name, holder=waiting.holder_id)
        waiting.delete()


def free_name(campaign: Campaign, name: str) -> str:
    taken = [*campaign.seats.values_list("name", flat=True), *campaign.latecomers.values_list("name", flat=True)]
    try:
        return lay_seats([*taken, name], 0)[-1].name
    except SeatError as error:
        raise Impossible(str(error), "name") from None


def checked_site(act: Act, site: str) -> str:
    """A blind referee is not even told whether there is room."""
    rules, site = rules_of(act.campaign), clean(site)
    if site:
        require_sight(act.author, act.campaign)
        if cause := rules.objection(game_now(act.campaign).view(REFEREE), site):
            raise Impossible(cause, "site")
    elif sees_secrets(act.author, act.campaign) and not rules.sites(game_now(act.campaign).view(REFEREE)):
        raise Impossible(_("There is no room on the map for another seat."))
    return site


def rules_of(campaign: Campaign) -> Latecomers:
    if rules := ruleset_of(campaign).latecomers:
        return rules
    raise Impossible(_("In this game, no seat can be added once the campaign has started."))
