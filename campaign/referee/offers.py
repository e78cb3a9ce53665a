"""Offering a place in a running campaign, and the answer. Nobody gets game mail or access before accepting."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.lobby.invitations import may_invite
from campaign.lobby.letters import tell
from campaign.lobby.models import INVITATION_LIFE, new_token
from campaign.lobby.selectors import hash_of
from campaign.mail.outbound import plain
from campaign.referee import colleagues, latecomers
from campaign.referee.acts import Act, Impossible, Warrant, acting
from campaign.referee.models import Offer
from campaign.referee.seating import change_hands, seat_of
from campaign.reports.briefings import declined_report, offer_report
from campaign.reports.parts import shortened
from campaign.roster.languages import speaking
from campaign.roster.models import Address, Person, Seat
from campaign.roster.services import Contact, enrol, lock_campaign, person_at, read_address
from campaign.turns.referee_events.seating import OfferMade, OfferWithdrawn
from campaign.turns.selectors import current_opening
from rules.kernel.seats import SeatId
from rules.kernel.words import clean, key

Role, State = Offer.Role, Offer.State


def offer_seat(
    warrant: Warrant, *, seat: Seat | SeatId, address: str, keeps_sheet: bool, removes_holder: bool = False
) -> None:
    """It replaces any earlier offer of that seat. With `removes_holder`, a caretaker minds the seat meanwhile."""
    with acting(warrant, not_in_battle=True) as act:
        seat, email = seat_of(act.campaign, seat), checked_address(address)
        if seat.holder and seat.holder.has_address(email):
            raise Impossible(_("That person plays %(seat)s already.") % {"seat": seat.name}, "address")
        if removes_holder and seat.holder:
            change_hands(act, seat, None, keeps_sheet=keeps_sheet, to_caretaker=True)
        act.campaign.offers.filter(seat=seat, state=State.OPEN).delete()
        _send(act, Role.SEAT, email, seat=seat, name=seat.name, keeps_sheet=keeps_sheet)


def offer_new_seat(warrant: Warrant, *, name: str, address: str, site: str = "") -> None:
    with acting(warrant, not_in_battle=True) as act:
        name, site = latecomers.free_name(act.campaign, name), latecomers.checked_site(act, site)
        for earlier in act.campaign.offers.filter(role=Role.NEW_SEAT, state=State.OPEN):
            if key(earlier.name) == key(name):
                earlier.delete()
        _send(act, Role.NEW_SEAT, checked_address(address), name=name, site=site)


def offer_refereeing(warrant: Warrant, *, address: str) -> None:
    with acting(warrant, needs_reason=False, not_in_battle=True) as act:
        colleagues.check_is_chief(act)
        email = checked_address(address)
        colleagues.check_is_no_referee(person_at(email), act.campaign)
        act.campaign.offers.filter(role=Role.REFEREE, state=State.OPEN, email__iexact=Address.key_of(email)).delete()
        _send(act, Role.REFEREE, email)


def withdraw_offer(warrant: Warrant, *, offer: UUID) -> None:
    with acting(warrant, needs_reason=False, even_if_over=True) as act:
        found = act.campaign.offers.filter(id=offer).exclude(state=State.ACCEPTED).first()
        if found is None:
            raise Impossible(_("That invitation has been accepted or withdrawn, so nothing was changed."))
        if found.is_open:
            act.record(OfferWithdrawn, role=str(found.role), name=found.name)
        found.delete()


def offer_by_token(token: str) -> Offer | None:
    return Offer.objects.filter(token_hash=hash_of(token)).select_related("campaign", "author", "seat").first()


@transaction.atomic
def accept_offer(offer: Offer, *, person: Person | None = None, language: str = "", zone: str = "") -> Person:
    """For the holder of its link. With no `person`, the place goes to the address's owner, who may be new."""
    offer = _answer(offer, State.ACCEPTED)
    person = enrol(Contact(person.address if person else offer.email, language, zone))
    warrant = Warrant(offer.author, offer.campaign, current_opening(offer.campaign).id, offer.reason)
    with acting(warrant, needs_reason=False) as act:
        if offer.seat:
            change_hands(act, seat_of(act.campaign, offer.seat), person, keeps_sheet=offer.keeps_sheet)
        elif offer.role == Role.NEW_SEAT:
            latecomers.promise(act, latecomers.free_name(act.campaign, offer.name), person, offer.site)
        else:
            colleagues.join(act, person)
    return person


@transaction.atomic
def decline_offer(offer: Offer) -> None:
    offer = _answer(offer, State.DECLINED)
    tell(offer.author, lambda: declined_report(offer.campaign, offer.email))


def _answer(offer: Offer, state: Offer.State) -> Offer:
    now = lock_campaign(offer.campaign_id).offers.filter(id=offer.id).first()
    if now is None or not now.is_open:
        raise Impossible(_("This invitation can no longer be used."))
    now.state = state
    now.save(update_fields=["state"])
    return now


def checked_address(address: str) -> str:
    try:
        return read_address(address)
    except ValueError:
        cause = _("“%(text)s” is not an email address.") % {"text": shortened(clean(address))}
        raise Impossible(cause, "address") from None


def _send(act: Act, role: Offer.Role, email: str, **terms: Any) -> None:
    if not may_invite(act.author.id, email):
        raise Impossible(_("Too many invitations have gone out today. Try again tomorrow."))
    token = new_token()
    offer = act.campaign.offers.create(
        role=role,
        email=email,
        author=act.author,
        reason=act.reason,
        token_hash=hash_of(token),
        made_at=timezone.now(),
        **terms,
    )
    act.record(OfferMade, role=role.value, name=offer.name)
    url = settings.VEDETTE_URL + reverse("offer", args=[token])
    with speaking((person_at(email) or act.author).language):
        report = offer_report(act.campaign, invitation_in_words(offer), url, INVITATION_LIFE.days)
        plain.post(to=email, report=report)


def invitation_in_words(offer: Offer) -> str:
    words = {
        Role.SEAT: _("%(host)s invites you to take over %(name)s in %(campaign)s, a wargame played by mail."),
        Role.NEW_SEAT: _("%(host)s invites you to join %(campaign)s, a wargame played by mail, as %(name)s."),
        Role.REFEREE: _("%(host)s invites you to help referee %(campaign)s, a wargame played by mail."),
    }[Role(offer.role)]
    author = offer.author
    host = f"{author.name} ({author.address})" if author.name else author.address
    return words % {"host": host, "name": offer.name, "campaign": offer.campaign.name}
