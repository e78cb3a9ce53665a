"""The mails by which the referee is asked for a ruling, and told how it was read, and the referee's word to players."""

import shlex
from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.reports.announcements import reason_given
from campaign.reports.parts import closing, section, sections_of, shortened, some_lines, when
from campaign.reports.receipts import MOST_LINES, problem_sections, receipt_report
from campaign.reports.referee import command_line
from campaign.reports.reminders import to_page
from campaign.turns.models import Opening
from campaign.turns.overrides import Ruling
from campaign.turns.receipts import Receipt
from campaign.turns.referee_events.fixing import StoryTold
from rules.kernel.report import Block, Item, Items, Lines, Paragraph, Report


def ruling_wanted_report(opening: Opening, wanted: Report | None, zone: str, *, is_held: bool) -> Report:
    campaign = opening.campaign
    if is_held:
        title = _("Turn %(turn)s is held for your ruling")
        headline = _("The deadline has passed, and the campaign cannot go on without your ruling.")
    else:
        title = _("Turn %(turn)s needs your ruling")
        headline = _("Without your ruling by %(when)s, the turn will be held until you give it.")
        headline %= {"when": when(opening.deadline, zone)}
    how = _(
        "Reply to this mail with your ruling on a line of its own, above the quoted text. "
        "Whatever else you write is your reason, which the players concerned will read."
    )
    sections = (
        section("", Paragraph(headline, "warning")),
        *sections_of(wanted),
        section(
            _("How to rule"),
            Paragraph(how),
            *to_page(_("Rule on the site"), "results", campaign.slug),
            Paragraph(_("Or, on the command line:")),
            override_command(opening, wanted),
            Paragraph(_("To resolve the turn now, without a ruling:")),
            command_line("resolve", campaign),
        ),
    )
    return Report(title % {"turn": opening.turn}, sections, wanted.headline if wanted else headline)


def override_command(opening: Opening, wanted: Report | None) -> Lines:
    """With the first line that the ruleset offers to copy. It is quoted, as it may hold a name that a player chose."""
    line = next(_lines_to_copy(wanted), _("your ruling"))
    return command_line("override", opening.campaign, shlex.join(["--reason", _("your reason"), line]))


def _lines_to_copy(wanted: Report | None) -> Iterator[str]:
    for block in (block for each in sections_of(wanted) for block in each.blocks):
        if isinstance(block, Lines):
            yield from (line for line in block.lines if line and not line.startswith("#"))
        elif isinstance(block, Items):
            yield from (item.suggestion for item in block.items if item.suggestion)


def ruling_receipt(ruling: Ruling) -> Report:
    is_refused = any(problem.severity == "error" for problem in ruling.problems)
    if ruling.done:
        headline = _("Only part of your ruling was applied.") if is_refused else _("Your ruling was applied.")
    else:
        headline = _("Your ruling was refused.") if is_refused else _("No ruling was found, so nothing was changed.")
    reason = Item(ruling.reason or _("No reason was given."), title=_("Your reason, as the players read it"))
    done = (*some_lines(ruling.done, MOST_LINES), Items((reason,))) if ruling.done else ()
    sections = (
        section("", Paragraph(headline, "good" if ruling.done and not is_refused else "bad")),
        *problem_sections(ruling.problems),
        section(_("Carried out at once"), *done),
        *sections_of(ruling.notice),
        section("", *_what_next(ruling)),
    )
    return Report(_("Receipt for turn %(turn)s") % {"turn": ruling.turn}, sections, headline)


def _what_next(ruling: Ruling) -> Iterator[Block]:
    if ruling.is_closing:
        yield closing()
    elif ruling.needs_referee:
        yield Paragraph(_("The turn still needs your ruling."), "warning")
    else:
        yield Paragraph(_("The turn needs nothing more from you."))
    if ruling.usage and not (ruling.done or ruling.problems):
        yield Paragraph(_("A ruling is written like this:"))
        yield Lines(ruling.usage)


def story_report(story: StoryTold) -> Report:
    heading = _("The referee writes to everyone:") if story.to_all else _("The referee writes to you:")
    how = _("A reply to this mail comes to Vedette and is read as orders. To write to the referee, use this line:")
    sections = (
        section("", Items((Item(story.text, title=heading),))),
        section("", Paragraph(how, "quiet"), Lines((_("SAY TO REFEREE: your message"),))),
    )
    preview = shortened(" ".join([heading, *story.text.split()]))
    return Report(story.title or _("Word from the referee"), sections, preview)


def orders_entered_report(receipt: Receipt, reason: str) -> Report:
    news, usual = _("The referee has entered your orders for you."), receipt_report(receipt)
    sections = section("", Paragraph(news, "warning"), *reason_given(reason)), *usual.sections[1:]
    return Report(usual.title, sections, news)
