"""Held mail, and reports sent again."""

from datetime import datetime

from django.utils.translation import gettext as _

from campaign.turns.referee_events.base import Names, RefereeAct
from rules.kernel.seats import SeatId


class MailHandled(RefereeAct, frozen=True, kw_only=True, tag="service.mail_handled"):
    """If it was released, the events of its lines follow."""

    seat: SeatId | None  # none for a mail of the referee's own
    received_at: datetime
    is_released: bool

    def in_words(self, names: Names) -> str:
        facts = {
            "sender": names.seats[self.seat] if self.seat else _("the referee"),
            "when": names.when(self.received_at),
        }
        if self.is_released:
            return _("The referee released the mail that came for %(sender)s on %(when)s.") % facts
        return _("The referee rejected the mail that came for %(sender)s on %(when)s.") % facts


class ReportResent(RefereeAct, frozen=True, kw_only=True, tag="service.report_resent"):
    seat: SeatId
    turn: int
    is_afresh: bool

    def in_words(self, names: Names) -> str:
        facts = {"seat": names.seats[self.seat], "turn": self.turn}
        if self.is_afresh:
            return _("The referee sent %(seat)s the report of turn %(turn)s again, drawn afresh.") % facts
        return _("The referee sent %(seat)s the report of turn %(turn)s again, as it was.") % facts
