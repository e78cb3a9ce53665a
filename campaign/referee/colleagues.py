"""Co-referees. They can do all that the chief can, but only the chief says who referees."""

from uuid import UUID

from django.utils.translation import gettext as _

from campaign.mail.outbound.letters import cut_off
from campaign.referee.acts import Act, Impossible, Warrant, acting
from campaign.referee.models import Look, Offer
from campaign.roster.access import codes_held, is_referee
from campaign.roster.models import Campaign, Person
from campaign.turns.referee_events.seating import ChiefNamed, RefereeJoined, RefereeLeft
from campaign.turns.selectors import current_opening


def join(act: Act, person: Person) -> None:
    check_is_no_referee(person, act.campaign)
    for each in _with_battles(act.campaign):
        each.co_referees.add(person)
    act.record(RefereeJoined, person=person.id, holds=codes_held(person, act.campaign))


def remove_referee(warrant: Warrant, *, person: UUID) -> None:
    """The chief removes anyone, and anyone may step down. A chief who does is followed by another referee."""
    with acting(warrant, needs_reason=False, even_if_over=True, not_in_battle=True) as act:
        campaign, leaver = act.campaign, _referee(act.campaign, person)
        if leaver != act.author:
            check_is_chief(act)
        if leaver == campaign.referee:
            if len(referees := campaign.referees) == 1:
                raise Impossible(_("The last referee cannot leave. Invite another first."))
            _name_chief(act, referees[1])
        act.record(RefereeLeft, person=leaver.id, holds=codes_held(leaver, campaign))
        campaign.offers.filter(author=leaver, state=Offer.State.OPEN).delete()
        for each in _with_battles(campaign):
            each.co_referees.remove(leaver)
            Look.objects.filter(opening=current_opening(each), person=leaver).delete()
            cut_off(leaver.id, each, None)


def pass_on_chief(warrant: Warrant, *, person: UUID) -> None:
    with acting(warrant, needs_reason=False, even_if_over=True, not_in_battle=True) as act:
        check_is_chief(act)
        if (heir := _referee(act.campaign, person)) == act.author:
            raise Impossible(_("You are the chief referee already."))
        _name_chief(act, heir)


def check_is_chief(act: Act) -> None:
    if act.author.id != act.campaign.referee_id:
        raise Impossible(_("Only the chief referee says who referees, so nothing was changed."))


def check_is_no_referee(person: Person | None, campaign: Campaign) -> None:
    if person and is_referee(person, campaign):
        raise Impossible(_("That person referees this campaign already."), "address")


def _name_chief(act: Act, heir: Person) -> None:
    campaign = act.campaign
    for each in _with_battles(campaign):
        each.co_referees.add(each.referee)
        each.co_referees.remove(heir)
        each.referee = heir
        each.save(update_fields=["referee"])
    campaign.offers.filter(role=Offer.Role.REFEREE, state=Offer.State.OPEN).delete()
    act.record(ChiefNamed, person=heir.id, holds=codes_held(heir, campaign))


def _with_battles(campaign: Campaign) -> list[Campaign]:
    """Its linked battles, past and present, have its referees. Its journal alone records who they are."""
    return [campaign, *campaign.children.select_for_update(no_key=True).order_by("id")]


def _referee(campaign: Campaign, id: UUID) -> Person:
    if found := next((person for person in campaign.referees if person.id == id), None):
        return found
    raise Impossible(_("That person does not referee this campaign, so nothing was changed."))
