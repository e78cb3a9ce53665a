"""A receipt as JSON text, and back. Fields that have gone are skipped, and new ones take their defaults."""

import json
from dataclasses import replace
from typing import Any

import msgspec

from campaign.turns.receipts import Receipt
from rules.kernel.events import Throw
from rules.kernel.report import Block, Grid, Item, Items, Lines, MapHere, NamedThrow, Paragraph, Report, Section

# Spelled out, so that renaming a class leaves old receipts readable.
_BLOCKS: dict[str, type[Block]] = {"text": Paragraph, "items": Items, "grid": Grid, "lines": Lines, "map": MapHere}
_TAGS = {kind: tag for tag, kind in _BLOCKS.items()}
# msgspec cannot tell one kind of block from another, so it is given a receipt without its notice.
_Bare = msgspec.defstruct(
    "_Bare",
    [(name, kind, msgspec.UNSET) for name, kind in Receipt.__annotations__.items() if name != "notice"],
)


def as_json(receipt: Receipt) -> str:
    fields = msgspec.to_builtins(replace(receipt, notice=None))
    if notice := receipt.notice:
        sections = [[part.title, [[_TAGS[type(block)], block] for block in part.blocks]] for part in notice.sections]
        fields["notice"] = msgspec.to_builtins([notice.title, notice.headline, sections])
    return json.dumps(fields)


def from_json(text: str) -> Receipt:
    stored = json.loads(text)
    fields = msgspec.structs.asdict(msgspec.convert(stored, _Bare))
    notice = _notice(*stored["notice"]) if stored.get("notice") else None
    return Receipt(**{name: value for name, value in fields.items() if value is not msgspec.UNSET}, notice=notice)


def _notice(title: str, headline: str, sections: list[Any]) -> Report:
    read = (Section(heading, tuple(_block(*block) for block in blocks)) for heading, blocks in sections)
    return Report(title, tuple(read), headline)


def _block(tag: str, fields: dict[str, Any]) -> Block:
    if _BLOCKS[tag] is Items:
        return Items(tuple(map(_item, fields["items"])))
    block: Block = msgspec.convert(fields, _BLOCKS[tag])
    return block


def _item(fields: dict[str, Any]) -> Item:
    named = len(NamedThrow.__struct_fields__)
    rolls = (msgspec.convert(roll, NamedThrow if len(roll) == named else Throw) for roll in fields["rolls"])
    return replace(msgspec.convert(fields, Item), rolls=tuple(rolls))
