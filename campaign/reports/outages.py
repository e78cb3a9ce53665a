"""Word that a turn waits because of a fault on our side."""

from django.utils.translation import gettext as _

from campaign.reports.parts import deadline, section
from campaign.turns.events import DeadlinePutOff
from rules.kernel.report import Paragraph, Report


def put_off_report(turn: int, event: DeadlinePutOff, zone: str, *, is_player: bool) -> Report:
    """A late report is worded as any outage is, since only a seat that has yet to order can cause one."""
    if event.cause == "clock":
        why = _("Vedette's clock was wrong for a while, and the deadline has been put right.")
    else:
        why = _("Vedette could not send or take in mail for part of this turn, so the turn has been given more time.")
    what = _what_to_do() if is_player else _("The players have been told. You have nothing to do.")
    blocks = (Paragraph(why), deadline(event.deadline, zone), Paragraph(what))
    return Report(_("Turn %(turn)s has a new deadline") % {"turn": turn}, (section("", *blocks),), why)


def held_report(turn: int) -> Report:
    why = _("Vedette may not have had everyone's mail in time, so the turn has not been played.")
    blocks = (
        Paragraph(why, "warning"),
        Paragraph(_("It waits for the referee, and takes orders meanwhile.")),
        Paragraph(_what_to_do()),
    )
    return Report(_("Turn %(turn)s is held") % {"turn": turn}, (section("", *blocks),), why)


def _what_to_do() -> str:
    return _("Orders for which you have a receipt still stand. If you have none, send them again.")
