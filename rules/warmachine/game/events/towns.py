"""Towns and their sieges."""

from rules.boards.hexes import Hex
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.warmachine.game.events.armies import ArmyFact
from rules.warmachine.game.state import State
from rules.warmachine.game.tables import Fatigue


class TownTaken(Event, frozen=True, kw_only=True, tag="warmachine.town_taken"):
    """Within the week, only those who were there are told: its day would betray an army that is out of sight."""

    day: int  # 0 outside the week
    hex: Hex
    seat: SeatId
    loser: SeatId | None = None

    def apply(self, state: State) -> None:
        state.amend_town(self.hex, owner=self.seat)


class TownProclaimed(Event, frozen=True, kw_only=True, tag="warmachine.town_proclaimed"):
    """Told to all at the week's end, of a town whose owner is not the one that it began with."""

    hex: Hex
    seat: SeatId
    loser: SeatId | None = None


class SiegeLaid(Event, frozen=True, kw_only=True, tag="warmachine.siege_laid"):
    day: int  # 0 outside the week
    hex: Hex
    besieger: SeatId

    def apply(self, state: State) -> None:
        state.amend_town(self.hex, siege=0)


class SiegeWentOn(Event, frozen=True, kw_only=True, tag="warmachine.siege_went_on"):
    hex: Hex
    besieger: SeatId
    weeks: int

    def apply(self, state: State) -> None:
        state.amend_town(self.hex, siege=self.weeks)


class SiegeEnded(Event, frozen=True, kw_only=True, tag="warmachine.siege_ended"):
    """The besiegers have gone, or else the garrison has, and a TownTaken follows."""

    day: int  # 0 outside the week
    hex: Hex
    besieger: SeatId
    has_fallen: bool = False

    def apply(self, state: State) -> None:
        state.amend_town(self.hex, siege=None)
        for army in state.armies():
            if army.hex == self.hex:
                state.amend(army.seat, army.id, famine=0)


class StoresEaten(Event, frozen=True, kw_only=True, tag="warmachine.stores_eaten"):
    hex: Hex
    left: int

    def apply(self, state: State) -> None:
        state.amend_town(self.hex, stores=self.left)


class Starved(ArmyFact, frozen=True, kw_only=True, tag="warmachine.starved"):
    hex: Hex
    dead: int
    fatigue: Fatigue
    morale_lost: int  # this week

    def apply(self, state: State) -> None:
        army = self.subject(state)
        state.sides[self.seat].lost += self.dead
        famine = army.famine + self.morale_lost
        self.amend(state, heads=army.heads - self.dead, fatigue=self.fatigue, rest=0, famine=famine)
