"""A game's events in words, for the referee's audit log. Nothing here is ever shown to a player."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from rules.kernel.events import Event, Verdict, encode
from rules.kernel.report import Item
from rules.kernel.seats import SeatId, split_id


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
        return split_id(piece.id)


def seats_named(event: Event, among: Container[SeatId] | None = None) -> tuple[SeatId, ...]:
    """By their codes, alone or before a piece's id. A name of a player's choosing may look like one, hence `among`."""
    codes = dict.fromkeys(re.findall(r"\bS\d{1,3}(?=\b|[A-Z]\d)", encode(event)))
    return tuple(code for code in codes if among is None or code in among)


def verdict_on(events: Sequence[Event], seat: SeatId, *openings: str) -> int | None:
    """A `cause`: the first verdict on an order of that seat's that opens with some such words, as "MOVE U1"."""
    starts = tuple(f"{opening} " for opening in openings)
    own = ((n, each) for n, each in enumerate(events) if isinstance(each, Verdict) and seat in each.audience)
    return next((n for n, verdict in own if f"{verdict.order} ".startswith(starts)), None)
