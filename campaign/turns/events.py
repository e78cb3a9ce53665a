"""The service's own events. They share the journal with the game's, and no ruleset ever sees one."""

from datetime import datetime
from typing import Literal
from uuid import UUID

import msgspec

from campaign.turns.battles.events import BATTLE_EVENTS
from campaign.turns.referee_events import REFEREE_EVENTS
from rules.kernel.events import Codec, Event
from rules.kernel.seats import SeatId

PREFIX = "service."

HoldCause = Literal["silence", "outage", "mail", "mailbox", "rules", "referee", "late", "annulled"]


class Seated(msgspec.Struct, frozen=True):
    seat: SeatId
    name: str
    holder: UUID | None  # none for a bot


class CampaignStarted(Event, frozen=True, kw_only=True, tag="service.campaign_started"):
    ruleset: str
    referee: UUID
    seats: tuple[Seated, ...]
    commitment: str  # to the dice secret
    is_seeded: bool
    schedule: str
    grace_seconds: int
    early_close: bool
    extra_seconds: int = 0  # that each seat may spend on extensions


class Opened(Event, frozen=True, kw_only=True):
    """What the events that make an Opening share."""

    opening: UUID
    turn: int


class TurnOpened(Opened, frozen=True, kw_only=True, tag="service.turn_opened"):
    """People are awaited, or the referee is: every person is owed a report."""

    awaits: tuple[SeatId, ...]
    deadline: datetime


class BotTurnOpened(Opened, frozen=True, kw_only=True, tag="service.bot_turn_opened"):
    """Only bots are awaited: no report is owed."""

    awaits: tuple[SeatId, ...]


class KeptSheet(msgspec.Struct, frozen=True):
    seat: SeatId
    lines: tuple[str, ...]
    is_ready: bool
    revision: int
    ordered_at: datetime | None


class TurnReopened(Opened, frozen=True, kw_only=True, tag="service.turn_reopened"):
    """After an annulment, with its sheets as they were, and locked. No report is owed: the first one still holds."""

    awaits: tuple[SeatId, ...]
    sheets: tuple[KeptSheet, ...]


class CampaignFinished(Opened, frozen=True, kw_only=True, tag="service.campaign_finished"):
    """Every person is owed the last report, for this opening, which reveals the secret."""

    winners: tuple[SeatId, ...]
    secret: str  # in hexadecimal


class SheetSubmitted(Event, frozen=True, kw_only=True, tag="service.sheet_submitted"):
    """The whole sheet as it then stood. A seat's first word in a turn is recorded even if it holds no order."""

    opening: UUID
    seat: SeatId
    author: UUID | None  # none for a bot
    received_at: datetime
    lines: tuple[str, ...]
    is_ready: bool = False


class ActSubmitted(Event, frozen=True, kw_only=True, tag="service.act_submitted"):
    """An order that did not wait for the deadline. The game's events for it follow."""

    opening: UUID
    seat: SeatId
    author: UUID | None
    line: str


class Reacted(Event, frozen=True, kw_only=True, tag="service.reacted"):
    """Ends the acts or overrides of one submission. Each other person who was told of them is owed a notice."""

    opening: UUID
    actor: str  # a seat, REFEREE, or `acts.BATTLE`
    after: int  # the last sequence before them
    reason: str = ""  # the referee's
    awaits: tuple[SeatId, ...]
    deadline: datetime | None  # none if the turn waits for nothing more
    is_annulled: bool = False  # whatever its deadline, the turn waits to be played again


class RefereeNeeded(Event, frozen=True, kw_only=True, tag="service.referee_needed"):
    """The referee is owed a notice of what is wanted."""

    opening: UUID


class SeatsReminded(Event, frozen=True, kw_only=True, tag="service.seats_reminded"):
    opening: UUID
    seats: tuple[SeatId, ...]
    deadline: datetime


class LetterPosted(Event, frozen=True, kw_only=True, tag="service.letter_posted"):
    """For the next gazette, which prints only its text."""

    opening: UUID
    sender: SeatId
    text: str


class MessageSent(Event, frozen=True, kw_only=True, tag="service.message_sent"):
    opening: UUID
    sender: SeatId
    to: tuple[SeatId, ...]  # for a message to all, every other seat
    to_all: bool = False
    to_referee: bool = False
    text: str


class DeadlineMoved(Event, frozen=True, kw_only=True, tag="service.deadline_moved"):
    opening: UUID
    deadline: datetime
    for_seats: tuple[SeatId, ...] = ()  # whom a late act had left too little time to answer


class DeadlineExtended(Event, frozen=True, kw_only=True, tag="service.deadline_extended"):
    """A seat spent some of its own extra time. Everyone is owed the new deadline."""

    opening: UUID
    seat: SeatId
    deadline: datetime
    seconds: int = 0  # spent


class DeadlinePutOff(Event, frozen=True, kw_only=True, tag="service.deadline_put_off"):
    """To make up for a fault of ours. Everyone is owed the new deadline."""

    opening: UUID
    deadline: datetime
    cause: Literal["outage", "clock"]


class SeatResigned(Event, frozen=True, kw_only=True, tag="service.seat_resigned"):
    """The seat passes to a caretaker, or its side leaves the game. Everyone is owed word of it."""

    opening: UUID
    seat: SeatId
    person: UUID
    pauses: bool = False  # no person is left, so the campaign is paused
    surrenders: bool = False  # the game's events that follow put the side out, and the person keeps the seat


class TurnHeld(Event, frozen=True, kw_only=True, tag="service.turn_held"):
    """The referee is owed a notice."""

    opening: UUID
    turn: int
    cause: HoldCause


class TurnResolved(Event, frozen=True, kw_only=True, tag="service.turn_resolved"):
    opening: UUID
    by: Literal["schedule", "referee", "act"]


SERVICE_EVENTS: tuple[type[Event], ...] = (
    CampaignStarted,
    TurnOpened,
    BotTurnOpened,
    TurnReopened,
    CampaignFinished,
    SheetSubmitted,
    ActSubmitted,
    Reacted,
    RefereeNeeded,
    SeatsReminded,
    LetterPosted,
    MessageSent,
    DeadlineMoved,
    DeadlineExtended,
    DeadlinePutOff,
    SeatResigned,
    TurnHeld,
    TurnResolved,
    *BATTLE_EVENTS,
    *REFEREE_EVENTS,
)
SERVICE_CODEC = Codec(SERVICE_EVENTS)
