from datetime import datetime
from uuid import UUID

from msgspec import Struct

from campaign.api.shapes.reports import Section, sections_of
from campaign.reports.receipts import receipt_report
from campaign.reports.text import as_text
from campaign.roster.languages import speaking
from campaign.turns import receipts


class Sheet(Struct):
    """`lines` are canonical: English, with ids. `spelt` are the same as the player reads them.

    An annulled turn opens again with `is_locked`. In those that follow, `offered` holds your annulled orders.
    """

    turn: int
    opening: UUID
    revision: int
    is_ready: bool
    is_awaited: bool
    lines: list[str]
    spelt: list[str]
    is_locked: bool
    offered: list[str]


class Problem(Struct):
    """`severity` is error, warning or note, and an error refuses its line. `number` is that of the line, from 1."""

    line: str
    number: int | None
    severity: str
    cause: str
    fix: str


class Receipt(Struct):
    """`lines` is the whole sheet, canonical. `acts` are carried out at once, and `ignored` was read as prose.

    `sections` and `text` are the receipt as a player reads it.
    """

    turn: int
    revision: int
    is_ready: bool
    deadline: datetime | None
    lines: tuple[str, ...]
    accepted: tuple[str, ...]
    replaced: tuple[str, ...]
    cancelled: tuple[str, ...]
    acts: tuple[str, ...]
    ignored: tuple[str, ...]
    problems: list[Problem]
    sections: list[Section]
    text: str


class KeptReceipt(Struct):
    """`via` is mail, site, api or cli."""

    id: UUID
    at: datetime
    via: str
    opening: UUID
    receipt: Receipt


class ReceiptPage(Struct):
    results: list[KeptReceipt]
    next: str | None


def receipt_of(receipt: receipts.Receipt) -> Receipt:
    with speaking(receipt.language):
        report = receipt_report(receipt)
        text = as_text(report)
    return Receipt(
        turn=receipt.turn,
        revision=receipt.revision,
        is_ready=receipt.is_ready,
        deadline=None if receipt.is_over else receipt.deadline,
        lines=receipt.lines,
        accepted=receipt.accepted,
        replaced=receipt.replaced,
        cancelled=receipt.cancelled,
        acts=receipt.acts,
        ignored=receipt.ignored,
        problems=[Problem(it.line, it.number or None, it.severity, it.cause, it.fix) for it in receipt.problems],
        sections=sections_of(report),
        text=text,
    )
