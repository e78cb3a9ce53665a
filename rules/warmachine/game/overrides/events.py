"""What the referee changed. Each holds the thing as it was too, so that it can be put in words."""

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.warmachine.game.country import Edge
from rules.warmachine.game.state import Army, ArmyId, State, Town
from rules.warmachine.game.tables import Terrain


class Decree(Event, frozen=True, kw_only=True):
    pass


class ArmyDecreed(Decree, frozen=True, kw_only=True, tag="warmachine.army_decreed"):
    """With no `before` it was raised, and with no `after` disbanded."""

    seat: SeatId
    army: ArmyId
    before: Army | None = None
    after: Army | None = None

    def apply(self, state: State) -> None:
        side = state.sides[self.seat]
        side.armies.pop(self.army, None)
        side.routed.pop(self.army, None)
        side.raised += self.before is None
        if self.after:
            side.enlist(self.after)


class TownDecreed(Decree, frozen=True, kw_only=True, tag="warmachine.town_decreed"):
    """All that is public of a town. With no `before` it was founded."""

    before: Town | None = None
    after: Town

    def apply(self, state: State) -> None:
        was = state.towns.get(self.after.hex, self.after)
        state.towns[self.after.hex] = replace(self.after, stores=was.stores, siege=was.siege)


class StoresDecreed(Decree, frozen=True, kw_only=True, tag="warmachine.stores_decreed"):
    hex: Hex
    stores: int

    def apply(self, state: State) -> None:
        state.amend_town(self.hex, stores=self.stores)


class SiegeDecreed(Decree, frozen=True, kw_only=True, tag="warmachine.siege_decreed"):
    hex: Hex
    weeks: int

    def apply(self, state: State) -> None:
        state.amend_town(self.hex, siege=self.weeks)


class TerrainDecreed(Decree, frozen=True, kw_only=True, tag="warmachine.terrain_decreed"):
    hex: Hex
    terrain: Terrain

    def apply(self, state: State) -> None:
        state.country = replace(state.country, terrain=state.country.terrain | {self.hex: self.terrain})


class BridgeDecreed(Decree, frozen=True, kw_only=True, tag="warmachine.bridge_decreed"):
    banks: Edge
    stands: bool

    def apply(self, state: State) -> None:
        others = [banks for banks in state.country.bridges if banks != self.banks]
        state.country = replace(state.country, bridges=tuple(sorted(others + [self.banks] * self.stands)))


class SightChanged(Decree, frozen=True, kw_only=True, tag="warmachine.sight_changed"):
    """The enemies that its audience can see are no longer the same."""


DECREES = (ArmyDecreed, TownDecreed, StoresDecreed, SiegeDecreed, TerrainDecreed, BridgeDecreed, SightChanged)
