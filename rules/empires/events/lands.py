"""What happens to hexes."""

import msgspec

from rules.boards.hexes import Hex
from rules.empires.events.base import ForceFact
from rules.empires.lands import Settlement
from rules.empires.state import State
from rules.kernel.events import Event


class HexSettled(Event, frozen=True, kw_only=True, tag="empires.hex_settled"):
    """A hex of a starting realm."""

    hex: Hex
    owner: str
    settlement: Settlement

    def apply(self, state: State) -> None:
        land = state.lands[self.hex]
        land.owner, land.settlement = self.owner, self.settlement


class HexExplored(ForceFact, frozen=True, kw_only=True, tag="empires.hex_explored"):
    hex: Hex
    settlement: Settlement
    owner: str  # the scouts' realm, or INDEPENDENT if it resists

    def apply(self, state: State) -> None:
        land = state.lands[self.hex]
        land.owner, land.settlement = self.owner, self.settlement


class HexTaken(Event, frozen=True, kw_only=True, tag="empires.hex_taken"):
    hex: Hex
    owner: str  # a realm, or INDEPENDENT
    former: str
    settlement: Settlement  # as it is from now on: a captured capital is a city
    cause: str = "conquest"

    def apply(self, state: State) -> None:
        land = state.lands[self.hex]
        land.owner, land.settlement, land.garrison, land.ally = self.owner, self.settlement, None, ""


class HexRazed(Event, frozen=True, kw_only=True, tag="empires.hex_razed"):
    hex: Hex
    cause: str

    def apply(self, state: State) -> None:
        land = state.lands[self.hex]
        land.owner, land.razed, land.garrison, land.ally = "", True, None, ""
        if self.cause == "dragons":
            land.burnt_on = state.now.turn


class StockChanged(Event, frozen=True, kw_only=True, tag="empires.stock_changed"):
    hex: Hex
    change: int
    cause: str

    def apply(self, state: State) -> None:
        state.lands[self.hex].stock += self.change


class GarrisonMustered(Event, frozen=True, kw_only=True, tag="empires.garrison_mustered"):
    hex: Hex
    points: int

    def apply(self, state: State) -> None:
        state.lands[self.hex].garrison = self.points


class HarbourCounted(Event, frozen=True, kw_only=True, tag="empires.harbour_counted"):
    """A port gives its ships once, to its first owner."""

    hex: Hex

    def apply(self, state: State) -> None:
        state.lands[self.hex].ships_rolled = True


class DragonsWoke(Event, frozen=True, kw_only=True, tag="empires.dragons_woke"):
    lair: Hex
    landings: tuple[Hex, ...]  # one for each dragon


class ForestBurnt(Event, frozen=True, kw_only=True, tag="empires.forest_burnt"):
    hex: Hex

    def apply(self, state: State) -> None:
        state.world.tiles[self.hex] = msgspec.structs.replace(state.world.tiles[self.hex], forest=False)
