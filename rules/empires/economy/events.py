"""Recruiting, building, supply and deployment."""

from typing import Literal

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.events.base import ForceFact
from rules.empires.lands import Settlement
from rules.empires.pieces import Realm, Unit
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


def roster_of(realm: Realm, unit: str) -> dict[str, Unit]:
    """The units of the force that has this one, or else the reserve."""
    force = realm.force_with(unit)
    return force.units if force else realm.recruits


class UnitsReserved(Event, frozen=True, kw_only=True, tag="empires.units_reserved"):
    realm: SeatId
    units: tuple[Unit, ...]
    cause: Literal["recruited", "returned", "booty", "transfer"]

    def apply(self, state: State) -> None:
        realm = state.realms[self.realm]
        if self.cause == "booty":
            realm.booty = []
        elif self.cause == "returned":
            realm.absent = {}
        for unit in self.units:
            roster_of(realm, unit.id).pop(unit.id, None)
            realm.recruits[unit.id] = unit
            realm.note_id(unit.id)


class LevyMustered(Event, frozen=True, kw_only=True, tag="empires.levy_mustered"):
    """All of a winter's new units, to be told at once."""

    units: tuple[Unit, ...]


class UnitsPosted(ForceFact, frozen=True, kw_only=True, tag="empires.units_posted"):
    """From the reserve, or split off another unit."""

    units: tuple[Unit, ...]
    cause: Literal["order", "default", "split"]

    def apply(self, state: State) -> None:
        realm = state.realms[self.realm]
        for unit in self.units:
            realm.recruits.pop(unit.id, None)
            self.subject(state).units[unit.id] = unit
            realm.note_id(unit.id)


class UnitResized(Event, frozen=True, kw_only=True, tag="empires.unit_resized"):
    """In a force or in the reserve. It ends with its last model."""

    realm: SeatId
    unit: str
    models: int
    points: int
    cause: Literal["recruited", "item", "transfer", "disbanded"]

    def apply(self, state: State) -> None:
        roster = roster_of(state.realms[self.realm], self.unit)
        unit = roster[self.unit]
        items = unit.items + (self.points if self.cause == "item" else 0)
        roster[unit.id] = replace(unit, models=unit.models + self.models, points=unit.points + self.points, items=items)
        if not roster[unit.id].models:
            del roster[unit.id]


class HiredLeft(Event, frozen=True, kw_only=True, tag="empires.hired_left"):
    realm: SeatId
    units: tuple[Unit, ...]

    def apply(self, state: State) -> None:
        for unit in self.units:
            del roster_of(state.realms[self.realm], unit.id)[unit.id]


class LevelsGained(Event, frozen=True, kw_only=True, tag="empires.levels_gained"):
    realm: SeatId
    characters: tuple[Unit, ...]  # as they now are

    def apply(self, state: State) -> None:
        realm = state.realms[self.realm]
        realm.promotions = []
        for character in self.characters:
            roster_of(realm, character.id)[character.id] = character


class HeroCreditClosed(Event, frozen=True, kw_only=True, tag="empires.hero_credit_closed"):
    realm: SeatId
    unspent: int

    def apply(self, state: State) -> None:
        state.realms[self.realm].hero_points = 0


class ReserveProvisioned(Event, frozen=True, kw_only=True, tag="empires.reserve_provisioned"):
    realm: SeatId
    change: int
    cause: Literal["bought", "unbidden", "transfer", "dealt", "spoilt"]

    def apply(self, state: State) -> None:
        state.realms[self.realm].provisions += self.change


class StockShared(Event, frozen=True, kw_only=True, tag="empires.stock_shared"):
    """Told to the stock's owner."""

    hex: Hex
    ally: SeatId
    count: int

    def apply(self, state: State) -> None:
        state.lands[self.hex].stock -= self.count


class ForceStationed(ForceFact, frozen=True, kw_only=True, tag="empires.force_stationed"):
    """A new force is behind the same walls, or on the same ships, as the one that it came from."""

    inside: bool
    aboard: str
    embarked_on: int | None

    def apply(self, state: State) -> None:
        force = self.subject(state)
        force.inside, force.aboard, force.embarked_on = self.inside, self.aboard, self.embarked_on


class SettlementBuilt(Event, frozen=True, kw_only=True, tag="empires.settlement_built"):
    hex: Hex
    settlement: Settlement

    def apply(self, state: State) -> None:
        land = state.lands[self.hex]
        # A new port has no ships waiting for its first conqueror.
        land.settlement, land.ships_rolled = self.settlement, True


class RecoveryRolled(Event, frozen=True, kw_only=True, tag="empires.recovery_rolled"):
    """Told to the realms that border the ruins."""

    hex: Hex
    roll: int
    recovered: bool
    heir: str = ""  # a realm, INDEPENDENT or nobody

    def apply(self, state: State) -> None:
        state.lands[self.hex].razed = not self.recovered
