"""A realm that joins in mid-campaign."""

from rules.boards.hexes import Hex
from rules.empires.diplomacy.state import Bond
from rules.empires.events.calendar import CapitalChosen, RealmFounded
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


class SiteCleared(Event, frozen=True, kw_only=True, tag="empires.site_cleared"):
    """Independents give way to the newcomer, and ruins are settled afresh."""

    hexes: tuple[Hex, ...]

    def apply(self, state: State) -> None:
        for land in (state.lands[hex] for hex in self.hexes):
            if land.razed:
                land.settlement = None
            land.owner, land.razed, land.stock, land.garrison, land.ally = "", False, 0, None, ""


class RealmArrived(Event, frozen=True, kw_only=True, tag="empires.realm_arrived"):
    realm: SeatId
    seat: str
    is_bot: bool = False
    hex: Hex
    truce: int  # in deadlines

    def apply(self, state: State) -> None:
        RealmFounded(realm=self.realm, seat=self.seat, is_bot=self.is_bot).apply(state)
        CapitalChosen(realm=self.realm, hex=self.hex).apply(state)
        if state.initiative:
            state.initiative = (*state.initiative, self.realm)


class TruceImposed(Event, frozen=True, kw_only=True, tag="empires.truce_imposed"):
    """One party's copy of a pact that nobody signed."""

    realm: SeatId
    id: str
    bond: Bond

    def apply(self, state: State) -> None:
        state.treaties.bonds.setdefault(self.realm, {})[self.id] = self.bond
        state.realms[self.realm].note_id(self.id)


class RealmReseated(Event, frozen=True, kw_only=True, tag="empires.realm_reseated"):
    realm: SeatId
    is_bot: bool

    def apply(self, state: State) -> None:
        state.banners[self.realm].is_bot = self.is_bot
