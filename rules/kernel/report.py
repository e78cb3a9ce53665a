"""A document for a player, with no layout in it. All text is plain, in the language being spoken."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules.kernel.events import Event, Throw
from rules.kernel.languages import _

Tone = Literal["plain", "good", "bad", "warning", "quiet"]


class NamedThrow(Throw, frozen=True):
    name: str  # what was rolled for


@dataclass(frozen=True)
class Paragraph:
    text: str  # line breaks are kept
    tone: Tone = "plain"


@dataclass(frozen=True)
class Item:
    """One entry of a list. Every part is optional."""

    text: str = ""
    title: str = ""  # a few words that stand out before the text
    order: str = ""  # the order line that it is about
    badge: str = ""  # a word for the tone, such as "Done": colour alone says nothing in plain text
    tone: Tone = "plain"
    details: tuple[str, ...] = ()  # lines of smaller print
    suggestion: str = ""  # an order line to copy
    rolls: tuple[Throw, ...] = ()
    rule: str = ""  # the id of the rule behind it


@dataclass(frozen=True)
class Items:
    items: tuple[Item, ...]


@dataclass(frozen=True)
class Grid:
    """A table of a few short columns: it has to fit a phone."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str | int, ...], ...]


@dataclass(frozen=True)
class Lines:
    """Order lines to copy, never rewrapped."""

    lines: tuple[str, ...]


@dataclass(frozen=True)
class MapHere:
    """Where the seat's map goes."""


Block = Paragraph | Items | Grid | Lines | MapHere


@dataclass(frozen=True)
class Section:
    title: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Report:
    title: str
    sections: tuple[Section, ...]
    headline: str = ""  # the one thing to know, for a subject line or an inbox preview
    gazette: tuple[Block, ...] = ()  # the public news, the same for every reader
    covers_gazette: bool = False  # the sections tell all that the gazette does, so a seat's report leaves it out
    is_routine: bool = False  # no news that matters: a seat that the turn does not await is spared the mail


@dataclass(frozen=True)
class News:
    item: Item
    weight: int = 0  # the heaviest gives the headline
    headline: str = ""


@dataclass
class Chapter:
    """What a reader was told of one side's turn."""

    side: str  # empty if it was nobody's, as in a set-up
    events: list[Event] = field(default_factory=list)


def in_chapters(events: Iterable[Event], first: str, opens: Callable[[Event], str | None]) -> list[Chapter]:
    """`first` is whose turn was already open. `opens` says whose turn an event begins, or None."""
    found = [Chapter(first)]
    for event in events:
        if (side := opens(event)) is not None:
            found.append(Chapter(side))
        found[-1].events.append(event)
    return found


def listed(items: Iterable[Item]) -> tuple[Block, ...]:
    """A list, or no block at all if it would be empty."""
    return (Items(held),) if (held := tuple(items)) else ()


def section(title: str, blocks: Iterable[Block]) -> Section:
    return Section(title, tuple(blocks))


def filled(sections: Iterable[Section]) -> tuple[Section, ...]:
    """Those that have something in them."""
    return tuple(section for section in sections if section.blocks)


def top_headline(told: Sequence[News]) -> str:
    """Of the heaviest news, and the latest among equals. Empty if none has any weight."""
    top = max(reversed(told), key=lambda news: news.weight, default=None)
    return top.headline if top and top.weight else ""


def bulletin(title: str, items: Iterable[Item]) -> Report | None:
    """A notice that is one list, or None if there is nothing to tell."""
    return Report(title, (Section("", blocks),), title) if (blocks := listed(items)) else None


def describe(throw: Throw) -> str:
    """2D6: 3 + 4 = 7"""
    dice = f"{len(throw.faces) if len(throw.faces) > 1 else ''}D{throw.sides}"
    total = f" = {sum(throw.faces)}" if len(throw.faces) > 1 else ""
    dice = f"{throw.name} {dice}" if isinstance(throw, NamedThrow) else dice
    return _("{dice}: {faces}", dice=dice, faces=" + ".join(map(str, throw.faces)) + total)
