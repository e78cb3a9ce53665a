"""All that is true of a game."""

from typing import Literal

import msgspec

from rules.kernel.seats import SeatId
from rules.operations.accounts import Action
from rules.operations.scenario import Effect, Incident
from rules.operations.tables import UnitType
from rules.operations.texts import Text
from rules.operations.world import Links, RegionId, World

NEUTRAL: SeatId = ""
EVERYWHERE = "ALL"  # in place of a region, in a policy
Ending = Literal["points", "sudden_death", "event", "resigned", "referee"]


class Unit(msgspec.Struct, kw_only=True, omit_defaults=True, gc=False):
    id: str  # each side has its own U1
    side: SeatId
    type: str
    hp: int
    nation: str = ""
    name: Text = ""
    region: RegionId = ""  # none while it has yet to arrive
    due: int = 0  # the turn from which it may
    entries: tuple[RegionId, ...] = ()
    unsupplied: int = 0  # supply checks failed in a row
    is_entrenched: bool = False
    is_inside: bool = False  # the region's fortress
    cover: RegionId = ""


class Fortress(msgspec.Struct, kw_only=True):
    holder: SeatId
    garrison: int  # hp
    rolls: int = 0  # for surrender, in this siege
    shortages: int = 0  # supply checks failed in this siege


class Seen(msgspec.Struct, frozen=True, array_like=True, order=True, gc=False):
    type: str
    hp: int


class Sighting(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The enemy in one region, apart from any inside its fortress."""

    turn: int
    land: int = 0
    air: int = 0
    sea: int = 0
    units: tuple[Seen, ...] = ()  # none if they could only be counted


class Lasting(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A `modify`, `first_fire` or `reveal` in force. The effect's side is a seat, and its region an id or none."""

    effect: Effect
    source: Literal["card", "event", "strike"]
    id: str = ""  # of the card or event
    until: int  # the `half` in which it no longer counts
    unit: str = ""  # the only one that it touches
    secret_of: SeatId = ""  # the only side that knows of it


class Clash(msgspec.Struct, frozen=True, array_like=True):
    """A fight, as the map marks it."""

    region: RegionId
    action: Action
    winner: SeatId  # none if nobody lost
    half: int


class Outcome(msgspec.Struct, frozen=True, kw_only=True):
    ending: Ending
    winners: tuple[SeatId, ...]
    scores: dict[SeatId, int]


class Side(msgspec.Struct, kw_only=True):
    id: SeatId
    name: str
    is_bot: bool = False
    units: dict[str, Unit] = {}  # on the map
    waiting: dict[str, Unit] = {}  # reinforcements
    replacements: dict[str, int] = {}  # points, by the nation that may spend them; "" for any
    kills: int = 0  # enemy combat units eliminated
    bonus: int = 0  # victory points from effects
    deck: list[str] = []  # in no order: each card is drawn by lot
    hand: dict[str, str] = {}  # C1: the card's id in the scenario; the oldest first
    discards: list[str] = []
    choices: dict[str, str] = {}  # E1: the event that awaits an answer
    issued: dict[str, int] = {}  # the last number given, by its letter: U, C, E
    retreats: dict[str, int] = {}  # by region, or EVERYWHERE
    fallbacks: dict[RegionId, RegionId] = {}
    stays_out: list[RegionId] = []  # fortresses where SHELTER is off
    reactions: dict[str, str] = {}  # C1: a region, or EVERYWHERE
    in_sight: tuple[RegionId, ...] = ()
    sightings: dict[RegionId, Sighting] = {}  # those of regions that are not in sight are memories
    clashes: list[Clash] = []  # of the last two half-turns

    def next_id(self, letter: str) -> str:
        return f"{letter}{self.issued.get(letter, 0) + 1}"

    def issue(self, id: str) -> None:
        self.issued[id[0]] = max(self.issued.get(id[0], 0), int(id[1:]))


class State(msgspec.Struct, kw_only=True):
    world: World = World()
    incidents: dict[str, Incident] = {}
    links: Links = {}
    owners: dict[RegionId, SeatId] = {}  # of every land region
    fortresses: dict[RegionId, Fortress] = {}
    sides: dict[SeatId, Side] = {}
    turn: int = 0
    half: int = 0  # half-turns opened so far
    active: SeatId = ""
    lasting: list[Lasting] = []
    flags: dict[str, SeatId] = {}  # those that are set, each with the side whose secret it is, if any
    fired: list[str] = []  # events
    outcome: Outcome | None = None

    def kind(self, unit: Unit) -> UnitType:
        return self.world.types[unit.type]

    def enemy_of(self, seat: SeatId) -> SeatId:
        return self.world.enemy_of(seat)

    def holder(self, region: RegionId) -> SeatId:
        """Who has the region's structures and points: its owner, unless a fortress holds out."""
        fortress = self.fortresses.get(region)
        return fortress.holder if fortress else self.owners.get(region, NEUTRAL)

    def has(self, seat: SeatId, structure: str, region: RegionId) -> bool:
        return structure in self.world.regions[region].structures and self.holder(region) == seat

    def is_besieged(self, region: RegionId) -> bool:
        return region in self.fortresses and self.fortresses[region].holder != self.owners[region]

    def units_in(self, seat: SeatId, region: RegionId, domain: str = "land") -> list[Unit]:
        """Not those inside a fortress."""
        types = self.world.types
        return [
            unit
            for unit in self.sides[seat].units.values()
            if unit.region == region and not unit.is_inside and types[unit.type].domain == domain
        ]

    def sheltered(self, region: RegionId) -> list[Unit]:
        side = self.sides.get(self.holder(region))
        return [unit for unit in side.units.values() if unit.is_inside and unit.region == region] if side else []

    def held_by(self, seat: SeatId) -> set[RegionId]:
        """Where the side has land combat units in the field."""
        types = self.world.types
        return {u.region for u in self.sides[seat].units.values() if types[u.type].holds_ground and not u.is_inside}

    def patrolled_by(self, seat: SeatId) -> set[RegionId]:
        types = self.world.types
        return {unit.region for unit in self.sides[seat].units.values() if types[unit.type].is_warship}

    def stacking(self, units: list[Unit]) -> int:
        return sum(self.world.types[unit.type].stacking for unit in units)

    def room(self, seat: SeatId, region: RegionId) -> int:
        """Stacking points still free. Sheltered units count, since they come out when a siege is lifted."""
        there = [u for u in self.sides[seat].units.values() if u.region == region and self.kind(u).domain == "land"]
        return self.world.terrain(region).stacking - self.stacking(there)

    def score(self, seat: SeatId) -> int:
        side, regions = self.sides[seat], self.world.regions
        ground = sum(region.points for id, region in regions.items() if region.points and self.holder(id) == seat)
        return ground + side.kills * self.world.defaults.kill_points + side.bonus
