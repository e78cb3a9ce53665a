from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from campaign.journal.models import Entry
from rules.kernel.events import Codec, Event


class Recorded(NamedTuple):
    sequence: int
    at: datetime
    event: Event


def entries(stream_id: int, *, after: int = 0, until: int | None = None) -> QuerySet[Entry]:
    found = Entry.objects.filter(stream_id=stream_id, sequence__gt=after).order_by("sequence")
    return found if until is None else found.filter(sequence__lte=until)


def entries_tagged(stream_id: int, tags: Iterable[str]) -> QuerySet[Entry]:
    """For rare kinds of event. Asked directly for several in order, SQLite would go through the whole stream."""
    sequences = Entry.objects.filter(stream_id=stream_id, tag__in=tags).values("sequence")
    return Entry.objects.filter(stream_id=stream_id, sequence__in=sequences).order_by("sequence")


def events_of(found: QuerySet[Entry], codec: Codec) -> Iterator[Event]:
    # Plain rows replay several times faster than model instances.
    return codec.decode_all(found.values_list("tag", "version", "text").iterator())


def records_of(found: QuerySet[Entry], codec: Codec) -> Iterator[Recorded]:
    for sequence, at, tag, version, text in found.values_list("sequence", "at", "tag", "version", "text").iterator():
        yield Recorded(sequence, at, codec.decode(tag, version, text))
