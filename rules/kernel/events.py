"""Events: frozen facts that hold outcomes, and how they are stored."""

from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import Any, ClassVar, Literal

import msgspec

from rules.kernel.seats import REFEREE, SeatId

EVERYONE: tuple[SeatId, ...] = ("*",)

Outcome = Literal["done", "waiting", "failed", "skipped"]


class Throw(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Dice as a player is shown them."""

    rule: str
    sides: int
    faces: tuple[int, ...]


# An event is in no cycle, and the collector would look at each again and again while a journal is read.
class Event(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="event", gc=False):
    """A subclass spells out its tag: `class ForceMoved(Event, frozen=True, kw_only=True, tag="empires.force_moved")`.

    Defaults are not stored, so changing one, like any change of shape, takes a new `version` and an `upcast`.
    """

    version: ClassVar[int] = 1

    audience: tuple[SeatId, ...] = ()  # who is told, whole; by default nobody
    rolls: tuple[Throw, ...] = ()  # the dice behind it that its audience may see

    def apply(self, state: Any) -> None:
        """Changes the state in place, without dice, tables or decisions. News alone changes nothing."""

    @classmethod
    def upcast(cls, fields: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn the fields stored by `version` into those of the next one."""
        raise UnknownEvent(f"{cls.__struct_config__.tag} cannot be read from version {version}")


class Rolled(Event, frozen=True, kw_only=True, tag="kernel.rolled"):
    """One throw, with all that is needed to check it once the secret is out."""

    step: str
    rule: str
    subject: str
    nth: int
    sides: int
    faces: tuple[int, ...]
    is_fixed: bool = False  # the referee chose the faces, so the secret does not give them


class Verdict(Event, frozen=True, kw_only=True, tag="kernel.verdict"):
    """What came of an order. The ruleset words `reason` from its code and `facts`."""

    order: str  # canonical
    outcome: Outcome
    reason: str
    rule: str
    facts: dict[str, str | int] = {}


class UnknownEvent(LookupError):
    """A stored event that this release cannot read."""


def tag_of(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag)


def events_in(*modules: ModuleType) -> tuple[type[Event], ...]:
    """For `Ruleset.events`: all that those modules define, but for the bases, which have no tag of their own."""
    return tuple(
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Event) and kind.__module__ == module.__name__
        if tag_of(kind) != kind.__name__ or not kind.__subclasses__()
    )


def told(events: Iterable[Event], viewer: str) -> list[Event]:
    """The events that a viewer is told. Who else was told is itself a secret, so the audience is dropped."""
    return [
        msgspec.structs.replace(event, audience=())
        for event in events
        if viewer == REFEREE or viewer in event.audience or event.audience == EVERYONE
    ]


def encode(event: Event) -> str:
    return msgspec.json.encode(event).decode()


class Codec:
    """Reads stored events back, bringing old versions up to date."""

    def __init__(self, types: Iterable[type[Event]]) -> None:
        known: list[type[Event]] = [Rolled, Verdict, *types]
        self.types = {tag_of(kind): kind for kind in known}
        self._current = {tag: (kind.version, msgspec.json.Decoder(kind).decode) for tag, kind in self.types.items()}

    def decode(self, tag: str, version: int, text: str) -> Event:
        return next(self.decode_all([(tag, version, text)]))

    def decode_all(self, rows: Iterable[tuple[str, int, str]]) -> Iterator[Event]:
        """Each row is a tag, a version and a text."""
        for tag, version, text in rows:
            current = self._current.get(tag)
            yield current[1](text) if current and current[0] == version else self._upcast(tag, version, text)

    def _upcast(self, tag: str, version: int, text: str) -> Event:
        kind = self.types.get(tag)
        if kind is None or version > kind.version:
            raise UnknownEvent(f"{tag} (version {version}) is unknown: was it written by a later release?")
        fields = msgspec.json.decode(text)
        for older in range(version, kind.version):
            fields = kind.upcast(fields, older)
        return msgspec.convert(fields, kind)
