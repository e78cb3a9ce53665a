from datetime import datetime
from typing import Any
from uuid import UUID

from msgspec import Struct


class Summary(Struct):
    """`state` is open, held, paused or finished. A finished campaign has no `deadline`.

    A linked battle is a campaign with a `parent`. `children` are the slugs of those that you can open.
    """

    slug: str
    title: str
    ruleset: str
    state: str
    turn: int
    deadline: datetime | None
    is_referee: bool
    my_seats: list[str]
    parent: str | None
    children: list[str]


class SummaryPage(Struct):
    results: list[Summary]
    next: str | None


class Player(Struct):
    """`is_awaited` is null for a seat that is not yours: whether another has answered is a secret."""

    code: str
    name: str
    is_bot: bool
    is_awaited: bool | None


class BattleResult(Struct):
    """`winner` is a seat of the battle, or null for a draw. `losses` are in per cent, by seat."""

    winner: str | None
    scale: str
    losses: dict[str, int]
    is_conceded: bool


class Battle(Struct):
    """What ties a linked battle to its parent. `sides` gives the parent's code for each seat here.

    `state` is open, settled (the `result` has gone back) or void (for that `cause`). It must be over by `closes_at`.
    """

    parent_turn: int
    place: str
    sides: dict[str, str]
    closes_at: datetime
    state: str
    result: BattleResult | None
    cause: str | None


class Status(Summary):
    """`opening` changes with the turn, and when a turn is played again. A window closes once all have answered."""

    opening: UUID
    label: str
    is_window: bool
    early_close: bool
    seats: list[Player]
    winners: list[str] | None
    battle: Battle | None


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
