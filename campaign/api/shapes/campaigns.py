from datetime import datetime
from typing import Any
from uuid import UUID

from msgspec import Struct


class Summary(Struct):
    """`state` is open, held, paused or finished. A finished campaign has no `deadline`."""

    slug: str
    title: str
    ruleset: str
    state: str
    turn: int
    deadline: datetime | None
    is_referee: bool
    my_seats: list[str]


class SummaryPage(Struct):
    results: list[Summary]
    next: str | None


class Player(Struct):
    """`is_awaited` is null for a seat that is not yours: whether another has answered is a secret."""

    code: str
    name: str
    is_bot: bool
    is_awaited: bool | None


class Status(Summary):
    """`opening` changes with the turn, and when a turn is played again. A window closes once all have answered."""

    opening: UUID
    label: str
    is_window: bool
    early_close: bool
    seats: list[Player]
    winners: list[str] | None


class SeatView(Struct):
    """`view` is all that the seat knows. Its shape is the ruleset's own."""

    turn: int
    opening: UUID
    ruleset: str
    view: dict[str, Any]


class ToldEvent(Struct):
    """It happened during `turn`, or as that turn resolved; the set-up is turn 0. `type` and `version` shape `data`."""

    turn: int
    type: str
    version: int
    data: dict[str, Any]


class EventPage(Struct):
    """Keep `resume`, and give it as the cursor later to get only what is new."""

    results: list[ToldEvent]
    next: str | None
    resume: str
