"""The same events, kept by the `eventsourcing` library as its own documentation would have them kept."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import make_dataclass
from functools import cache
from typing import Any
from uuid import UUID

import msgspec
from django.db import connection
from eventsourcing.persistence import AggregateRecorder, EventStore, JSONTranscoder, Mapper

from rules.kernel.events import Event

_BATCH = 5_000


@contextmanager
def event_store() -> Iterator[EventStore[UUID]]:
    """In a table beside ours, with the library's plainest recorder and its default mapper."""
    ours = connection.settings_dict
    datastore: Any
    recorder: AggregateRecorder
    if connection.vendor == "sqlite":
        from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore

        datastore = SQLiteDatastore(ours["NAME"])
        recorder = SQLiteAggregateRecorder(datastore)
    else:
        from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore

        datastore = PostgresDatastore(ours["NAME"], ours["HOST"], ours["PORT"], ours["USER"], ours["PASSWORD"])
        recorder = PostgresAggregateRecorder(datastore)
    with closing(datastore):
        recorder.create_table()
        yield EventStore(Mapper(JSONTranscoder()), recorder)


def record(store: EventStore[UUID], stream: UUID, events: Sequence[Event]) -> None:
    theirs = []
    for version, event in enumerate(events, 1):
        twin = object.__new__(_twin(type(event)))
        vars(twin).update(fields_of(event), originator_id=stream, originator_version=version)
        theirs.append(twin)
    for start in range(0, len(theirs), _BATCH):
        store.put(theirs[start : start + _BATCH])


def fields_of(event: Event) -> dict[str, Any]:
    """Only those that we store. The library is spared the tag, a timestamp, and making objects of nested values."""
    fields: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(event))
    del fields["event"]
    return fields


@cache
def _twin(kind: type[Event]) -> type[Any]:
    return make_dataclass(kind.__name__, [("originator_id", UUID), ("originator_version", int)], frozen=True)
