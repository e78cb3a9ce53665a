"""Agents, spies, assassins and saboteurs."""

from rules.boards.hexes import Hex
from rules.empires.espionage.state import Watch
from rules.empires.events.base import ForceFact
from rules.empires.lands import Intel
from rules.empires.pieces import Unit
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


class PlotFoiled(Event, frozen=True, kw_only=True, tag="empires.plot_foiled"):
    hex: Hex
    kind: str
    sender: SeatId = ""  # only an agent finds out


class PlotSuffered(Event, frozen=True, kw_only=True, tag="empires.plot_suffered"):
    """What the victim is told. Any cost is a fact of its own."""

    hex: Hex
    what: str
    hexes: tuple[Hex, ...] = ()  # the fortresses that broke away


class BlowStruck(Event, frozen=True, kw_only=True, tag="empires.blow_struck"):
    """What the sender of an assassin or saboteur is told."""

    hex: Hex
    reason: str


class SpySent(Event, frozen=True, kw_only=True, tag="empires.spy_sent"):
    """By an agent, to the capital of a sender that he caught."""

    hex: Hex


class SpyReported(Event, frozen=True, kw_only=True, tag="empires.spy_reported"):
    hex: Hex
    intel: tuple[Intel, ...] = ()


class WatchSet(Event, frozen=True, kw_only=True, tag="empires.watch_set"):
    watch: Watch

    def apply(self, state: State) -> None:
        state.intrigue.watches.append(self.watch)


class WatchesEnded(Event, frozen=True, kw_only=True, tag="empires.watches_ended"):
    def apply(self, state: State) -> None:
        state.intrigue.watches = []


class FirstMoveLearnt(Event, frozen=True, kw_only=True, tag="empires.first_move_learnt"):
    owner: SeatId
    hex: Hex
    to: Hex = ""  # empty if it has no orders to march


class CharacterMurdered(ForceFact, frozen=True, kw_only=True, tag="empires.character_murdered"):
    unit: Unit

    def apply(self, state: State) -> None:
        del self.subject(state).units[self.unit.id]
        realm = state.realms[self.realm]
        realm.promotions = [id for id in realm.promotions if id != self.unit.id]


class FleetSabotaged(Event, frozen=True, kw_only=True, tag="empires.fleet_sabotaged"):
    fleet: str
    sunk: int = 0
    fled_to: Hex = ""
