"""A receipt: what went wrong first, then the sheet as it stands."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.reports.notices import how_to_confirm
from campaign.reports.parts import (
    and_more,
    answer_by,
    closing,
    deadline,
    section,
    sections_of,
    shortened,
    some_lines,
    waits_for_others,
)
from campaign.reports.settings import Settled, settled_news, settled_sections
from campaign.roster.languages import speaking
from campaign.turns.extensions import in_words
from campaign.turns.receipts import Extension, HelpEntry, Receipt
from rules.kernel.languages import all_of
from rules.kernel.report import Block, Item, Items, Lines, Paragraph, Report, Section, Tone
from rules.kernel.sheets import MAX_LINES, Problem

MOST_CAUSES = 40
MOST_LINES = 20  # of any list but the sheet, which is always whole


def receipt_report(
    receipt: Receipt, settled: Settled | None = None, causes: Sequence[str] = (), offered: Sequence[str] = ()
) -> Report:
    """`offered` are lines of the same mail that wait for a CONFIRM, for those `causes`."""
    with speaking(receipt.language):
        if settled:
            receipt = replace(receipt, problems=(*receipt.problems, *settled.problems))
        headline, tone = _outcome(receipt, settled, offered)
        sections = (
            section("", Paragraph(headline, tone)),
            section(_("Waiting for your answer"), *_waiting(receipt.waiting), *_offered(causes, offered, receipt.turn)),
            *problem_sections(receipt.problems),
            section(_("Extra time"), *_extension(receipt.extension)),
            *(settled_sections(settled) if settled else ()),
            section(_("Help"), *_help(receipt.help)),
            section(_("Your sheet as it now stands"), *_sheet(receipt)),
            section(_("Carried out at once"), *some_lines(receipt.acts, MOST_LINES)),
            *sections_of(receipt.notice),
            section(_("Replaced"), *some_lines(receipt.replaced, MOST_LINES)),
            section(_("Cancelled"), *some_lines(receipt.cancelled, MOST_LINES)),
            section(_("Ignored, as not being orders"), *_ignored(receipt.ignored)),
            section(_("Messages sent"), *_messages(receipt)),
            section("", *_deadline(receipt)),
        )
        title = _("Receipt for turn %(turn)s") % {"turn": receipt.turn}
        return Report(title, tuple(each for each in sections if each.blocks), headline)


def settings_receipt(settled: Settled) -> Report:
    """For settings that came without orders."""
    with speaking(settled.person.language):
        refused = sum(problem.severity == "error" for problem in settled.problems)
        said = [ngettext("%(count)s line refused.", "%(count)s lines refused.", refused) % {"count": refused}]
        said = said * bool(refused) + list(settled_news(settled))
        headline = " ".join(said) or _("Here are your settings.")
        tone: Tone = "bad" if refused else "good" if settled.done else "plain"
        sections = section("", Paragraph(headline, tone)), *problem_sections(settled.problems)
        return Report(_("Receipt"), (*sections, *settled_sections(settled)), headline)


def _outcome(receipt: Receipt, settled: Settled | None, offered: Sequence[str]) -> tuple[str, Tone]:
    refused = sum(problem.severity == "error" for problem in receipt.problems)
    warned = sum(problem.severity == "warning" for problem in receipt.problems)
    taken, gone, sent = len(receipt.accepted) + len(receipt.acts), len(receipt.cancelled), len(receipt.messages)
    counts = (
        (refused, ngettext("%(count)s line refused.", "%(count)s lines refused.", refused)),
        (taken, ngettext("%(count)s order accepted.", "%(count)s orders accepted.", taken)),
        (gone, ngettext("%(count)s order cancelled.", "%(count)s orders cancelled.", gone)),
        (warned, ngettext("%(count)s warning.", "%(count)s warnings.", warned)),
        (sent, ngettext("%(count)s message sent.", "%(count)s messages sent.", sent)),
    )
    said = [sentence % {"count": count} for count, sentence in counts if count]
    if receipt.extension and receipt.extension.added:
        said.append(_("The deadline has been extended."))
    if settled:
        said += settled_news(settled)
    if offered:
        waits = ngettext("%(count)s line waits for your answer.", "%(count)s lines wait for your answer.", len(offered))
        said.insert(0, waits % {"count": len(offered)})
    if receipt.waiting:
        said.insert(0, _("A message waits for your answer."))
    if said:
        return " ".join(said), "bad" if refused else "warning" if warned or receipt.waiting or offered else "good"
    if settled:
        return _("Here are your settings."), "plain"
    if receipt.help:
        return _("Here is the help that you asked for."), "plain"
    if receipt.is_over:
        return _("This game is over."), "plain"  # a campaign, or one of its battles
    if receipt.asks_status or receipt.reports or receipt.extension or receipt.resigns:
        return _("Here is where your orders stand."), "plain"
    if receipt.via in ("site", "api"):
        return _("You are ready.") if receipt.is_ready else _("Your orders are unchanged."), "plain"
    if receipt.is_ready and receipt.is_window:
        return _("This mail held no new order. READY does not close this turn: only the answers do."), "warning"
    if receipt.is_ready:
        return _("You are ready. This mail held no new order."), "plain"
    return _("No new order was found. Quoted text is never read: write your orders above it."), "warning"


def _waiting(lines: Sequence[str]) -> Iterator[Block]:
    if lines:
        yield Paragraph(_("This message has no END. It was not sent, and no line of it was read as an order."))
        yield from some_lines(lines, MAX_LINES)
        yield Paragraph(
            _(
                "To send all of it as the message, answer this mail with CONFIRM. "
                "If it holds orders, send it again with END on its own line above them."
            )
        )


def _offered(causes: Sequence[str], lines: Sequence[str], turn: int) -> Iterator[Block]:
    if lines:
        yield Paragraph(" ".join([*causes, _("They have not been applied.")]))
        yield from some_lines(lines, MAX_LINES)
        yield from how_to_confirm(turn)


def _extension(extension: Extension | None) -> Iterator[Block]:
    if extension is None:
        return
    if extension.added:
        done = _("You have extended this turn by %(length)s.")
    else:
        done = _(
            "You had already extended this turn by %(length)s, so nothing more was spent. "
            "For more time, give the whole length that you want."
        )
    left = (
        _("Your extra time left for the campaign: %(length)s.") % {"length": in_words(extension.left)}
        if extension.left
        else _("You have no extra time left.")
    )
    yield Paragraph(f"{done % {'length': in_words(extension.taken)}} {left}")


def problem_sections(problems: Sequence[Problem]) -> Iterator[Section]:
    kinds: dict[str, tuple[str, Tone]] = {
        "error": (_("Refused"), "bad"),
        "warning": (_("Warning"), "warning"),
        "note": (_("Note"), "quiet"),
    }
    for title, severities in (_("To put right"), ("error", "warning")), (_("Worth knowing"), ("note",)):
        alike: dict[tuple[str, str, str], list[str]] = {}
        for problem in (problem for severity in severities for problem in problems if problem.severity == severity):
            alike.setdefault((problem.severity, problem.cause, problem.fix), []).append(problem.line)
        items = []
        for (severity, cause, fix), (first, *others) in list(alike.items())[:MOST_CAUSES]:
            badge, tone = kinds[severity]
            text = "\n".join(filter(None, [cause, fix]))
            items.append(Item(text, order=shortened(first), badge=badge, tone=tone, details=_likewise(others)))
        if items:
            yield section(title, Items(tuple(items)), *and_more(sum(map(len, list(alike.values())[MOST_CAUSES:]))))


def _likewise(lines: Sequence[str]) -> tuple[str, ...]:
    if len(lines) <= 3:
        return tuple(_("Likewise: %(line)s") % {"line": shortened(line)} for line in lines)
    return (_("The same goes for %(count)s more lines.") % {"count": len(lines)},)


def _help(entries: Sequence[HelpEntry]) -> Iterator[Block]:
    for entry in entries:
        examples = tuple(_("Example: %(order)s") % {"order": example} for example in entry.examples)
        forms = (_with_spaced_choices(form) for form in entry.usage if form != entry.verb)
        yield Items((Item(entry.text, title=entry.verb, details=(*forms, *examples)),))


def _with_spaced_choices(form: str) -> str:
    """YES|NO becomes (YES | NO), so that a long list can wrap on a phone."""
    return re.sub(r"[\w-]+(?:\|[\w-]+)+", lambda choices: f"({choices[0].replace('|', ' | ')})", form)


def _sheet(receipt: Receipt) -> Iterator[Block]:
    if receipt.is_over or (receipt.is_window and not receipt.sheet):
        return
    yield Lines(receipt.sheet) if receipt.sheet else Paragraph(_("Your sheet is empty."))
    if receipt.is_window:
        return
    if receipt.is_ready and receipt.early_close:
        yield Paragraph(_("You are ready: the turn closes as soon as everyone is. READY NO takes that back."))
    elif receipt.is_ready:
        yield Paragraph(_("You are ready. This campaign always waits for its deadline."))
    elif receipt.early_close and receipt.is_awaited and receipt.via == "mail" and not receipt.is_locked:
        yield Paragraph(_("When you have finished, send READY, so that the turn need not wait for its deadline."))


def _ignored(lines: Sequence[str]) -> Iterator[Block]:
    if lines:
        yield Paragraph("\n".join(map(shortened, lines[:MOST_LINES])), "quiet")
        yield from and_more(len(lines) - MOST_LINES)


def _messages(receipt: Receipt) -> Iterator[Block]:
    for message in receipt.messages:
        to = _("To %(names)s") % {"names": all_of(message.to)} if message.to else _("To the next gazette, unsigned")
        yield Items((Item(message.text, title=to),))


def _deadline(receipt: Receipt) -> Iterator[Block]:
    if receipt.is_over:
        return
    if receipt.is_in_review:
        yield Paragraph(_("This turn has closed, and takes no more orders. The referee is reviewing it."), "warning")
        return
    if receipt.is_locked:
        yield Paragraph(_("This turn was annulled. It will be played again with your orders as they were."), "warning")
        return
    if receipt.is_closing:
        yield closing()
        return
    if receipt.is_held:
        yield Paragraph(_("This turn is waiting for the referee. It takes orders until then."), "warning")
    elif not receipt.is_awaited:
        yield waits_for_others(receipt.deadline, receipt.zone)
    else:
        yield (answer_by if receipt.is_window else deadline)(receipt.deadline, receipt.zone)
    if receipt.via == "mail" and (receipt.sheet or (receipt.is_awaited and not receipt.is_window)):
        how = (
            _("To change a unit's orders, reply with all its lines. The rest of your sheet stands.")
            if receipt.in_sequence
            else _("To change an order, reply with the new line alone. The rest of your sheet stands.")
        )
        yield Paragraph(how, "quiet")
