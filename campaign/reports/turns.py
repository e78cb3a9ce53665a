"""A turn's report: the ruleset's sections in the service's frame. It needs only what the seat knows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from campaign.reports.gazette import with_gazette
from campaign.reports.parts import answer_by, deadline, how_to_close, section, waits_for_others, when
from rules.kernel.events import Event
from rules.kernel.help import usage
from rules.kernel.report import Block, Item, Items, Lines, Paragraph, Report, Section
from rules.kernel.sheets import Desk
from rules.kernel.verbs import Verb


@dataclass(frozen=True, kw_only=True)
class Frame:
    turn: int
    deadline: datetime | None  # none once the campaign is over
    zone: str = "UTC"
    is_awaited: bool = True
    is_window: bool = False
    closes_early: bool = False  # as soon as all who are awaited are ready
    is_sole_mover: bool = False
    lists_verbs: bool = True  # the seat has not yet had to answer this kind of step
    letters: tuple[str, ...] = ()  # for the gazette
    is_past: bool = False  # the report is sent again, and its turn has closed
    seal: str = ""
    commitment: str = ""
    secret: str = ""
    is_seeded: bool = False
    links: tuple[Block, ...] = ()  # to the site
    is_locked: bool = False  # the turn was annulled, and is played again with the sheet as it was
    correction: Section | None = None  # of the annulled report that it replaces
    offer: Section | None = None  # of the orders that had answered that one
    battles: tuple[Section, ...] = ()  # what a linked battle is for, or where the seat's are played
    is_battle: bool = False
    is_mail: bool = True  # a page has its own way to say what is due, and how to answer


def turn_report(desk: Desk, told: Sequence[Event], frame: Frame) -> Report:
    """`desk` holds the seat's view, and `told` the events that the seat was told since its last report."""
    news = desk.ruleset.report(desk.view, told)
    takes_orders = frame.deadline is not None and frame.is_awaited and frame.is_mail and not frame.is_past
    takes_orders = takes_orders and not frame.is_locked
    sections = (
        *([frame.correction] if frame.correction else ()),
        *([section("", _opening_words(frame), *frame.links)] if frame.is_mail else ()),
        *frame.battles,
        *([frame.offer] if frame.offer and takes_orders else ()),
        *with_gazette(news, frame.letters),
        *(_how_to_answer(desk, frame) if takes_orders else ()),
        section("", *_footer(frame)),
    )
    title = _("Turn %(turn)s: %(title)s") if frame.deadline else _("Final report")
    title %= {"turn": frame.turn, "title": news.title}
    if frame.correction:
        title = _("Correction · %(title)s") % {"title": title}
    return Report(title, sections, news.headline, is_routine=news.is_routine and not _has_news(frame))


def _has_news(frame: Frame) -> bool:
    is_first_or_last = bool(frame.commitment) or frame.deadline is None
    additions = frame.letters, frame.correction, frame.offer, frame.battles
    return frame.is_awaited or is_first_or_last or any(additions)


def _opening_words(frame: Frame) -> Block:
    if frame.deadline is None and frame.is_battle:
        return Paragraph(_("This report is the battle's last."))
    if frame.deadline is None:
        return Paragraph(_("This report is the last. Thank you for playing."))
    if frame.is_past:
        return Paragraph(_("This turn has closed. To give orders, answer your latest report."), "warning")
    if frame.is_locked:
        return Paragraph(_("This turn was annulled. It will be played again with your orders as they were."), "warning")
    if frame.battles and not (frame.is_awaited or frame.is_battle):
        waits = _("The campaign waits for its battles to be played, until %(when)s.")
        return Paragraph(waits % {"when": when(frame.deadline, frame.zone)})
    if not frame.is_awaited:
        return waits_for_others(frame.deadline, frame.zone)
    return (answer_by if frame.is_window else deadline)(frame.deadline, frame.zone)


def _how_to_answer(desk: Desk, frame: Frame) -> Iterator[Section]:
    how = _(
        "Reply to this mail with one order a line. A receipt will show how each was read, "
        "and you can change them until the deadline."
    )
    if frame.is_window:
        how = _(
            "Reply to this mail with one order a line. A receipt will show how each was read. "
            "The campaign goes on as soon as every answer is in."
        )
    blocks: list[Block] = [Paragraph(how)]
    if template := desk.template():
        copy = _("Copy these lines above the quoted text and fill in the dots. A line left unfilled does nothing.")
        blocks += [Paragraph(copy), Lines(tuple(template))]
    if frame.closes_early and not frame.is_window:
        blocks.append(Paragraph(how_to_close(is_sole_mover=frame.is_sole_mover)))
    help = Paragraph(_("Send HELP to have every order explained, or STATUS to see your sheet."))
    if not frame.lists_verbs:
        yield section(_("Your orders"), *blocks, help)
        return
    yield section(_("Your orders"), *blocks)

    say = Item(order=_("SAY TO player: your message"), details=(_("Writes to another player, at once."),))
    yield section(_("Orders at a glance"), Items((*(_crib(desk, verb) for verb in desk.open_verbs), say)), help)


def _crib(desk: Desk, verb: Verb) -> Item:
    first_sentence, stop, _rest = verb.help().partition(". ")
    example = desk.spell(verb.examples[0]) if verb.examples else usage(verb)[0]
    return Item(order=example, details=(first_sentence + stop.strip(),))


def _footer(frame: Frame) -> Iterator[Paragraph]:
    if frame.is_seeded:
        warning = _("This campaign was started from a fixed seed: whoever knows it can foresee every roll.")
        yield Paragraph(warning, "warning")
    proofs = (
        (_("Fingerprint of the dice secret, which the last report will reveal:"), frame.commitment),
        (_("The dice secret, with which every roll can now be checked:"), frame.secret),
        (_("Seal of the campaign's history so far. Keep it as proof that nothing was rewritten:"), frame.seal),
    )
    yield from (Paragraph(f"{meaning}\n{proof}", "quiet") for meaning, proof in proofs if proof)
