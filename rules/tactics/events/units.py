"""What happens to a unit, told to its side alone. A shot is told to nobody: each side has its own sighting of it."""

from typing import Literal, TypedDict

from rules.boards.squares import Cell
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.tactics.state import Side, State, Unit
from rules.tactics.tables import BUILDING_POINTS, FULL_FUEL, FULL_HP, UNITS

Origin = Literal["map", "bought", "default", "referee"]
Loss = Literal["fire", "cargo", "fuel", "referee"]


class FuelBurnt(Event, frozen=True, kw_only=True, tag="tactics.fuel_burnt"):
    side: SeatId
    left: dict[str, int]  # by unit

    def apply(self, state: State) -> None:
        for id, fuel in self.left.items():
            state.sides[self.side].units[id].fuel = fuel


class UnitFact(Event, frozen=True, kw_only=True):
    side: SeatId
    unit: str

    def subject(self, state: State) -> Unit:
        return state.sides[self.side].units[self.unit]


class About(TypedDict):
    audience: tuple[SeatId, ...]
    side: SeatId
    unit: str


def about(unit: Unit) -> About:
    """The fields of a fact about a unit, told to its side alone."""
    return About(audience=(unit.side,), side=unit.side, unit=unit.id)


class UnitPlaced(UnitFact, frozen=True, kw_only=True, tag="tactics.unit_placed"):
    type: str
    cell: Cell
    hp: int
    ammo: int
    fuel: int
    cause: Origin
    cost: int = 0

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        side.units[self.unit] = Unit(
            side=self.side, id=self.unit, type=self.type, cell=self.cell, hp=self.hp, ammo=self.ammo, fuel=self.fuel
        )
        side.units_made += 1
        side.fielded += UNITS[self.type].cost * self.hp
        side.funds -= self.cost


class UnitRepaired(UnitFact, frozen=True, kw_only=True, tag="tactics.unit_repaired"):
    gained: int  # HP
    cost: int  # nothing for a MEDIC

    def apply(self, state: State) -> None:
        self.subject(state).hp += self.gained
        state.sides[self.side].funds -= self.cost


class UnitSupplied(UnitFact, frozen=True, kw_only=True, tag="tactics.unit_supplied"):
    ammo: int  # as it now stands
    fuel: int

    def apply(self, state: State) -> None:
        unit = self.subject(state)
        unit.ammo, unit.fuel = self.ammo, self.fuel


class RepairsSet(UnitFact, frozen=True, kw_only=True, tag="tactics.repairs_set"):
    is_on: bool

    def apply(self, state: State) -> None:
        self.subject(state).takes_repairs = self.is_on


class UnitMoved(UnitFact, frozen=True, kw_only=True, tag="tactics.unit_moved"):
    route: tuple[Cell, ...]  # from the cell that it left
    boards: str = ""  # the transport at the end of it

    def apply(self, state: State) -> None:
        unit = self.subject(state)
        leave(state, unit)
        _put(state, unit, self.route[-1], self.boards)


class UnitUnloaded(UnitFact, frozen=True, kw_only=True, tag="tactics.unit_unloaded"):
    transport: str
    cell: Cell

    def apply(self, state: State) -> None:
        _put(state, self.subject(state), self.cell, "")


class DepthChanged(UnitFact, frozen=True, kw_only=True, tag="tactics.depth_changed"):
    is_dived: bool
    is_forced: bool = False  # by an empty tank

    def apply(self, state: State) -> None:
        self.subject(state).is_dived = self.is_dived


class CaptureAdvanced(UnitFact, frozen=True, kw_only=True, tag="tactics.capture_advanced"):
    cell: Cell
    points: int  # left; at 0 the building changes hands

    def apply(self, state: State) -> None:
        state.buildings[self.cell].points = self.points


class UnitLost(UnitFact, frozen=True, kw_only=True, tag="tactics.unit_lost"):
    """Cargo has one of its own, before its transport's."""

    type: str
    cell: Cell
    cause: Loss

    def apply(self, state: State) -> None:
        leave(state, state.sides[self.side].units.pop(self.unit))


def placed(side: Side, type: str, cell: Cell, cause: Origin, hp: int = FULL_HP) -> UnitPlaced:
    """A new unit, fully supplied, under the side's next id."""
    kind = UNITS[type]
    return UnitPlaced(
        audience=(side.id,),
        side=side.id,
        unit=side.next_id,
        type=type,
        cell=cell,
        hp=hp,
        ammo=kind.ammo,
        fuel=FULL_FUEL,
        cause=cause,
        cost=kind.cost if cause == "bought" else 0,
    )


def leave(state: State, unit: Unit) -> None:
    if unit.cell in state.buildings and not unit.aboard:
        state.buildings[unit.cell].points = BUILDING_POINTS


def _put(state: State, unit: Unit, cell: Cell, aboard: str) -> None:
    unit.aboard = aboard
    for carried in unit, *state.sides[unit.side].cargo(unit):
        carried.cell = cell


class ShotFired(UnitFact, frozen=True, kw_only=True, tag="tactics.shot_fired"):
    target_side: SeatId
    target: str
    weapon: Literal["main", "second"]
    number: int  # that each die had to make, or less
    hits: int  # HP removed
    ammo_spent: int = 0
    is_return: bool = False

    def apply(self, state: State) -> None:
        self.subject(state).ammo -= self.ammo_spent
        state.sides[self.target_side].units[self.target].hp -= self.hits
