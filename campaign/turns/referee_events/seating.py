"""Seats and referees that change hands."""

from typing import Literal
from uuid import UUID

from django.utils.translation import gettext as _

from campaign.turns.referee_events.base import Names, RefereeAct
from rules.kernel.languages import all_of
from rules.kernel.seats import SeatId


class SeatHandedOver(RefereeAct, frozen=True, kw_only=True, tag="service.seat_handed_over"):
    """A sheet that does not stand is emptied by a SheetSubmitted of its own."""

    seat: SeatId
    former: UUID | None
    holder: UUID | None  # none for a bot or a caretaker
    has_caretaker: bool = False
    keeps_sheet: bool
    # Each of these three lets someone see more than before, so all are told.
    from_referee: bool = False
    to_referee: bool = False
    also_holds: tuple[SeatId, ...] = ()
    pauses: bool = False  # no person is left, so the campaign is paused

    def announcement(self, names: Names) -> str:
        if self.to_referee:
            news = _("A referee now plays %(seat)s, and so knows its secrets.")
        elif self.holder:
            news = _("%(seat)s has a new player.")
        elif self.has_caretaker:
            news = _("A caretaker now minds %(seat)s. It defends, and starts nothing.")
        else:
            news = _("A bot now plays %(seat)s.")
        sentences = [news % {"seat": names.seats[self.seat]}, _also_plays(self.also_holds, names)]
        if self.from_referee:
            sentences.append(_("Its former player is a referee, and may now see more of the game."))
        if self.pauses:
            sentences.append(_("No player is left, so the campaign is paused."))
        return " ".join(filter(None, sentences))

    def in_words(self, names: Names) -> str:
        sheet = _("Any orders on its sheet stand.") if self.keeps_sheet else _("Its sheet starts empty.")
        return f"{self.announcement(names)} {sheet}"


class SeatPromised(RefereeAct, frozen=True, kw_only=True, tag="service.seat_promised"):
    """It is added as soon as a turn opens at which the rules allow it."""

    name: str
    holder: UUID | None
    site: str = ""  # empty for the one that the rules then propose

    def in_words(self, names: Names) -> str:
        return _("%(name)s is to join the campaign.") % {"name": self.name}


class PromiseWithdrawn(RefereeAct, frozen=True, kw_only=True, tag="service.promise_withdrawn"):
    name: str
    holder: UUID | None

    def in_words(self, names: Names) -> str:
        return _("%(name)s will not join the campaign after all.") % {"name": self.name}


class SeatAdded(RefereeAct, frozen=True, kw_only=True, tag="service.seat_added"):
    """It comes as `opening` closes, after the game's events for it. The seat plays from the next opening."""

    seat: SeatId
    name: str
    holder: UUID | None
    to_referee: bool = False
    also_holds: tuple[SeatId, ...] = ()

    def announcement(self, names: Names) -> str:
        if self.to_referee:
            news = _("%(name)s joins the campaign, played by a referee.")
        else:
            news = _("%(name)s joins the campaign.") if self.holder else _("%(name)s joins the campaign, as a bot.")
        return " ".join([news % {"name": self.name}, _also_plays(self.also_holds, names)]).strip()


class OfferMade(RefereeAct, frozen=True, kw_only=True, tag="service.offer_made"):
    role: Literal["seat", "new seat", "referee"]
    name: str = ""  # the seat's

    def in_words(self, names: Names) -> str:
        if self.role == "referee":
            return _("Someone was invited to referee.")
        return _("Someone was invited to play %(name)s.") % {"name": self.name}


class OfferWithdrawn(RefereeAct, frozen=True, kw_only=True, tag="service.offer_withdrawn"):
    role: Literal["seat", "new seat", "referee"]
    name: str = ""

    def in_words(self, names: Names) -> str:
        if self.role == "referee":
            return _("An invitation to referee was withdrawn.")
        return _("An invitation to play %(name)s was withdrawn.") % {"name": self.name}


class RefereeJoined(RefereeAct, frozen=True, kw_only=True, tag="service.referee_joined"):
    person: UUID
    holds: tuple[SeatId, ...] = ()

    def announcement(self, names: Names) -> str:
        news = _("The campaign has one more referee.")
        return f"{news} {_also_plays(self.holds, names)}".strip()


class RefereeLeft(RefereeAct, frozen=True, kw_only=True, tag="service.referee_left"):
    person: UUID
    holds: tuple[SeatId, ...] = ()

    def announcement(self, names: Names) -> str:
        news = _("A referee has stepped down.") if self.person == self.author else _("A referee has been removed.")
        return f"{news} {_also_plays(self.holds, names)}".strip()


class ChiefNamed(RefereeAct, frozen=True, kw_only=True, tag="service.chief_named"):
    """The former chief stays a referee."""

    person: UUID
    holds: tuple[SeatId, ...] = ()

    def announcement(self, names: Names) -> str:
        news = _("Another of the referees is now their chief.")
        return f"{news} {_also_plays(self.holds, names)}".strip()


def _also_plays(seats: tuple[SeatId, ...], names: Names) -> str:
    played = all_of([names.seats[seat] for seat in seats])
    return _("The same person plays %(seats)s.") % {"seats": played} if seats else ""
