"""A game as it stands. Only events change it."""

from typing import Literal, Protocol

import msgspec

from rules.boards.squares import Cell
from rules.kernel.seats import SeatId
from rules.tactics.ground import Ground
from rules.tactics.scenario import Rules
from rules.tactics.tables import BUILDING_POINTS, FULL_FUEL, FULL_HP, UNITS, UnitType, Weather

NEUTRAL: SeatId = ""
Stage = Literal["setup", "turn", "over"]
Downfall = Literal["hq", "rout", "resigned", "referee"]
Ending = Literal[Downfall, "limit"]  # how the last rival fell, or why the scores decided


class Unit(msgspec.Struct, kw_only=True):
    side: SeatId
    id: str  # U1, U2...: only its own side knows it
    type: str
    cell: Cell  # for cargo, that of its transport
    hp: int = FULL_HP
    ammo: int = 0
    fuel: int = FULL_FUEL
    aboard: str = ""  # the id of its transport
    is_dived: bool = False
    takes_repairs: bool = True

    @property
    def kind(self) -> UnitType:
        return UNITS[self.type]


class Building(msgspec.Struct):
    owner: SeatId = NEUTRAL
    points: int = BUILDING_POINTS  # fewer while the unit that stands on it is capturing it


class Contact(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An enemy unit as one side sees it, or last saw it."""

    label: str  # X1, X2...
    side: SeatId
    type: str
    cell: Cell
    is_dived: bool = False
    lost_in: int | None = None  # the round in which it went out of sight
    # A view fills these in where there is no fog.
    hp: int | None = None
    ammo: int | None = None
    fuel: int | None = None
    cargo: tuple[str, ...] = ()  # types


class Side(msgspec.Struct, kw_only=True):
    id: SeatId
    name: str
    is_bot: bool = False
    funds: int = 0
    general: str = ""  # its power
    meter: int = 0
    is_out: bool = False
    units: dict[str, Unit] = {}  # oldest first
    units_made: int = 0
    # Cost times HP, for the result of a linked battle: of its units as they came, and of those that it left on falling.
    fielded: int = 0
    surrendered: int = 0
    # What it knows of the others. A contact in sight is whichever unit stands on its cell.
    contacts: dict[str, Contact] = {}
    lost: dict[str, Contact] = {}
    contacts_made: int = 0
    owners: dict[Cell, SeatId] = {}  # of every building, as last seen

    @property
    def next_id(self) -> str:
        return f"U{self.units_made + 1}"

    def passengers(self, transport: Unit) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.aboard == transport.id] if transport.kind.seats else []

    def cargo(self, transport: Unit) -> list[Unit]:
        """Its passengers, and theirs."""
        return [unit for passenger in self.passengers(transport) for unit in (passenger, *self.cargo(passenger))]


class Outcome(msgspec.Struct, frozen=True, kw_only=True):
    ending: Ending
    winners: tuple[SeatId, ...]  # none in a draw
    scores: dict[SeatId, int]  # in tenths of a point


class State(msgspec.Struct, kw_only=True):
    rules: Rules = Rules()
    ground: Ground = Ground()
    zones: dict[Cell, SeatId] = {}
    first_owners: dict[Cell, SeatId] = {}
    buildings: dict[Cell, Building] = {}
    sides: dict[SeatId, Side] = {}  # in the order of the seats
    order: tuple[SeatId, ...] = ()  # of play
    round: int = 0  # 0 during the set-up
    active: SeatId = ""  # whose turn it is
    weather: Weather = "clear"
    powers: dict[SeatId, str] = {}  # in force
    outcome: Outcome | None = None

    @property
    def stage(self) -> Stage:
        return "over" if self.outcome else "turn" if self.round else "setup"

    def playing(self) -> list[Side]:
        """The sides that are not out, in the order of play."""
        return [self.sides[id] for id in self.order if not self.sides[id].is_out]

    def on_map(self) -> list[Unit]:
        """Every unit but cargo."""
        return [unit for side in self.sides.values() for unit in side.units.values() if not unit.aboard]

    def occupants(self) -> dict[Cell, Unit]:
        return {unit.cell: unit for unit in self.on_map()}

    def owned(self, side: SeatId) -> list[Cell]:
        return [cell for cell, building in self.buildings.items() if building.owner == side]


class Field(Protocol):
    """What is public, and decides how units move, see and fire. A state is one, and so is a view."""

    @property
    def rules(self) -> Rules: ...
    @property
    def ground(self) -> Ground: ...
    @property
    def weather(self) -> Weather: ...
    @property
    def powers(self) -> dict[SeatId, str]: ...


def weather_for(field: Field, side: SeatId) -> Weather:
    in_blizzard = field.powers and any(power == "BLIZZARD" and user != side for user, power in field.powers.items())
    return "snow" if in_blizzard else field.weather
