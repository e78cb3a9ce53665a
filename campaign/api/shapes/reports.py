from datetime import datetime
from uuid import UUID

from msgspec import Struct

from rules.kernel import report as kernel
from rules.kernel.events import Throw


class Roll(Struct):
    rule: str
    name: str
    sides: int
    faces: tuple[int, ...]


class Item(Struct):
    """Any part may be empty. `order` is the line that it is about, and `suggestion` a line to copy."""

    text: str
    title: str
    order: str
    badge: str
    tone: str
    details: tuple[str, ...]
    suggestion: str
    rolls: list[Roll]
    rule: str


class ParagraphBlock(Struct, tag="paragraph"):
    """`tone` is plain, good, bad, warning or quiet."""

    text: str
    tone: str


class ItemsBlock(Struct, tag="items"):
    items: list[Item]


class GridBlock(Struct, tag="grid"):
    headings: tuple[str, ...]
    rows: tuple[tuple[str | int, ...], ...]


class LinesBlock(Struct, tag="lines"):
    """Order lines to copy."""

    lines: tuple[str, ...]


class MapBlock(Struct, tag="map"):
    """Where the map of the same turn goes."""


Block = ParagraphBlock | ItemsBlock | GridBlock | LinesBlock | MapBlock


class Section(Struct):
    title: str
    blocks: list[Block]


class ListedReport(Struct):
    turn: int
    opening: UUID
    opened_at: datetime
    is_final: bool


class ReportPage(Struct):
    results: list[ListedReport]
    next: str | None


class Report(ListedReport):
    """`text` is the whole of it as plain text."""

    title: str
    headline: str
    sections: list[Section]
    text: str


def sections_of(report: kernel.Report) -> list[Section]:
    return [Section(each.title, [_block(block) for block in each.blocks]) for each in report.sections if each.blocks]


def _block(block: kernel.Block) -> Block:
    match block:
        case kernel.Paragraph():
            return ParagraphBlock(block.text, block.tone)
        case kernel.Items():
            return ItemsBlock([item_of(item) for item in block.items])
        case kernel.Grid():
            return GridBlock(block.headings, block.rows)
        case kernel.Lines():
            return LinesBlock(block.lines)
        case kernel.MapHere():
            return MapBlock()


def item_of(item: kernel.Item) -> Item:
    rolls = [_roll(throw) for throw in item.rolls]
    return Item(
        item.text, item.title, item.order, item.badge, item.tone, item.details, item.suggestion, rolls, item.rule
    )


def _roll(throw: Throw) -> Roll:
    return Roll(throw.rule, throw.name if isinstance(throw, kernel.NamedThrow) else "", throw.sides, throw.faces)
