"""The facts of early winter."""

import msgspec

from rules.boards.hexes import Hex
from rules.empires.events.base import ForceFact
from rules.empires.lands import INDEPENDENT, REQUISITION, Settlement
from rules.empires.state import State
from rules.empires.winter.state import Unpaid, Windfall, Winter
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


class Due(msgspec.Struct, frozen=True, omit_defaults=True):
    hex: Hex
    settlement: Settlement
    unpaid: Unpaid | None = None

    @property
    def crowns(self) -> int:
        return 0 if self.unpaid else REQUISITION[self.settlement]


class Account(msgspec.Struct, frozen=True, kw_only=True):
    dues: tuple[Due, ...]
    ships: int
    windfalls: dict[Windfall, int]

    @property
    def total(self) -> int:
        return max(0, sum(due.crowns for due in self.dues) + self.ships + sum(self.windfalls.values()))


class RevenueAltered(Event, frozen=True, kw_only=True, tag="empires.revenue_altered"):
    realm: SeatId
    change: int
    cause: Windfall

    def apply(self, state: State) -> None:
        windfalls = state.winter.windfalls.setdefault(self.realm, {})
        windfalls[self.cause] = windfalls.get(self.cause, 0) + self.change


class HexStricken(Event, frozen=True, kw_only=True, tag="empires.hex_stricken"):
    """It pays nothing this winter."""

    hex: Hex
    cause: Unpaid

    def apply(self, state: State) -> None:
        state.winter.stricken[self.hex] = self.cause


class RevenueReckoned(Event, frozen=True, kw_only=True, tag="empires.revenue_reckoned"):
    """The crowns themselves are a fact of their own."""

    realm: SeatId
    account: Account


class BooksClosed(Event, frozen=True, kw_only=True, tag="empires.books_closed"):
    def apply(self, state: State) -> None:
        state.winter = Winter()


class FortuneTold(Event, frozen=True, kw_only=True, tag="empires.fortune_told"):
    """A realm's winter event. What it costs or brings is a fact of its own."""

    realm: SeatId
    what: str  # a row of the table, "put down" for a rebellion that failed, or "nothing"
    hexes: tuple[Hex, ...] = ()
    count: int = 0
    force: str = ""


class HarvestStored(Event, frozen=True, kw_only=True, tag="empires.harvest_stored"):
    realm: SeatId
    provisions: int

    def apply(self, state: State) -> None:
        state.realms[self.realm].provisions += self.provisions


class TraitorReceived(Event, frozen=True, kw_only=True, tag="empires.traitor_received"):
    betrayed: SeatId
    hex: Hex  # of the force whose roster he brought, if any


class FleetLaidUp(Event, frozen=True, kw_only=True, tag="empires.fleet_laid_up"):
    fleet: str
    hex: Hex
    is_lost: bool = False  # for want of a port


class RetreatBegun(ForceFact, frozen=True, kw_only=True, tag="empires.retreat_begun"):
    """The way to its quarters has dangers."""

    hostile: tuple[Hex, ...]
    difficult: tuple[Hex, ...]


class RetreatRolled(ForceFact, frozen=True, kw_only=True, tag="empires.retreat_rolled"):
    """Shows the dice of a retreat."""


class SiegeWintered(Event, frozen=True, kw_only=True, tag="empires.siege_wintered"):
    """Told to the besieger: the cost of its camp, and whether it could pay."""

    hex: Hex
    cost: int
    paid: bool


class SiegeEndured(Event, frozen=True, kw_only=True, tag="empires.siege_endured"):
    hex: Hex
    besieger: SeatId


class CapitalMoved(Event, frozen=True, kw_only=True, tag="empires.capital_moved"):
    realm: SeatId
    hex: Hex
    name: str


class RealmFell(Event, frozen=True, kw_only=True, tag="empires.realm_fell"):
    realm: SeatId
    is_dissolved: bool = False  # by the referee

    def apply(self, state: State) -> None:
        state.banners[self.realm].is_out = True
        for land in (state.lands[hex] for hex in state.holdings()[self.realm]):
            land.owner = INDEPENDENT if self.is_dissolved else ""
            land.settlement = "city" if land.settlement == "capital" else land.settlement
