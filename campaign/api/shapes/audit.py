from datetime import datetime

from msgspec import Struct

from campaign.api.shapes.reports import Item, Section, item_of, sections_of
from campaign.referee.audit import provenance, scribe
from campaign.referee.discretion import ShownMail
from campaign.referee.held import Held
from campaign.referee.resending import Delivery
from rules.kernel.chronicle import Piece


class LogLine(Struct):
    """`sequence` is null for a blind referee, and `turn` is 0 for the set-up. If `is_order`, it has a provenance."""

    sequence: int | None
    at: datetime
    turn: int
    kind: str
    item: Item
    seats: tuple[str, ...]
    pieces: list[str]
    author: str
    reason: str
    is_order: bool
    is_annulled: bool
    is_routine: bool


class LogPage(Struct):
    """A page may be short, or empty, and still have a `next`. If `is_blind`, it has only announcements."""

    results: list[LogLine]
    next: str | None
    is_blind: bool


class TracedPieces(Struct):
    """`place` is empty for a piece that is no longer in play."""

    results: list[Piece]


class Stride(Struct):
    move: LogLine
    cause: LogLine | None


class Trail(Struct):
    piece: Piece
    results: list[Stride]
    next: str | None


class Provenance(Struct):
    """`way` is mail, released, site, api, cli, bot, referee, or none for an order that the rules gave."""

    order: LogLine
    way: str
    submission: LogLine | None
    entered: LogLine | None
    mails: list[ShownMail]
    receipt: list[Section]
    deliveries: list[Delivery]


class HeldMail(Struct):
    """The latest of them, newest first. `count` is of all."""

    results: list[Held]
    count: int


class SentReports(Struct):
    """By seat, the latest first."""

    turn: int
    deliveries: dict[str, list[Delivery]]


def line_of(line: scribe.Line) -> LogLine:
    shared = {name: getattr(line, name) for name in LogLine.__struct_fields__ if name not in ("item", "pieces")}
    return LogLine(item=item_of(line.item), pieces=[piece.id for piece in line.pieces], **shared)


def line_or_none(line: scribe.Line | None) -> LogLine | None:
    return line_of(line) if line else None


def provenance_shape(found: provenance.Provenance) -> Provenance:
    lines = line_or_none(found.submission), line_or_none(found.entered)
    receipt = sections_of(found.receipt) if found.receipt else []
    return Provenance(line_of(found.order), found.way, *lines, found.mails, receipt, found.deliveries)
