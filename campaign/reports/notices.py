"""The short mails to players: another seat's message or act, a reminder, and why a mail of theirs was not applied."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from campaign.reports.parts import (
    answer_by,
    closing,
    deadline,
    section,
    sections_of,
    shortened,
    some_lines,
    waits_for_others,
)
from campaign.turns.events import Reacted
from rules.kernel.report import Block, Item, Items, Lines, Paragraph, Report
from rules.kernel.seats import REFEREE, SeatId
from rules.kernel.sheets import MAX_LINES


def message_report(sender: str, to: str, text: str, how_to_answer: Sequence[Paragraph | Lines]) -> Report:
    heading = _("%(sender)s writes to %(names)s:") % {"sender": sender, "names": to}
    sections = (section("", Items((Item(text, title=heading),))), section("", *how_to_answer))
    # A reply may repeat the preview unmarked, above our masthead, so it never starts with a rival's words.
    preview = shortened(" ".join([heading, *text.split()]))
    return Report(_("Message from %(sender)s") % {"sender": sender}, sections, preview)


def how_to_answer_a_seat(sender: str) -> list[Paragraph | Lines]:
    how = _("A reply to this mail comes to Vedette and is read as orders. To write to %(sender)s, use this line:")
    return [Paragraph(how % {"sender": sender}), Lines((_("SAY TO %(sender)s: your message") % {"sender": sender},))]


def act_report(
    notice: Report | None, reacted: Reacted, seat: SeatId, zone: str, changes: Sequence[Item], *, is_window: bool
) -> Report | None:
    """Word of another seat's act, or of an override. None if there is nothing to say."""
    is_awaited, is_override = seat in reacted.awaits, reacted.actor == REFEREE
    if not (notice or is_override):
        return None
    opening: list[Block] = []
    if is_override:
        opening.append(Items((Item(reacted.reason or _("No reason was given."), title=_("The referee's reason")),)))
    if reacted.is_annulled:
        ending: list[Block] = [Paragraph(_("The turn waits for the referee to play it again."))]
    elif reacted.deadline is None:
        ending = [closing()]
    elif is_awaited and is_override and not is_window:
        ending = [deadline(reacted.deadline, zone), Paragraph(_("Check that the orders on your sheet still hold."))]
    elif is_awaited:
        opening.append(answer_by(reacted.deadline, zone))
        ending = [_how_to_reply()]
    else:
        ending = [waits_for_others(reacted.deadline, zone)]
    changed = (
        [section(_("What follows from it") if notice else _("What has changed for you"), Items(tuple(changes)))]
        if changes
        else []
    )
    sections = (section("", *opening), *sections_of(notice), *changed, section("", *ending))
    return Report(notice.title if notice else _("The referee has ruled"), sections, notice.headline if notice else "")


def reminder_report(notice: Report | None, due: datetime, zone: str) -> Report:
    headline = _("The campaign is still waiting for your answer.")
    sections = (
        section("", *([] if notice else [Paragraph(headline)]), answer_by(due, zone)),
        *sections_of(notice),
        section("", _how_to_reply()),
    )
    title = _("Reminder: %(title)s") % {"title": notice.title} if notice else _("Reminder")
    return Report(title, sections, headline)


def _how_to_reply() -> Paragraph:
    return Paragraph(_("Reply to this mail with one order a line, above the quoted text."))


def question_report(causes: Sequence[str], lines: Sequence[str], turn: int | None, unknown_sender: str = "") -> Report:
    """Every line is shown, since every line would be applied. Settings alone belong to no turn."""
    headline = _("These lines have not been applied yet.")
    sections = [
        section("", Paragraph(" ".join([*causes, headline]), "warning"), *how_to_confirm(turn)),
        section(_("What the mail said"), *some_lines(lines, MAX_LINES)),
    ]
    if unknown_sender:
        how = Paragraph(_("To write from it without being asked each time, add this line to your answer:"))
        line = _("ADDRESS ADD %(address)s") % {"address": unknown_sender}
        sections.append(section(_("If that address is yours"), how, Lines((line,))))
    return Report(_("Please confirm your orders"), tuple(sections), headline)


def how_to_confirm(turn: int | None) -> Iterator[Block]:
    if turn is None:
        yield Paragraph(_("To apply these lines, answer this mail with:"))
    else:
        yield Paragraph(_("To apply these lines to turn %(turn)s, answer this mail with:") % {"turn": turn})
    yield Lines((_("CONFIRM"),))
    yield Paragraph(_("If you do not want them, or did not write them, do nothing."))


def resignation_question(seat: str, surrender: str = "", *, is_out: bool = False) -> Report:
    headline = _("You have asked to give up %(seat)s. You have not resigned yet.") % {"seat": seat}
    what = _(
        "If you resign, your orders for this turn are dropped and you get no more reports. A caretaker, which only "
        "defends, takes your place, and the other players are told. You cannot take it back."
    )
    if surrender:
        what = surrender + " " + _("The other players are told. You cannot take it back.")
    elif is_out:
        what = _("Your side is already out. If you resign, you get no more mail from this campaign and lose its pages.")
    blocks = (
        Paragraph(headline, "warning"),
        Paragraph(what),
        Paragraph(_("To resign, answer this mail with:")),
        Lines((_("CONFIRM"),)),
        Paragraph(_("To play on, do nothing. If you only need more time, EXTEND may give it to you."), "quiet"),
    )
    return Report(_("Do you want to resign?"), (section("", *blocks),), headline)


def resigned_report(seat: str, *, surrenders: bool = False, was_out: bool = False) -> Report:
    headline = _("You have given up %(seat)s. Thank you for playing.") % {"seat": seat}
    what = _("A caretaker has taken your place. Replies to this campaign's mails are no longer read.")
    if surrenders:
        what = _("Your side is out of the game. You keep its history, and you will get the last report.")
    elif was_out:
        what = _("Replies to this campaign's mails are no longer read.")
    return Report(_("You have resigned"), (section("", Paragraph(headline), Paragraph(what, "quiet")),), headline)


def refusal_report(cause: str, fix: str = "") -> Report:
    blocks = [Paragraph(cause, "bad"), *([Paragraph(fix)] if fix else [])]
    return Report(_("Your mail was not applied"), (section("", *blocks),), cause)
