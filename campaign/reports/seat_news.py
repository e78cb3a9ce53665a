"""Word that a player has taken extra time, left, gone silent or come back."""

from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.reports.parts import deadline, section, waits_for_others
from rules.kernel.report import Item, Items, Paragraph, Report


def extended_report(turn: int, moment: datetime, zone: str, *, asker: str = "", is_awaited: bool = True) -> Report:
    """Only the referee is given the `asker`: who has yet to order is secret."""
    why = _("%(seat)s has asked for more time.") % {"seat": asker} if asker else _("A player has asked for more time.")
    due = deadline(moment, zone) if is_awaited else waits_for_others(moment, zone)
    blocks = (Paragraph(why), due, Paragraph(_("Orders already given still stand.")))
    return Report(_("Turn %(turn)s has a new deadline") % {"turn": turn}, (section("", *blocks),), why)


def fate_of_resigned(*, surrenders: bool) -> str:
    if surrenders:
        return _("That side is out of the game.")
    return _("The seat stays in the game, under a caretaker that only defends it. The campaign goes on.")


def resigned_report(seat: str, *, surrenders: bool) -> Report:
    what = fate_of_resigned(surrenders=surrenders)
    return Report(_("%(seat)s has resigned") % {"seat": seat}, (section("", Paragraph(what)),), what)


def minded_report(missed: int) -> Report:
    why = ngettext(
        "No orders came from you for %(count)s turn, so a caretaker now minds your seat.",
        "No orders came from you for %(count)s turns in a row, so a caretaker now minds your seat.",
        missed,
    ) % {"count": missed}
    back = _("Send any order, or just READY, and the seat is yours again at once.")
    meanwhile = _(
        "The caretaker only defends. You still get your reports, but turns no longer wait for you. "
        "The other players have not been told."
    )
    blocks = Paragraph(why), Items((Item(title=back, tone="good"),)), Paragraph(meanwhile)
    return Report(_("A caretaker minds your seat"), (section("", *blocks),), back)


def absent_report(seat: str) -> Report:
    """For a referee. A blind one is given no `seat`."""
    title = _("A caretaker minds %(seat)s") % {"seat": seat} if seat else _("A caretaker minds a seat")
    what = _("Its player has long been silent. Turns no longer wait for them, and any order gives them the seat back.")
    advice = _("The other players have not been told. You can hand the seat to someone else from the console.")
    return Report(title, (section("", Paragraph(what), Paragraph(advice)),), what)


def back_report(seat: str) -> Report:
    """For a referee. A blind one is given no `seat`."""
    title = _("%(seat)s is back") % {"seat": seat} if seat else _("A player is back")
    what = _("The caretaker has handed the seat back, and turns wait for its orders again.")
    return Report(title, (section("", Paragraph(what)),), what)
