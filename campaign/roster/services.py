import re
from dataclasses import dataclass

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from campaign.roster.models import Address, Campaign, Person
from rules.kernel.words import clean


@dataclass(frozen=True)
class Contact:
    """Someone to enrol. A language or zone given here also replaces that of a person we already know."""

    email: str
    language: str = ""
    zone: str = ""


def read_address(text: str) -> str:
    """Takes what an address book gives, too: `Ann Lee <ann@example.org>`."""
    text = clean(text)
    bracketed = re.fullmatch(r"[^<>@]*<([^<>]*)>", text)
    email = (bracketed[1] if bracketed else text).removeprefix("mailto:")
    try:
        validate_email(email)
    except ValidationError:
        raise ValueError(f"“{text}” is not an email address.") from None
    if len(email) > 254:
        raise ValueError("An email address has at most 254 characters.")
    return email


def person_at(email: str) -> Person | None:
    return Person.objects.filter(addresses__key=Address.key_of(email)).first()


def enrol(contact: Contact, *, language: str = "", zone: str = "") -> Person:
    """The person at that address. `language` and `zone` are only for someone new."""
    known = person_at(contact.email)
    person = known or Person(language=language or settings.VEDETTE_LANGUAGE, zone=zone or settings.VEDETTE_ZONE)
    person.language, person.zone = contact.language or person.language, contact.zone or person.zone
    person.save()
    if not known:
        add_address(person, contact.email)
    return person


def add_address(person: Person, email: str) -> Address:
    return person.addresses.create(email=email, key=Address.key_of(email))


def set_rights(person: Person, *, is_operator: bool | None = None, may_host: bool | None = None) -> None:
    """A right that is not given stays as it is."""
    person.is_operator = person.is_operator if is_operator is None else is_operator
    person.may_host = person.may_host if may_host is None else may_host
    person.save(update_fields=["is_operator", "may_host"])


def reset_calendar(person: Person) -> None:
    person.calendar_resets += 1
    person.save(update_fields=["calendar_resets"])


def lock_campaign(campaign_id: int) -> Campaign:
    """The campaign as it now stands, locked until the transaction ends. Whatever writes to its journal holds this."""
    # no_key lets rows that merely point at the campaign, such as arriving mail, be stored meanwhile.
    return Campaign.objects.select_for_update(no_key=True).get(id=campaign_id)
