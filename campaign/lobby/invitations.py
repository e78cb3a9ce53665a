"""Inviting people, and their answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.lobby import letters
from campaign.lobby.models import Guest, Plan, new_token
from campaign.lobby.plans import Refused, fingerprint_of, free_name, give_seat, lock_plan
from campaign.lobby.selectors import free_seats, guests_who_are, hash_of
from campaign.reports.parts import shortened
from campaign.roster.limits import allow
from campaign.roster.models import Address, Person
from campaign.roster.services import Contact, enrol, read_address
from campaign.turns.schedules import DAY
from rules.kernel.words import clean

MAILS_A_DAY = 150  # from one host
MAILS_TO_ONE_ADDRESS = 3
NOTICES_A_DAY = 10  # to a host, about one plan
DOUBLE_CLICK_SECONDS = 60
_MEANT_AS_ADDRESS = re.compile(r"@|\w\.[\w-]+\.[a-z]{2}")  # also one with a dot for its @


@dataclass
class Invited:
    sent: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)  # on the list already
    held_back: list[str] = field(default_factory=list)  # by a limit


def read_addresses(text: str) -> list[str]:
    """As pasted from a mail, an address book or a spreadsheet. The names beside addresses are passed over."""
    found: dict[str, str] = {}
    for line in map(clean, text.splitlines()):
        for entry in re.split(r"(?<=>)|;", re.sub(r'"[^"@]*"', " ", line)):
            # A name may hold a comma, as in `Lee, Ann <ann@example.org>`, but what comes last must be an address.
            pieces = [piece.strip() for piece in entry.split(",") if piece.strip(" .")]
            for place, piece in enumerate(pieces, 1):
                words = [word for word in re.split(r'[\s<>()\[\]"]+', piece) if _MEANT_AS_ADDRESS.search(word)]
                is_in_a_name = "<" in entry and place < len(pieces)
                for word in words or ([] if is_in_a_name else [piece]):
                    email = _address(word.strip("'.:"), piece)
                    found.setdefault(Address.key_of(email), email)
    return list(found.values())


def _address(word: str, typed: str) -> str:
    try:
        return read_address(word)
    except ValueError:
        raise ValueError(_("“%(text)s” is not an email address.") % {"text": shortened(typed)}) from None


@transaction.atomic
def invite(plan: Plan, addresses: Sequence[str]) -> Invited:
    """Nothing that the host gets back depends on whether an address is registered."""
    plan, outcome = lock_plan(plan), Invited()
    listed = set(plan.guests.values_list("key", flat=True))
    for email in addresses:
        if Address.key_of(email) in listed:
            outcome.known.append(email)
        elif _mail(Guest(plan=plan, email=email, key=Address.key_of(email))):
            outcome.sent.append(email)
        else:
            outcome.held_back.append(email)
    return outcome


@transaction.atomic
def invite_again(guest: Guest) -> None:
    """The link in any earlier mail stops working."""
    guest = _locked(guest)
    if guest.state == Guest.State.ACCEPTED:
        raise Refused(_("%(address)s has accepted already.") % {"address": guest.email})
    if guest.state == Guest.State.INVITED and (timezone.now() - guest.since).total_seconds() < DOUBLE_CLICK_SECONDS:
        return
    if not _mail(guest):
        raise Refused(_("Too many invitations have gone out today. Try again tomorrow, or share the link."))


def may_invite(host: UUID, email: str) -> bool:
    """It counts one more invitation."""
    if not allow(f"invitations of {host} to {Address.key_of(email)}", most=MAILS_TO_ONE_ADDRESS, per=DAY):
        return False
    return allow(f"invitations of {host}", most=MAILS_A_DAY, per=DAY)


def _mail(guest: Guest) -> bool:
    if not may_invite(guest.plan.host_id, guest.email):
        return False
    token = new_token()
    guest.state, guest.since, guest.token_hash = Guest.State.INVITED, timezone.now(), hash_of(token)
    guest.save()
    letters.send_invitation(guest, token)
    return True


@transaction.atomic
def remove_guest(guest: Guest) -> None:
    guest = _locked(guest)
    if guest.person and guest.person != guest.plan.host:
        letters.tell(guest.person, partial(letters.seat_taken_back, guest.plan))
    guest.delete()


@transaction.atomic
def accept_invitation(
    guest: Guest, *, person: Person | None, seat_name: str, language: str, zone: str, terms: str
) -> Person:
    """For the holder of its mailed link. With no `person`, the seat goes to the address's owner, who may be new."""
    guest = _still_open(guest)
    _check_terms(guest.plan, terms)
    person = person or enrol(Contact(guest.email))
    if guest.plan.guests.filter(person=person).exists():
        raise Refused(_("You have a seat in this campaign already."))
    _seat(guest.plan, person, guest.email, seat_name, language, zone)
    return person


@transaction.atomic
def join_plan(plan: Plan, *, person: Person, seat_name: str, language: str, zone: str, terms: str) -> None:
    """For someone signed in, who has the shared link or was invited."""
    plan = lock_plan(plan)
    if plan.guests.filter(person=person).exists():
        return
    _check_terms(plan, terms)
    invited = plan.guests.filter(key__in=person.addresses.values("key")).first()
    _seat(plan, person, invited.email if invited else person.address, seat_name, language, zone)


@transaction.atomic
def seat_player(plan: Plan, *, email: str, seat_name: str, language: str) -> None:
    """For a player who has agreed by word of mouth, and cannot reach the site to accept."""
    plan, person = lock_plan(plan), enrol(Contact(email), language=language, zone=plan.host.zone)
    if plan.guests.filter(person=person).exists():
        raise Refused(_("%(address)s has accepted already.") % {"address": email})
    if not free_seats(plan):
        raise Refused(_("The last seat has just been taken."))
    give_seat(plan, person, email, free_name(plan, seat_name, person))


def _check_terms(plan: Plan, terms: str) -> None:
    """`terms` is the fingerprint of those that the guest was shown, if the answer gives one."""
    if terms and terms != fingerprint_of(plan):
        raise Refused(_("The host has just changed the set-up. Read it again, then take your seat if it suits you."))


def _seat(plan: Plan, person: Person, email: str, seat_name: str, language: str, zone: str) -> None:
    if not (free := free_seats(plan)):
        raise Refused(_("The last seat has just been taken."))
    give_seat(plan, person, email, free_name(plan, seat_name, person))
    person.language, person.zone = language, zone
    person.save(update_fields=["language", "zone"])
    if free == 1 and person != plan.host and _may_tell_host(plan):
        letters.tell(plan.host, partial(letters.all_seats_taken, plan))


@transaction.atomic
def decline_invitation(guest: Guest) -> None:
    _turn_down(_still_open(guest))


@transaction.atomic
def leave_plan(plan: Plan, *, person: Person) -> None:
    """Declines their invitations, and gives up any seat."""
    plan = lock_plan(plan)
    for guest in guests_who_are(person).filter(plan=plan):
        if guest.person and person != plan.host and _may_tell_host(plan):
            letters.tell(plan.host, partial(letters.seat_given_up, plan, guest.seat_name))
        _turn_down(guest)


def _turn_down(guest: Guest) -> None:
    guest.state, guest.since, guest.person, guest.seat_name = Guest.State.DECLINED, timezone.now(), None, ""
    guest.save()


def _may_tell_host(plan: Plan) -> bool:
    return allow(f"notices of plan {plan.id}", most=NOTICES_A_DAY, per=DAY)


def _still_open(guest: Guest) -> Guest:
    now = _locked(guest)
    if now.state != Guest.State.INVITED or now.has_lapsed or now.token_hash != guest.token_hash:
        raise Refused(_("This invitation can no longer be used."))
    return now


def _locked(guest: Guest) -> Guest:
    now = lock_plan(guest.plan).guests.filter(id=guest.id).first()
    if now is None:
        raise Refused(_("This invitation can no longer be used."))
    return now
