"""What the two journals say of a linked battle."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from rules.kernel.engagements import Engagement, Result
from rules.kernel.events import Event
from rules.kernel.seats import SeatId

VoidCause = Literal[
    "late",  # the window closed first
    "withdrawn",  # the parent's game no longer offers it
    "annulled",
    "ended",  # the parent did
    "unplayed",  # no person gave an order in it
    "failed",  # a ruleset is missing, or raised
]


class BattleOffered(Event, frozen=True, kw_only=True, tag="service.battle_offered"):
    """In the parent's journal."""

    opening: UUID
    engagement: Engagement
    commitment: str  # to the child's dice secret; empty if its game could not be set up


class BattleBegan(Event, frozen=True, kw_only=True, tag="service.battle_began"):
    """In the child's, straight after CampaignStarted."""

    offered_in: UUID  # an opening of the parent
    engagement: Engagement
    length: float  # in shares, among which the window is divided


class BattleRetimed(Event, frozen=True, kw_only=True, tag="service.battle_retimed"):
    """In the child's: its clock follows the parent's."""

    opening: UUID
    is_paused: bool = False
    deadline: datetime | None = None  # if the open turn has a new one


class BattleConceded(Event, frozen=True, kw_only=True, tag="service.battle_conceded"):
    """In the child's, which ends. The player keeps the seat in both campaigns."""

    opening: UUID
    seat: SeatId


class BattleClosed(Event, frozen=True, kw_only=True, tag="service.battle_closed"):
    """The same in both. In the parent's, the game's events for it follow. An annulment brings a second one."""

    offered_in: UUID
    engagement: str  # its id
    result: Result | None = None
    cause: VoidCause | None = None  # if there is no result


BATTLE_EVENTS = BattleOffered, BattleBegan, BattleRetimed, BattleConceded, BattleClosed
