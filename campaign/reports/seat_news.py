"""What everyone is told when a player takes extra time or leaves."""

from datetime import datetime

from django.utils.translation import gettext as _

from campaign.reports.parts import deadline, section
from rules.kernel.report import Paragraph, Report


def extended_report(turn: int, moment: datetime, zone: str, *, asker: str = "") -> Report:
    """Only the referee is given the `asker`: who has yet to order is secret."""
    why = _("%(seat)s has asked for more time.") % {"seat": asker} if asker else _("A player has asked for more time.")
    blocks = (Paragraph(why), deadline(moment, zone), Paragraph(_("Orders already given still stand.")))
    return Report(_("Turn %(turn)s has a new deadline") % {"turn": turn}, (section("", *blocks),), why)


def resigned_report(seat: str) -> Report:
    what = _("The seat stays in the game, but gives no more orders. The campaign goes on.")
    return Report(_("%(seat)s has resigned") % {"seat": seat}, (section("", Paragraph(what)),), what)
