"""One mail in place of many: messages that waited, and answers that were held back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.reports.parts import and_more, answer_by, deadline, section
from campaign.turns.models import Sheet
from campaign.turns.selectors import game_now
from rules.kernel.report import Block, Item, Items, Lines, Paragraph, Report

MOST_TROUBLES = 40


def messages_report(messages: Sequence[Item], *, is_for_referee: bool) -> Report:
    count = len(messages)
    title = ngettext("%(count)s message for you", "%(count)s messages for you", count) % {"count": count}
    how = [Paragraph(_("A reply to this mail is not passed on."))] if is_for_referee else _how_to_write()
    return Report(title, (section("", Items(tuple(messages))), section("", *how)))


def _how_to_write() -> list[Block]:
    how = _("A reply to this mail comes to Vedette and is read as orders. To write to a player, use this line:")
    return [Paragraph(how), Lines((_("SAY TO player: your message"),))]


def with_messages(report: Report, messages: Sequence[Item]) -> Report:
    """Below the deadline and above the news, where they cannot be missed."""
    if not messages:
        return report
    first, *others = report.sections
    return replace(report, sections=(first, section(_("Messages for you"), Items(tuple(messages))), *others))


def troubles_in(answer: Report) -> list[Item]:
    """What its reader must hear even if the answer itself never goes: each refusal and warning."""
    blocks = [block for each in answer.sections for block in each.blocks]
    items = [item for block in blocks if isinstance(block, Items) for item in block.items]
    troubles = [item for item in items if item.badge and item.tone in ("bad", "warning")]
    refusals = [block for block in blocks if isinstance(block, Paragraph) and block.tone in ("bad", "warning")]
    return troubles or [Item(refusal.text, tone=refusal.tone) for refusal in refusals]


def standing_report(count: int, troubles: Sequence[Item], sheet: Sheet | None, zone: str, questions: int) -> Report:
    why = ngettext(
        "Your mails came too fast to be answered one by one. This answers %(count)s mail, which was read as usual.",
        "Your mails came too fast to be answered one by one. This answers %(count)s mails, which were read as usual.",
        count,
    )
    asks = [Paragraph(_("Lines that wait for CONFIRM come in a mail of their own."), "warning")] if questions else []
    newest = list(dict.fromkeys(reversed(troubles)))
    shown = [Items(tuple(newest[:MOST_TROUBLES])), *and_more(len(newest) - MOST_TROUBLES)] if newest else []
    sections = (
        section("", Paragraph(why % {"count": count}), *asks),
        section(_("To put right"), *shown),
        section(_("Your sheet as it now stands"), *(_sheet(sheet, zone) if sheet else ())),
    )
    return Report(_("Where things stand"), sections)


def _sheet(sheet: Sheet, zone: str) -> Iterator[Block]:
    desk = game_now(sheet.opening.campaign).desk(sheet.seat.code)
    yield Lines(tuple(map(desk.spell, sheet.lines))) if sheet.lines else Paragraph(_("Your sheet is empty."))
    if sheet.is_ready:
        yield Paragraph(_("You are ready."))
    yield (answer_by if sheet.opening.is_window else deadline)(sheet.opening.deadline, zone)
