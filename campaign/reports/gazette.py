"""The public news and the anonymous letters: the same for every reader."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.reports.parts import section
from rules.kernel.report import Block, Item, Items, MapHere, Report, Section


def gazette(news: Report, letters: Sequence[str]) -> tuple[Block, ...]:
    printed = tuple(Item(text, title=_("An unsigned letter")) for text in letters)
    return (*news.gazette, Items(printed)) if printed else news.gazette


def with_gazette(news: Report, letters: Sequence[str]) -> list[Section]:
    """The ruleset's sections, with the gazette before the map."""
    sections = list(news.sections)
    if blocks := gazette(replace(news, gazette=()) if news.covers_gazette else news, letters):
        at = next((at for at, each in enumerate(sections) if MapHere() in each.blocks), len(sections))
        sections.insert(at, section(_("Gazette"), *blocks))
    return sections


def gazette_report(turn: int, news: Report, letters: Sequence[str]) -> Report | None:
    blocks = gazette(news, letters)
    title = _("Gazette of turn %(turn)s: %(title)s") % {"turn": turn, "title": news.title}
    return Report(title, (section("", *blocks),)) if blocks else None
