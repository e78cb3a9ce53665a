"""The reminder before a deadline, and the morning's digest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.environment import is_loopback
from campaign.reports.parts import answer_by, deadline, section, when
from campaign.roster.models import Campaign, Seat
from campaign.turns.models import Opening
from rules.kernel.report import Block, Paragraph, Report, Section


@dataclass(frozen=True)
class Link(Paragraph):
    """Plain text shows its `text`. Nothing else in a mail becomes a link, least of all a player's words."""

    label: str = ""
    url: str = ""


def button(label: str, url: str) -> Link:
    """Any link that is not quiet looks like one."""
    return Link(f"{label}\n{url}", "plain", label, url)


def to_page(label: str, route: str, *args: str) -> tuple[Link, ...]:
    """It signs nobody in, because mail is forwarded and quoted.

    There is none while the site's address is only a guess: it was never set, and the site was never served.
    """
    is_known = settings.VEDETTE_URL_IS_GIVEN or (settings.VEDETTE_HOME / "site-port").exists()
    return (button(label, settings.VEDETTE_URL + reverse(route, args=args)),) if is_known else ()


def to_war_room(opening: Opening, seat: Seat) -> tuple[Link, ...]:
    return to_room(_("Open the war room"), opening.campaign, seat)


def to_room(label: str, campaign: Campaign, seat: Seat) -> tuple[Link, ...]:
    """There is none for a player whose mail leaves this computer, if the site can only be reached from it."""
    is_sent_out = settings.VEDETTE_PROVIDER or settings.EMAIL_HOST
    if is_sent_out and is_loopback(settings.VEDETTE_URL) and not (seat.holder and seat.holder.is_operator):
        return ()
    return to_page(label, "room", campaign.slug, seat.code)


def orders_due_report(opening: Opening, seat: Seat, zone: str) -> Report:
    headline = _("No order has come from you for this turn.")
    blocks: tuple[Block, ...] = (
        Paragraph(headline),
        deadline(opening.deadline, zone),
        Paragraph(_("Reply to this mail with one order a line, above the quoted text.")),
        Paragraph(_("If you have nothing to order, send READY. To get your report again, send REPORT.")),
        *to_war_room(opening, seat),
    )
    return Report(
        _("Reminder: your orders for turn %(turn)s") % {"turn": opening.turn}, (section("", *blocks),), headline
    )


def digest_report(due: Sequence[tuple[Opening, Seat]], zone: str) -> Report:
    """The nearest deadline comes first, and a reply counts for that seat."""
    count = len(due)
    title = ngettext("%(count)s turn awaits you", "%(count)s turns await you", count) % {"count": count}
    sections = tuple(_due(opening, seat, zone, is_first=number == 0) for number, (opening, seat) in enumerate(due))
    return Report(title, sections, _("Next deadline: %(when)s") % {"when": when(due[0][0].deadline, zone)})


def _due(opening: Opening, seat: Seat, zone: str, *, is_first: bool) -> Section:
    names = {"campaign": opening.campaign.name, "seat": seat.name, "turn": opening.turn}
    if is_first:
        how = _("Reply to this mail with your orders as %(seat)s. A reply counts for %(campaign)s alone.")
    else:
        how = _("For your orders as %(seat)s, reply to your report whose subject starts with [%(campaign)s].")
    due = (answer_by if opening.is_window else deadline)(opening.deadline, zone)
    words = Paragraph(how % (names if is_first else {**names, "campaign": opening.campaign.short_name}))
    return section(_("%(campaign)s, turn %(turn)s") % names, due, words, *to_war_room(opening, seat))


def with_unsubscribe_link(report: Report, url: str, *, is_digest: bool) -> Report:
    label = _("Stop the daily digest") if is_digest else _("Stop these reminders")
    return replace(report, sections=(*report.sections, section("", Link(f"{label}\n{url}", "quiet", label, url))))
