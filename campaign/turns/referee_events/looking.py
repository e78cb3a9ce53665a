"""Blind mode."""

from django.utils.translation import gettext as _

from campaign.turns.referee_events.base import Names, RefereeAct
from rules.kernel.seats import SeatId


class RefereeLooked(RefereeAct, frozen=True, kw_only=True, tag="service.referee_looked"):
    holds: tuple[SeatId, ...]  # the seats of the referee who looked

    def announcement(self, names: Names) -> str:
        if not self.holds:
            return _("The referee has looked at the players' secrets.")
        seats = ", ".join(names.seats[seat] for seat in self.holds)
        return _("The referee who plays %(seats)s has looked at the players' secrets.") % {"seats": seats}
