"""What only the referee brings about. Where a common event says the right thing, it is used, with CAUSE."""

from typing import Literal

from rules.boards.hexes import Hex
from rules.empires.diplomacy.copies import PactFact
from rules.empires.events.base import ForceFact
from rules.empires.lands import Land, Settlement, Sighting
from rules.empires.pieces import Realm, Unit
from rules.empires.state import State
from rules.empires.world import Tile
from rules.kernel.events import Event
from rules.kernel.seats import SeatId

CAUSE = "referee"


def roster_with(realm: Realm, unit: str) -> dict[str, Unit]:
    """A force's units, the reserve or the absent."""
    force = realm.force_with(unit)
    return force.units if force else realm.recruits if unit in realm.recruits else realm.absent


class PieceRenamed(Event, frozen=True, kw_only=True, tag="empires.piece_renamed"):
    realm: SeatId
    piece: str  # a force or a fleet
    name: str

    def apply(self, state: State) -> None:
        realm = state.realms[self.realm]
        (realm.forces.get(self.piece) or realm.fleets[self.piece]).name = self.name


class UnitAmended(Event, frozen=True, kw_only=True, tag="empires.unit_amended"):
    realm: SeatId
    before: Unit
    unit: Unit

    def apply(self, state: State) -> None:
        roster_with(state.realms[self.realm], self.unit.id)[self.unit.id] = self.unit


class UnitAssigned(ForceFact, frozen=True, kw_only=True, tag="empires.unit_assigned"):
    """From another force, from the reserve, or back from an absence."""

    unit: Unit
    leads: bool = False

    def apply(self, state: State) -> None:
        del roster_with(state.realms[self.realm], self.unit.id)[self.unit.id]
        force, own = self.subject(state), {self.unit.id: self.unit}
        # Of characters of one level, the first listed is the general.
        force.units = own | force.units if self.leads else force.units | own


class UnitWithdrawn(Event, frozen=True, kw_only=True, tag="empires.unit_withdrawn"):
    realm: SeatId
    unit: Unit
    fate: Literal["removed", "wounded", "captured"]
    captor: SeatId = ""

    def apply(self, state: State) -> None:
        realm = state.realms[self.realm]
        del roster_with(realm, self.unit.id)[self.unit.id]
        if self.fate == "wounded":
            realm.absent[self.unit.id] = self.unit
        else:
            realm.promotions = [id for id in realm.promotions if id != self.unit.id]


class ReserveAmended(Event, frozen=True, kw_only=True, tag="empires.reserve_amended"):
    realm: SeatId
    change: int

    def apply(self, state: State) -> None:
        state.realms[self.realm].provisions += self.change


class SettlementSet(Event, frozen=True, kw_only=True, tag="empires.settlement_set"):
    hex: Hex
    settlement: Settlement | None
    name: str

    def apply(self, state: State) -> None:
        land = state.lands[self.hex]
        if land.settlement != self.settlement:
            land.garrison = land.garrison if self.hex in state.sieges else None
        land.settlement, land.name, land.razed = self.settlement, self.name, False


class TerrainChanged(Event, frozen=True, kw_only=True, tag="empires.terrain_changed"):
    hex: Hex
    tile: Tile

    def apply(self, state: State) -> None:
        state.world.tiles[self.hex] = self.tile
        if self.tile.is_land:
            state.lands.setdefault(self.hex, Land(name=""))
        elif state.lands.pop(self.hex, None):
            for knowledge in state.knowledge.values():
                knowledge.intel.pop(self.hex, None)
                if self.hex in knowledge.sightings:
                    knowledge.sightings[self.hex] = Sighting()
        for force in state.forces_in_order():
            if force.came_from == self.hex and not self.tile.is_land:
                force.came_from = None


class PactVoided(PactFact, frozen=True, kw_only=True, tag="empires.pact_voided"):
    def apply(self, state: State) -> None:
        state.treaties.bonds.get(self.realm, {}).pop(self.id, None)
        state.treaties.offers.get(self.realm, {}).pop(self.id, None)


class ChangeSeen(Event, frozen=True, kw_only=True, tag="empires.change_seen"):
    """All that a realm is told of an override beside it. Its map changes by a fact of its own."""

    hex: Hex
    before: Sighting
    after: Sighting


class HexShown(Event, frozen=True, kw_only=True, tag="empires.hex_shown"):
    realm: SeatId
    hex: Hex
    seen: Sighting
