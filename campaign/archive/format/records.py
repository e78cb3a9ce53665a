"""What an archive says. Any change to a record takes a new VERSION, an entry in UPCASTS, and a line in the manual."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from typing import Annotated, Any, ClassVar
from uuid import UUID

from msgspec import Meta, Struct

VERSION = 1
# For each earlier version, what turns its records into the next one's, given the member's name and the fields.
UPCASTS: dict[int, Callable[[str, dict[str, Any]], dict[str, Any]]] = {}

Moment = Annotated[datetime, Meta(tz=True)]
Whole = Annotated[int, Meta(ge=0, lt=2**31)]
Hex = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Record(Part, frozen=True, kw_only=True):
    """One line of a member."""

    member: ClassVar[str]
    since: ClassVar[int] = 1  # the first version that has the member


class Address(Part, frozen=True, kw_only=True):
    email: str
    bounced_at: Moment | None
    bounce_cause: str


class Person(Record, frozen=True, kw_only=True):
    member = "people"

    id: UUID
    addresses: Annotated[list[Address], Meta(min_length=1, max_length=100)]  # the main one first
    language: str
    zone: str
    takes_html: bool
    messages: str
    takes_reminders: bool
    takes_digest: bool


class Campaign(Record, frozen=True, kw_only=True):
    member = "campaign"

    name: str
    title: str
    ruleset: str
    nonce: Hex
    events: Whole
    head: Hex
    secret: Hex
    is_seeded: bool
    referee: UUID
    co_referees: list[UUID]
    former_ids: dict[UUID, UUID]
    blind: str
    has_spectators: bool
    schedule: str
    grace: timedelta
    early_close: bool
    reminder: timedelta | None
    extra_time: timedelta
    review_time: timedelta | None
    most_missed: Whole | None
    holidays: list[tuple[date, date]]
    state: str
    hold_cause: str
    paused_at: Moment | None


class Event(Record, frozen=True, kw_only=True):
    member = "journal"

    sequence: Whole
    at: Moment
    tag: Annotated[str, Meta(max_length=100)]
    version: Annotated[int, Meta(ge=1, lt=2**15)]
    text: str
    hash: Hex


class Seat(Record, frozen=True, kw_only=True):
    member = "seats"

    code: str
    name: str
    holder: UUID | None
    has_caretaker: bool
    missed_turns: Whole
    first_turn: Whole
    handed_over_in: Whole
    handed_over_at: Moment | None
    read_until: list[Whole]  # in each of its threads, the last message that it has read


class Latecomer(Record, frozen=True, kw_only=True):
    member = "latecomers"

    name: str
    holder: UUID | None
    site: str
    author: UUID
    reason: str
    sequence: Whole


class Offer(Record, frozen=True, kw_only=True):
    member = "offers"

    role: str
    seat: str | None
    keeps_sheet: bool
    name: str
    site: str
    author: UUID
    reason: str
    email: str
    made_at: Moment
    state: str


class Reminder(Part, frozen=True, kw_only=True):
    seat: str
    deadline: Moment


class Opening(Record, frozen=True, kw_only=True):
    member = "openings"

    id: UUID
    turn: Whole
    kind: str
    sequence: Whole
    step_kind: str
    step_name: str
    first_awaits: list[str]
    awaits: list[str]
    needs_referee: bool
    opened_at: Moment
    deadline: Moment
    due_at: Moment
    is_open: bool
    review_ends_at: Moment | None
    resolved_at: Moment | None
    annulled_at: Whole | None
    first_sequence: Whole | None
    locked: list[str]
    replaces: UUID | None
    answer_time: timedelta | None
    remind_at: Moment | None
    reminded: list[str]
    given_time: list[str]
    caught_late: list[str]
    reminders: list[Reminder]
    looks: list[UUID]


class MailOut(Record, frozen=True, kw_only=True):
    """Others name it by its line in the member, from 1."""

    member = "mail-out"

    kind: str
    purpose: Annotated[str, Meta(pattern=r"^[a-z]+( [a-z]+)*\Z", max_length=150)]
    opening: UUID
    seat: str | None
    person: UUID
    to: str
    token: Annotated[str, Meta(pattern=r"^[a-z2-7]{24}\Z")] | None
    takes_ruling: bool
    message_id: str
    in_reply_to: str
    created_at: Moment
    is_answer: bool
    subscription: str
    gist: list[dict[str, Any]]
    repeats: Whole | None
    subject: str
    text: str
    html: str
    picture: bytes
    status: str
    attempts: Whole
    next_attempt_at: Moment
    last_error: str
    sent_at: Moment | None
    provider_id: str


class Question(Part, frozen=True, kw_only=True):
    asked_in: Whole
    lines: list[str]
    is_unclosed_message: bool
    is_for_next_turn: bool
    confirmed_at: Moment | None


class MailIn(Record, frozen=True, kw_only=True):
    """Others name it by its line in the member, from 1."""

    member = "mail-in"

    raw: bytes
    fingerprint: str
    received_at: Moment
    answers: Whole | None
    route: str
    status: str
    read_at: Moment | None
    questions: list[Question]


class Mailed(Part, frozen=True, kw_only=True):
    came_in: Whole
    answered_in: Whole | None
    is_released: bool


class Receipt(Record, frozen=True, kw_only=True):
    member = "receipts"

    id: UUID
    seat: str
    opening: UUID
    at: Moment
    via: str
    text: str
    mailed: Mailed | None


OF_A_CAMPAIGN: tuple[type[Record], ...] = (Campaign, Event, Seat, Latecomer, Offer, Opening, MailOut, MailIn, Receipt)
