"""Writing to a stream, and the hash chain that makes any later change show."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from campaign.journal.models import Entry, Stream
from rules.kernel.events import Event, encode, tag_of

_COLUMNS = f"{Entry._meta.db_table} (stream_id, sequence, at, tag, version, text, hash)"
_BATCH = 140  # rows: the oldest SQLite that Django takes allows a statement 999 values


def open_stream() -> Stream:
    nonce = secrets.token_hex(32)
    return Stream.objects.create(nonce=nonce, head=nonce)


def link(before: str, sequence: int, at: datetime, tag: str, version: int, text: str) -> str:
    return _link(before, sequence, _moment(at), tag, version, text)


def _moment(at: datetime) -> str:
    return at.astimezone(UTC).isoformat(timespec="microseconds")


def _link(before: str, sequence: int, moment: str, tag: str, version: int, text: str) -> str:
    return hashlib.sha256(f"{before}\n{sequence}\n{moment}\n{tag}\n{version}\n{text}".encode()).hexdigest()


@transaction.atomic(savepoint=False)
def append(stream_id: int, events: Iterable[Event]) -> int:
    """Returns the last sequence. Callers hold the campaign lock; the unique key refuses one that does not."""
    stream = Stream.objects.filter(id=stream_id)
    sequence, head = stream.values_list("length", "head").get()
    at, rows = timezone.now(), []
    moment, stored_at = _moment(at), connection.ops.adapt_datetimefield_value(at)
    for event in events:
        sequence, tag, text = sequence + 1, tag_of(event), encode(event)
        head = _link(head, sequence, moment, tag, event.version, text)
        rows.append((stream_id, sequence, stored_at, tag, event.version, text, head))
    if rows:
        _insert(rows)
        stream.update(length=sequence, head=head)
    return sequence


def _insert(rows: Sequence[tuple[Any, ...]]) -> None:
    """Without model instances, which would take longer to make than the turn took to resolve."""
    with connection.cursor() as cursor:
        # Not executemany: SQLite pays for its trigger once for each statement.
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            places = ", ".join(["(%s, %s, %s, %s, %s, %s, %s)"] * len(batch))
            cursor.execute(f"INSERT INTO {_COLUMNS} VALUES {places}", [value for row in batch for value in row])


def seal(stream: Stream, sequence: int) -> str:
    """Proof of the history up to there. It is keyed, or a player could test guesses at hidden events against it."""
    head = stream.entries.values_list("hash", flat=True).get(sequence=sequence)
    return hmac.new(stream.nonce.encode(), head.encode(), "sha256").hexdigest()


def chain_faults(stream: Stream) -> Iterator[str]:
    entries = stream.entries.filter(sequence__lte=stream.length).order_by("sequence")
    last, head = 0, stream.nonce
    for sequence, at, tag, version, text, stored in entries.values_list(
        "sequence", "at", "tag", "version", "text", "hash"
    ).iterator():
        if sequence != last + 1:
            yield f"Events {last + 1} to {sequence - 1} are missing."
        elif stored != link(head, sequence, at, tag, version, text):
            yield f"Event {sequence} ({tag}) does not match its hash: it was altered."
        last, head = sequence, stored
    if last != stream.length:
        yield f"The journal ends at event {last}, but {stream.length} were written: its tail was cut."
    elif head != stream.head:
        yield "The journal's last hash is not the one that was recorded: the chain was rewritten."
    if stream.entries.filter(sequence__gt=F("stream__length")).exists():  # not ours: play may have gone on
        yield "The journal holds events after the last that Vedette wrote."
