"""What stands on a hex, and what a realm knows of it."""

from typing import Literal

import msgspec

from rules.boards.hexes import Hex
from rules.empires.pieces import Category
from rules.kernel.seats import SeatId

Settlement = Literal["barren", "village", "fortress", "city", "capital"]

INDEPENDENT = "independent"  # as an owner

# How many forces a settlement feeds, and how many crowns it is worth.
REQUISITION: dict[Settlement | None, int] = {None: 0, "barren": 0, "village": 1, "fortress": 1, "city": 2, "capital": 4}


class Land(msgspec.Struct, kw_only=True, omit_defaults=True):
    name: str  # only spoken of once a settlement is found here
    owner: str = ""  # a seat, INDEPENDENT or nobody
    settlement: Settlement | None = None  # None until someone has explored it
    razed: bool = False
    stock: int = 0
    garrison: int | None = None  # an independent's points this year, once scouted
    ships_rolled: bool = False
    burnt_on: int | None = None  # the turn when dragons last razed it
    empire: int = 0  # independents that touch are one empire only if this is the same
    ally: SeatId = ""  # the realm that this independent lets pass, until the year's end
    mired: bool = False  # in the year's first two months

    @property
    def feeds(self) -> int:
        return 0 if self.razed else REQUISITION[self.settlement]

    @property
    def known_as(self) -> str:
        return self.name if REQUISITION[self.settlement] else ""


class Siege(msgspec.Struct, kw_only=True):
    besieger: SeatId
    since: int  # the deadline when it began
    months: int = 0  # full ones
    hardship: int = 0  # taken off famine rolls
    is_hungry: bool = False  # a defender went unfed this month
    food: int = 0  # an independent garrison's provisions


class Sighting(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What can be told of a hex from beside it."""

    owner: str = ""
    settlement: Settlement | None = None
    name: str = ""
    razed: bool = False
    besieger: SeatId = ""
    is_allied: bool = False  # an independent that lets the viewer pass
    banners: dict[SeatId, int] = {}  # other realms' forces
    fleets: dict[SeatId, int] = {}  # other realms' fleets

    @property
    def feeds(self) -> int:
        return 0 if self.razed else REQUISITION[self.settlement]


class UnitSeen(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    category: Category
    models: int
    name: str = ""


class Intel(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What was learnt of another side's strength."""

    turn: int
    owner: str
    hex: Hex  # empty for a whole army, wherever it is
    points: tuple[int, ...]  # force by force, or just their total
    units: tuple[UnitSeen, ...] = ()
    before_battle: bool = False


class Knowledge(msgspec.Struct, kw_only=True):
    sightings: dict[Hex, Sighting] = {}
    seen_on: dict[Hex, int] = {}  # the turn of each sighting
    in_sight: list[Hex] = []
    intel: dict[Hex, dict[str, Intel]] = {}  # the latest for each hex and owner

    def strength(self, hex: Hex, owner: str) -> Intel | None:
        return self.intel.get(hex, {}).get(owner)
