"""A game's events in words, for the referee's audit log. Nothing here is ever shown to a player."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from rules.kernel.events import Event, encode
from rules.kernel.report import Item
from rules.kernel.seats import SeatId


@dataclass(frozen=True)
class Piece:
    id: str  # as on the referee's map. It is never given to another piece.
    seat: SeatId
    title: str
    place: str = ""  # empty if it is gone, or if that is not known


@dataclass(frozen=True)
class Telling:
    item: Item
    seats: tuple[SeatId, ...] = ()  # those concerned. Each one's code is in the stored event.
    pieces: tuple[Piece, ...] = ()
    is_routine: bool = False  # book-keeping, which is folded away
    moved: str = ""  # the piece that it placed, moved or removed
    cause: int | None = None  # of that, among the same events: a verdict, a battle...


# Tells the event at that index, in the language being spoken. None if it has no words for it. Never asked for a roll.
Narrator = Callable[[int], Telling | None]


class Chronicle(Protocol):
    moves: Sequence[type[Event]]  # the kinds that may move a piece

    def narrator(self, state: Any, events: Sequence[Event]) -> Narrator:
        """For one turn's events. `state` is the one before them, and may be changed."""

    def pieces(self, state: Any) -> Sequence[Piece]:
        """All that there have been."""

    def marks(self, piece: Piece) -> Sequence[str]:
        """Values that every event which moves the piece holds, so that other turns need not be read."""


def seats_named(event: Event) -> tuple[SeatId, ...]:
    """By their codes, alone or before a piece's id."""
    return tuple(dict.fromkeys(re.findall(r"\bS\d{1,3}(?=\b|[A-Z]\d)", encode(event))))
