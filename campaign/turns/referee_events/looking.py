"""Who sees what: blind mode, and spectators."""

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


class ArchiveTaken(RefereeAct, frozen=True, kw_only=True, tag="service.archive_taken"):
    def announcement(self, names: Names) -> str:
        return _(
            "The referee has downloaded an archive of the campaign. In it, the referee can read your game mail and "
            "the private messages between players. It also holds every seat's secrets, and the dice secret, from "
            "which any roll still to come can be worked out."
        )


class BlindSet(RefereeAct, frozen=True, kw_only=True, tag="service.blind_set"):
    blind: str  # a value of Campaign.Blind
    is_look: bool  # a referee who was blind no longer is

    def announcement(self, names: Names) -> str:
        rule = {
            "playing": _("A referee who holds a seat now sees the players' secrets only after telling you."),
            "all": _("Every referee now sees the players' secrets only after telling you."),
            "none": _("Every referee now sees the players' secrets, and you will not be told each time."),
        }[self.blind]
        look = _("This counts as a look: a referee who was blind can now see everything.")
        return f"{rule} {look}" if self.is_look else rule


class SpectatorsSet(RefereeAct, frozen=True, kw_only=True, tag="service.spectators_set"):
    is_open: bool

    def in_words(self, names: Names) -> str:
        return _("Opened the spectators' page.") if self.is_open else _("Closed the spectators' page.")
