"""Overrides, stories, and orders entered for a player."""

from django.utils.translation import gettext as _

from campaign.turns.referee_events.base import Names, RefereeAct
from rules.kernel.languages import all_of
from rules.kernel.seats import SeatId


class OverrideMade(RefereeAct, frozen=True, kw_only=True, tag="service.override_made"):
    """An order of the referee's. The game's events for it follow."""

    line: str
    is_announced: bool = False  # of lines given together, only the first is
    fought: tuple[SeatId, ...] = ()  # the author's own seats, if those lines settle a battle of theirs

    def in_words(self, names: Names) -> str:
        return self.line

    def announcement(self, names: Names) -> str:
        if not self.is_announced:
            return ""
        if self.fought:
            news = _("The referee who plays %(seats)s has ruled on their own battle, as no other referee could.")
            return news % {"seats": all_of(names.seats[seat] for seat in self.fought)}
        return _("The referee has made an override. Those whose knowledge it changes are told how, and why.")

    def public_reason(self) -> str:
        return ""  # a reason usually says what was changed, and for whom


class OrdersEntered(RefereeAct, frozen=True, kw_only=True, tag="service.orders_entered"):
    """The SheetSubmitted before it holds the same `lines`. The seat is owed a receipt."""

    seat: SeatId
    before: tuple[str, ...]
    lines: tuple[str, ...]
    is_ready: bool = False
    is_announced: bool = False

    def in_words(self, names: Names) -> str:
        return _("The referee entered the orders of %(seat)s.") % {"seat": names.seats[self.seat]}

    def announcement(self, names: Names) -> str:
        """It names no seat, since who has ordered is a secret."""
        return _("The referee has entered the orders of a player, who is told which.") if self.is_announced else ""

    def public_reason(self) -> str:
        return ""  # a reason usually says for whom, and what


class StoryTold(RefereeAct, frozen=True, kw_only=True, tag="service.story_told"):
    to: tuple[SeatId, ...]  # for a story to all, every seat
    to_all: bool = False
    title: str = ""
    text: str

    @property
    def whole(self) -> str:
        return f"{self.title}\n\n{self.text}" if self.title else self.text

    def in_words(self, names: Names) -> str:
        to = _("everyone") if self.to_all else all_of(names.seats[seat] for seat in self.to)
        return _("The referee wrote to %(names)s: %(text)s") % {"names": to, "text": self.whole}
