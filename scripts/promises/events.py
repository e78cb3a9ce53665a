"""Every version of every event that a journal may hold."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec.inspect import type_info

from campaign.turns.events import SERVICE_EVENTS
from rules.kernel.events import Codec, Event, tag_of
from rules.kernel.scenarios import find_ruleset, ruleset_names
from scripts.promises import KEPT
from scripts.promises.shapes import sample, shape

FILE = KEPT / "events.jsonl"


class Stored(msgspec.Struct, frozen=True):
    tag: str
    version: int
    shape: str
    sample: Any

    @classmethod
    def of(cls, kind: type[Event]) -> "Stored":
        return cls(tag_of(kind), kind.version, shape(type_info(kind)), sample(type_info(kind)))


def present_codec() -> Codec:
    return Codec([*SERVICE_EVENTS, *(kind for name in ruleset_names() for kind in find_ruleset(name).events)])


def read() -> list[Stored]:
    return msgspec.json.Decoder(Stored).decode_lines(FILE.read_bytes()) if FILE.exists() else []


def write(stored: Sequence[Stored]) -> None:
    FILE.write_bytes(msgspec.json.Encoder().encode_lines(sorted(stored, key=lambda each: (each.tag, each.version))))


def unrecorded(stored: Sequence[Stored], codec: Codec) -> list[Stored]:
    known = {(each.tag, each.version) for each in stored}
    return [Stored.of(kind) for tag, kind in codec.types.items() if (tag, kind.version) not in known]


def breaches(stored: Sequence[Stored], codec: Codec) -> Iterator[str]:
    for old in stored:
        kind = codec.types.get(old.tag)
        if kind is None:
            yield f"{old.tag} has gone, but journals hold it."
        elif kind.version == old.version and shape(type_info(kind)) != old.shape:
            yield f"{old.tag} has changed shape. Give it version {old.version + 1} and an upcast."
        else:
            try:
                codec.decode(old.tag, old.version, msgspec.json.encode(old.sample).decode())
            except (LookupError, TypeError, ValueError, msgspec.ValidationError) as error:
                yield f"{old.tag} cannot be read from version {old.version}. Mend its upcast: {error}"
