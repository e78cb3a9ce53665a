from collections.abc import Callable, Mapping
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from rules.kernel.events import Event
from rules.kernel.seats import SeatId


class Names(NamedTuple):
    """How one reader is told of seats and times."""

    seats: Mapping[SeatId, str]
    when: Callable[[datetime], str]


class RefereeAct(Event, frozen=True, kw_only=True):
    """A subclass's tag starts with `service.`, like all the service's. Its words are in the language being spoken."""

    opening: UUID
    author: UUID
    reason: str

    def in_words(self, names: Names) -> str:
        """For the audit log, which adds the author and the reason. It may hold secrets."""
        return self.announcement(names)

    def announcement(self, names: Names) -> str:
        """What every player is told, with the reason. Empty if it is not announced."""
        return ""

    def public_reason(self) -> str:
        return self.reason
