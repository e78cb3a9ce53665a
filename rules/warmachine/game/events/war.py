"""The war, from its declaration to its end."""

from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.warmachine.game.country import Country
from rules.warmachine.game.scenario import Terms
from rules.warmachine.game.state import Ending, Side, State, Town


class WarDeclared(Event, frozen=True, kw_only=True, tag="warmachine.war_declared"):
    """Told to nobody: it holds every town's stores."""

    terms: Terms
    country: Country
    towns: tuple[Town, ...]
    names: dict[SeatId, str]

    def apply(self, state: State) -> None:
        state.terms, state.country = self.terms, self.country
        state.towns = {town.hex: town for town in self.towns}
        state.sides = {seat: Side(name=name) for seat, name in self.names.items()}


class WeekBegan(Event, frozen=True, kw_only=True, tag="warmachine.week_began"):
    turn: int

    def apply(self, state: State) -> None:
        state.battles = ()
        for army in state.armies():
            state.amend(army.seat, army.id, track=())


class WeekEnded(Event, frozen=True, kw_only=True, tag="warmachine.week_ended"):
    """Unless the war did."""

    turn: int

    def apply(self, state: State) -> None:
        state.turn = self.turn + 1


class TermsAmended(Event, frozen=True, kw_only=True, tag="warmachine.terms_amended"):
    terms: Terms

    def apply(self, state: State) -> None:
        state.terms = self.terms


class WarEnded(Event, frozen=True, kw_only=True, tag="warmachine.war_ended"):
    ending: Ending

    def apply(self, state: State) -> None:
        state.ending = self.ending
