"""What a realm has: units, forces and fleets."""

from typing import Literal

import msgspec

from rules.boards.hexes import Hex
from rules.kernel.seats import SeatId

Category = Literal["character", "core", "special", "rare", "machine", "gear"]
Policies = dict[str, str | int]

MAX_PROVISIONS = 6  # on a force, and in a stock


class Unit(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    category: Category
    points: int
    models: int = 1
    name: str = ""
    level: int = 0
    wizard: bool = False
    lord: bool = False  # in Grush's variant, the one general whose force may be larger
    items: int = 0  # how many of its points are magic items
    hired: Literal["", "mercenary", "allied"] = ""

    @property
    def is_character(self) -> bool:
        return self.category == "character"

    @property
    def is_engine(self) -> bool:
        """War machines and siege gear are lost last, and left behind in flight."""
        return self.category in ("machine", "gear")

    def cost_of(self, models: int) -> int:
        return self.points * models // self.models


class Route(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    hexes: tuple[Hex, ...]  # each next to the one before
    order: str  # as it was given
    turn: int  # when it was given
    under: int | None = None
    otherwise: Hex | None = None
    breaks: bool = False  # it may go against a pact


class Force(msgspec.Struct, kw_only=True):
    realm: SeatId
    id: str
    hex: Hex
    name: str = ""
    units: dict[str, Unit] = {}
    provisions: int = 0
    route: Route | None = None
    halted: bool = False  # told to stay, hungry or not
    policies: Policies = {}
    tactic: str = ""
    mutinied_on: int | None = None  # the turn
    came_from: Hex | None = None  # before its last march
    inside: bool = False  # behind walls, with an enemy outside
    aboard: str = ""  # a fleet; the force's hex is then the fleet's
    embarked_on: int | None = None  # the turn
    # These two last until the year's end.
    holds: dict[int, int] = {}  # by month, what it must roll on 1D6 to move at all; 7 keeps it still
    valiant: bool = False

    @property
    def points(self) -> int:
        return sum([unit.points for unit in self.units.values() if unit.category != "gear"])

    @property
    def troop_points(self) -> int:
        return self.points - sum(character.points for character in self.characters)

    @property
    def characters(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.category == "character"]

    @property
    def troops(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.category != "character"]

    @property
    def general(self) -> Unit | None:
        return max(self.characters, key=lambda character: character.level, default=None)


class Fleet(msgspec.Struct, kw_only=True):
    realm: SeatId
    id: str
    hex: Hex
    ships: int
    name: str = ""
    route: Route | None = None


class Prisoner(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    unit: Unit  # under an id of its captor's, and without its items
    realm: SeatId  # whom it served
    doomed: bool | None = None  # by the policy of the force that took it, if that had one of its own
    spared_in: int = 0  # the year


class Realm(msgspec.Struct, kw_only=True):
    id: SeatId
    forces: dict[str, Force] = {}  # in number order
    fleets: dict[str, Fleet] = {}
    policies: Policies = {}
    crowns: int = 0
    provisions: int = 0  # gained in winter, and dealt out at deployment
    recruits: dict[str, Unit] = {}  # likewise
    hero_points: int = 0  # a credit for characters at the next recruitment
    absent: dict[str, Unit] = {}  # characters badly wounded or on the run, back at recruitment
    promotions: list[str] = []  # characters who gain a level then
    booty: list[Unit] = []  # captured war machines, which join the recruits then
    prisoners: dict[str, Prisoner] = {}
    spared_by: dict[SeatId, int] = {}  # the deadline until which each foe's mercy weighs on it
    fair_skies: bool = False  # until the year's end
    last_numbers: dict[str, int] = {}  # by letter: an id is never used twice

    def next_id(self, letter: str, skip: int = 0) -> str:
        return f"{letter}{self.last_numbers.get(letter, 0) + 1 + skip}"

    def note_id(self, id: str) -> None:
        self.last_numbers[id[0]] = max(self.last_numbers.get(id[0], 0), int(id[1:]))

    def force_with(self, unit: str) -> Force | None:
        return next((force for force in self.forces.values() if unit in force.units), None)

    @property
    def walls(self) -> set[Hex]:
        """Where its forces are shut in."""
        return {force.hex for force in self.forces.values() if force.inside}

    @property
    def points(self) -> int:
        return sum(force.points for force in self.forces.values())
