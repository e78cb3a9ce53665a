"""Review, and fixed rolls."""

from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.turns.referee_events.base import Names, RefereeAct
from rules.kernel.events import Event


class ReviewSet(RefereeAct, frozen=True, kw_only=True, tag="service.review_set"):
    hours: int | None  # none for no review

    def announcement(self, names: Names) -> str:
        if self.hours is None:
            return _("Turns no longer wait for the referee's review: they resolve as soon as they close.")
        return ngettext(
            "A turn that has closed now waits up to %(hours)s hour for the referee, who can see how it will end. "
            "Deadlines do not change, but reports may come that much later.",
            "A turn that has closed now waits up to %(hours)s hours for the referee, who can see how it will end. "
            "Deadlines do not change, but reports may come that much later.",
            self.hours,
        ) % {"hours": self.hours}


class ReviewBegun(Event, frozen=True, kw_only=True, tag="service.review_begun"):
    """The turn takes no more orders. The referees are owed a notice."""

    opening: UUID
    turn: int
    ends_at: datetime


class TurnReleased(RefereeAct, frozen=True, kw_only=True, tag="service.turn_released"):
    def in_words(self, names: Names) -> str:
        return _("Released the turn from review.")


class RollFixed(RefereeAct, frozen=True, kw_only=True, tag="service.roll_fixed"):
    """It names the step and not the opening, so it stands if the turn is annulled. A roll's last one counts."""

    step: str
    rule: str
    subject: str
    nth: int
    faces: tuple[int, ...]  # empty if the roll is left to the dice again
    is_announced: bool = False

    def in_words(self, names: Names) -> str:
        roll = " · ".join(filter(None, [self.step, self.rule, self.subject, str(self.nth)]))
        if not self.faces:
            return _("Left a roll to the dice again: %(roll)s.") % {"roll": roll}
        return _("Fixed a roll at %(faces)s: %(roll)s.") % {"roll": roll, "faces": " + ".join(map(str, self.faces))}

    def announcement(self, names: Names) -> str:
        if not self.is_announced:
            return ""
        if not self.faces:
            return _("The referee has left to the dice again a roll that had been fixed.")
        return _("The referee has fixed a roll of this turn. The dice page will say which when the campaign ends.")

    def public_reason(self) -> str:
        """It would say what the roll concerns."""
        return ""
