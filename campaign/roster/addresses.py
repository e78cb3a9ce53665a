"""Adding, removing and choosing among a person's addresses. None of this is ever journalled."""

from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.roster.models import Address, AddressRequest, Person
from campaign.roster.services import add_address

MOST_ADDRESSES = 10
WEEK = timedelta(days=7)  # for which a request can be confirmed, and counts towards the limits
MOST_ASKED_BY_ONE = 5
MOST_ASKED_OF_ONE = 3


class AddressError(ValueError):
    """Nothing was changed. The text says why, in the language being spoken."""


@transaction.atomic
def request_address(person: Person, email: str) -> AddressRequest:
    """The caller writes to the address if `is_mailed`.

    Nothing that the person is told may depend on whose the address is, nor on who else has asked for it.
    """
    _lock(person)
    _check_room(person, email)
    now, key = timezone.now(), Address.key_of(email)
    recent = AddressRequest.objects.filter(asked_at__gt=now - WEEK)
    if recent.filter(person=person, key=key, is_spent=False, asked_at__gt=now - timedelta(days=1)).exists():
        cause = _("You asked for %(address)s less than a day ago. Look for that mail there, among the spam too.")
        raise AddressError(cause % {"address": email})
    if recent.filter(person=person).count() >= MOST_ASKED_BY_ONE:
        cause = _("You can ask for at most %(most)s addresses a week. The referee can add one for you.")
        raise AddressError(cause % {"most": MOST_ASKED_BY_ONE})
    is_mailed = recent.filter(key=key, is_mailed=True).count() < MOST_ASKED_OF_ONE
    return person.address_requests.create(email=email, key=key, asked_at=now, is_mailed=is_mailed)


@transaction.atomic
def confirm_address(request: AddressRequest) -> None:
    """Only on the word of the address itself, and only it may be told of a refusal."""
    _lock(request.person)
    request.refresh_from_db()
    if request.is_spent or request.asked_at <= timezone.now() - WEEK:
        raise AddressError(_("This request has lapsed. Ask again from your registered address."))
    register_address(request.person, request.email)


@transaction.atomic
def register_address(person: Person, email: str) -> None:
    """At once, as the referee may."""
    _lock(person)
    _check_room(person, email)
    try:
        add_address(person, email)
    except IntegrityError:
        cause = _("%(address)s is already registered for someone else.")
        raise AddressError(cause % {"address": email}) from None
    person.address_requests.filter(key=Address.key_of(email)).update(is_spent=True)


@transaction.atomic
def remove_address(person: Person, email: str) -> None:
    """It also withdraws a request for that address."""
    _lock(person)
    was_asked = person.address_requests.filter(key=Address.key_of(email), is_spent=False).update(is_spent=True)
    if was_asked and not person.has_address(email):
        return
    address = own_address(person, email)
    if person.addresses.count() == 1:
        raise AddressError(_("%(address)s is the only address registered. Add another first.") % {"address": email})
    address.delete()


@transaction.atomic
def make_main(person: Person, email: str) -> None:
    _lock(person)
    address = own_address(person, email)
    person.addresses.update(is_main=False)
    person.addresses.filter(id=address.id).update(is_main=True)


def unconfirmed(person: Person) -> list[str]:
    waiting = person.address_requests.filter(is_spent=False, asked_at__gt=timezone.now() - WEEK)
    return sorted(set(waiting.values_list("email", flat=True)))


def own_address(person: Person, email: str) -> Address:
    if address := person.addresses.filter(key=Address.key_of(email)).first():
        return address
    raise AddressError(_("%(address)s is not one of your registered addresses.") % {"address": email})


def _check_room(person: Person, email: str) -> None:
    local, _at, domain = Address.key_of(email).rpartition("@")
    if f"{local.partition('+')[0]}@{domain}" == Address.key_of(settings.VEDETTE_ADDRESS):
        raise AddressError(_("That is Vedette's own address."))
    if person.has_address(email):
        raise AddressError(_("%(address)s is already registered.") % {"address": email})
    if person.addresses.count() >= MOST_ADDRESSES:
        raise AddressError(_("A person has at most %(most)s addresses. Remove one first.") % {"most": MOST_ADDRESSES})


def _lock(person: Person) -> None:
    """Their mail may be read in two campaigns at once, and each has only its own lock."""
    Person.objects.select_for_update(no_key=True).get(id=person.id)
