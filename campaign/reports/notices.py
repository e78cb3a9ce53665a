"""The short mails to players: a message from another seat, and why a mail of theirs was not applied."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.reports.parts import section, shortened, some_lines
from rules.kernel.report import Item, Items, Lines, Paragraph, Report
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


def question_report(causes: Sequence[str], lines: Sequence[str], turn: int) -> Report:
    """Every line is shown, since every line would be applied."""
    headline = _("Nothing has been applied yet.")
    how = _("To apply these lines to turn %(turn)s, answer this mail with:") % {"turn": turn}
    otherwise = _("If you do not want them, or did not write them, do nothing.")
    sections = (
        section(
            "",
            Paragraph(" ".join([*causes, headline]), "warning"),
            Paragraph(how),
            Lines((_("CONFIRM"),)),
            Paragraph(otherwise),
        ),
        section(_("What the mail said"), *some_lines(lines, MAX_LINES)),
    )
    return Report(_("Please confirm your orders"), sections, headline)


def refusal_report(cause: str, fix: str = "") -> Report:
    blocks = [Paragraph(cause, "bad"), *([Paragraph(fix)] if fix else [])]
    return Report(_("Your mail was not applied"), (section("", *blocks),), cause)
