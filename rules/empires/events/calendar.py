"""The opening, the passing of time, and the end."""

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.lands import Knowledge, Land
from rules.empires.pieces import Realm
from rules.empires.scenario import Scenario
from rules.empires.state import Banner, Calendar, Score, State
from rules.empires.world import World
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


class WorldMade(Event, frozen=True, kw_only=True, tag="empires.world_made"):
    scenario: Scenario
    world: World
    names: dict[Hex, str]

    def apply(self, state: State) -> None:
        state.scenario = self.scenario
        state.world = World(self.world.columns, self.world.rows, dict(self.world.tiles))
        state.lands = {hex: Land(name=name) for hex, name in self.names.items()}


class RealmFounded(Event, frozen=True, kw_only=True, tag="empires.realm_founded"):
    realm: SeatId
    seat: str
    is_bot: bool = False

    def apply(self, state: State) -> None:
        state.banners[self.realm] = Banner(seat=self.seat, is_bot=self.is_bot)
        state.realms[self.realm] = Realm(id=self.realm)
        state.knowledge[self.realm] = Knowledge()


class CapitalChosen(Event, frozen=True, kw_only=True, tag="empires.capital_chosen"):
    """At the start, or in place of one that was lost."""

    realm: SeatId
    hex: Hex

    def apply(self, state: State) -> None:
        land, banner = state.lands[self.hex], state.banners[self.realm]
        land.owner, land.settlement = self.realm, "capital"
        banner.capital, banner.capital_name = self.hex, land.name
        banner.first_capital = banner.first_capital or self.hex


class CrownsChanged(Event, frozen=True, kw_only=True, tag="empires.crowns_changed"):
    realm: SeatId
    change: int
    cause: str

    def apply(self, state: State) -> None:
        state.realms[self.realm].crowns += self.change


class RealmNamed(Event, frozen=True, kw_only=True, tag="empires.realm_named"):
    realm: SeatId
    title: str
    faction: str

    def apply(self, state: State) -> None:
        banner = state.banners[self.realm]
        banner.title, banner.faction = self.title, self.faction


class InitiativeRolled(Event, frozen=True, kw_only=True, tag="empires.initiative_rolled"):
    order: tuple[SeatId, ...]

    def apply(self, state: State) -> None:
        state.initiative = self.order


class TimePassed(Event, frozen=True, kw_only=True, tag="empires.time_passed"):
    now: Calendar

    def apply(self, state: State) -> None:
        state.now = self.now
        state.war.fought, state.war.fighting = state.war.fighting, []


class YearEnded(Event, frozen=True, kw_only=True, tag="empires.year_ended"):
    year: int
    scores: tuple[Score, ...]

    def apply(self, state: State) -> None:
        state.scores = self.scores
        for land in state.lands.values():
            land.ally, land.mired = "", False
        for realm in state.realms.values():
            realm.fair_skies = False
            sightings = state.knowledge[realm.id].sightings
            sightings.update({hex: replace(seen, is_allied=False) for hex, seen in sightings.items() if seen.is_allied})
            for force in realm.forces.values():
                force.holds, force.valiant = {}, False


class GarrisonsStoodDown(Event, frozen=True, kw_only=True, tag="empires.garrisons_stood_down"):
    """Independents muster afresh each year, unless they are under siege."""

    def apply(self, state: State) -> None:
        for hex, land in state.lands.items():
            if hex not in state.sieges:
                land.garrison = None


class CampaignCutShort(Event, frozen=True, kw_only=True, tag="empires.campaign_cut_short"):
    """By the referee. Battles that were still to be played never are."""

    scores: tuple[Score, ...]

    def apply(self, state: State) -> None:
        state.scores, state.next_scenario = self.scores, None
        state.war.battles, state.war.held_orders, state.war.aims = [], {}, {}


class GameEnded(Event, frozen=True, kw_only=True, tag="empires.game_ended"):
    winners: tuple[SeatId, ...]

    def apply(self, state: State) -> None:
        state.winners = self.winners
