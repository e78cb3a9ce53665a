"""Annulling turns, and unlocking sheets."""

from datetime import datetime

from django.utils.translation import gettext as _

from campaign.turns.referee_events.base import Names, RefereeAct
from rules.kernel.languages import all_of
from rules.kernel.seats import SeatId


class TurnAnnulled(RefereeAct, frozen=True, kw_only=True, tag="service.turn_annulled"):
    """The game's events after `back_to` no longer count. `opening` is the one that it makes, whose event is next."""

    turn: int
    reached: int  # the turn that the campaign was at
    back_to: int  # a sequence
    commitment: str = ""  # to a new dice secret, if the last had been revealed

    def announcement(self, names: Names) -> str:
        turns = {"turn": self.turn, "last": self.reached - 1}
        if self.turn == self.reached - 1:
            annulled = _("The referee has annulled turn %(turn)s.") % turns
        else:
            annulled = _("The referee has annulled turns %(turn)s to %(last)s.") % turns
        what_next = _(
            "Turn %(turn)s will be played again with the orders already given, which are locked. "
            "The reports and overrides that came after it no longer count: a correction will follow."
        )
        news = f"{annulled} {what_next % turns}"
        if not self.commitment:
            return news
        dice = _("The campaign goes on with a new dice secret, since the last was revealed. Keep its fingerprint:")
        return f"{news}\n{dice}\n{self.commitment}"


class SheetsUnlocked(RefereeAct, frozen=True, kw_only=True, tag="service.sheets_unlocked"):
    seats: tuple[SeatId, ...]
    still_locked: tuple[SeatId, ...]
    deadline: datetime

    def announcement(self, names: Names) -> str:
        return _("The referee lets %(seats)s change their orders for the annulled turn, until %(when)s.") % {
            "seats": all_of(names.seats[seat] for seat in self.seats),
            "when": names.when(self.deadline),
        }


class TurnRerun(RefereeAct, frozen=True, kw_only=True, tag="service.turn_rerun"):
    def in_words(self, names: Names) -> str:
        return _("Played the annulled turn again.")
