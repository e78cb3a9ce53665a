"""What a realm has: units, forces and fleets."""

from typing import Literal

import msgspec

from rules.boards.hexes import Hex
from rules.kernel.seats import SeatId

Category = Literal["character", "core", "special", "rare", "machine"]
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
    hired: Literal["", "mercenary", "allied"] = ""

    @property
    def is_character(self) -> bool:
        return self.category == "character"

    def cost_of(self, models: int) -> int:
        return self.points * models // self.models


class Route(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    hexes: tuple[Hex, ...]  # each next to the one before
    order: str  # as it was given
    turn: int  # when it was given
    under: int | None = None
    otherwise: Hex | None = None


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
    mutinied_on: int | None = None  # the turn

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units.values())

    @property
    def characters(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.is_character]

    @property
    def troops(self) -> list[Unit]:
        return [unit for unit in self.units.values() if not unit.is_character]

    @property
    def general(self) -> Unit | None:
        return max(self.characters, key=lambda character: character.level, default=None)


class Fleet(msgspec.Struct, kw_only=True):
    realm: SeatId
    id: str
    hex: Hex
    ships: int
    name: str = ""


class Realm(msgspec.Struct, kw_only=True):
    id: SeatId
    forces: dict[str, Force] = {}  # in number order
    fleets: dict[str, Fleet] = {}
    policies: Policies = {}
    last_numbers: dict[str, int] = {}  # by letter: an id is never used twice

    def next_id(self, letter: str, skip: int = 0) -> str:
        return f"{letter}{self.last_numbers.get(letter, 0) + 1 + skip}"

    def note_id(self, id: str) -> None:
        self.last_numbers[id[0]] = max(self.last_numbers.get(id[0], 0), int(id[1:]))

    def force_with(self, unit: str) -> Force | None:
        return next((force for force in self.forces.values() if unit in force.units), None)

    @property
    def points(self) -> int:
        return sum(force.points for force in self.forces.values())
