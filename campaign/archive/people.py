"""People, who may be known at both ends, and under different ids."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from uuid import UUID, uuid4

from django.conf import settings

from campaign.archive.format import records
from campaign.archive.format.manifest import ArchiveError
from campaign.archive.rows import Index, fields_of, insert, record_of
from campaign.roster.locales import read_language, read_zone
from campaign.roster.models import Address, Person
from campaign.roster.services import person_at, read_address
from campaign.turns.events import PREFIX

# The fields by which the service's events name people. Inside a player's text, quotes are escaped.
NAMING_FIELDS = "author", "former", "holder", "person", "referee"
_NAMED = re.compile(rf'"(?:{"|".join(NAMING_FIELDS)})":"([0-9a-f]{{8}}(?:-[0-9a-f]{{4}}){{3}}-[0-9a-f]{{12}})"')


def people_named(event: records.Event) -> Iterable[UUID]:
    return map(UUID, _NAMED.findall(event.text)) if event.tag.startswith(PREFIX) else ()


def pack_people(ids: Collection[UUID]) -> Iterator[records.Person]:
    """Someone who was erased has no record, though the journal still has their id."""
    for id in sorted(ids):
        if person := Person.objects.filter(id=id).first():
            addresses = [record_of(records.Address, address) for address in person.listed_addresses()]
            yield record_of(records.Person, person, addresses=addresses)


class Arrivals:
    """The people of an archive, each matched by address or else enrolled. Nothing of a known person changes."""

    def __init__(self, found: Iterable[records.Person]) -> None:
        self.people: Index[UUID, Person] = Index("person")
        self.new: list[str] = []  # addresses
        self.known: list[str] = []
        for record in found:
            emails = [_checked(address.email) for address in record.addresses]
            known = next(filter(None, map(person_at, emails)), None)
            self.people[record.id] = person = known or _enrol(record)
            (self.known if known else self.new).append(person.address)

    def id_here(self, id: UUID) -> UUID:
        """An id with no record must not come to mean whoever has it here: the log would show their address."""
        if id in self.people:
            return self.people[id].id
        return uuid4() if Person.objects.filter(id=id).exists() else id

    def former_ids(self, named: Iterable[UUID], earlier: dict[UUID, UUID]) -> dict[str, str]:
        """For the ids in a journal. `earlier` is what the campaign's last move left."""
        here = {id: self.id_here(earlier.get(id, id)) for id in named}
        return {str(id): str(now) for id, now in sorted(here.items()) if id != now}


def _checked(email: str) -> str:
    try:
        if read_address(email) == email:
            return email
    except ValueError:
        pass
    raise ArchiveError(f"{email[:100]!r} is not an email address.")


def _enrol(record: records.Person) -> Person:
    person = insert(
        Person,
        fields_of(record, but=("addresses",)),
        id=uuid4() if Person.objects.filter(id=record.id).exists() else record.id,
        language=_or_ours(read_language, record.language, settings.VEDETTE_LANGUAGE),
        zone=_or_ours(read_zone, record.zone, settings.VEDETTE_ZONE),
    )
    for place, address in enumerate(record.addresses):
        insert(Address, fields_of(address), person=person, key=Address.key_of(address.email), is_main=not place)
    return person


def _or_ours(read: Callable[[str], str], text: str, ours: str) -> str:
    """Another machine may know a zone that this one does not, and that is no reason to lose a campaign."""
    try:
        return read(text)
    except ValueError:
        return ours
