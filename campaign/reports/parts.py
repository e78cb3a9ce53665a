"""Pieces that several kinds of mail share."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_date
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.kernel.languages import spoken
from rules.kernel.report import Block, Item, Items, Lines, MapHere, Paragraph, Report, Section

LONGEST_LINE = 200  # characters of a player's own line that are shown back


def when(moment: datetime, zone: str) -> str:
    local = moment.astimezone(ZoneInfo(zone))
    day = format_date(local, "full", "en_GB" if spoken() == "en" else spoken())
    if spoken() == "fr" and local.day == 1:
        day = day.replace(" 1 ", " 1er ")
    return _("%(day)s at %(time)s (%(zone)s)") % {"day": day, "time": f"{local:%H:%M}", "zone": zone.replace("_", " ")}


def deadline(moment: datetime, zone: str) -> Items:
    return Items((Item(title=_("Orders are due by %(when)s.") % {"when": when(moment, zone)}, tone="warning"),))


def answer_by(moment: datetime, zone: str) -> Items:
    return Items((Item(title=_("Your answer is due by %(when)s.") % {"when": when(moment, zone)}, tone="warning"),))


def waits_for_others(moment: datetime, zone: str) -> Paragraph:
    waits = _("This turn does not wait for orders from you. It waits for others, until %(when)s.")
    return Paragraph(waits % {"when": when(moment, zone)})


def how_to_close(*, is_sole_mover: bool) -> str:
    if is_sole_mover:
        return _("When you have finished, send READY on a line of its own: your turn is then played at once.")
    return _("When you have finished, send READY on a line of its own: the turn closes as soon as everyone has.")


def closing() -> Paragraph:
    return Paragraph(_("This turn waits for nothing more. The next report is on its way."))


def sections_of(notice: Report | None) -> tuple[Section, ...]:
    """A ruleset's notice inside a mail of ours, which has no map."""
    return tuple(
        Section(each.title, tuple(block for block in each.blocks if not isinstance(block, MapHere)))
        for each in (notice.sections if notice else ())
    )


def section(title: str, *blocks: Block) -> Section:
    return Section(title, blocks)


def shortened(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else f"{line[:LONGEST_LINE]}…"


def some_lines(lines: Sequence[str], most: int) -> Iterable[Block]:
    if lines:
        yield Lines(tuple(map(shortened, lines[:most])))
    yield from and_more(len(lines) - most)


def and_more(left_out: int) -> Iterable[Block]:
    if left_out > 0:
        more = ngettext("%(count)s more line is not shown.", "%(count)s more lines are not shown.", left_out)
        yield Paragraph(more % {"count": left_out}, "quiet")


def letter(title: str, headline: str, *blocks: Block) -> Report:
    return Report(title, (section("", Paragraph(headline), *blocks),), headline)
