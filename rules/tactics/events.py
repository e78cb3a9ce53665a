"""What happens in a game.

A unit's id would tell how many its side has built, so an event that holds one goes to that side alone. The others
learn what they see through events of their own, which name a `viewer` and use its labels.
"""

from typing import Literal, TypedDict

import msgspec
from msgspec.structs import replace

from rules.boards.squares import Cell
from rules.kernel.events import Event
from rules.kernel.seats import Seat, SeatId
from rules.tactics.ground import Ground
from rules.tactics.scenario import Rules
from rules.tactics.state import Building, Contact, Downfall, Outcome, Side, State, Unit
from rules.tactics.tables import BUILDING_POINTS, FULL_FUEL, FULL_HP, UNITS, Weather

Origin = Literal["map", "bought", "default", "referee"]
Loss = Literal["fire", "cargo", "fuel", "referee"]


class Fact(Event, frozen=True, kw_only=True):
    def apply(self, state: State) -> None:
        """News alone changes nothing."""


def apply(state: State, event: Event) -> None:
    if isinstance(event, Fact):
        event.apply(state)


# Told to everyone.


class GameOpened(Fact, frozen=True, kw_only=True, tag="tactics.game_opened"):
    rules: Rules
    ground: Ground
    seats: tuple[Seat, ...]
    owners: dict[Cell, SeatId]  # of every building
    zones: dict[Cell, SeatId]
    funds: int  # of each side

    def apply(self, state: State) -> None:
        state.rules, state.ground = self.rules, self.ground
        state.zones, state.first_owners = dict(self.zones), dict(self.owners)
        state.buildings = {cell: Building(owner) for cell, owner in self.owners.items()}
        state.sides = {
            seat.id: Side(id=seat.id, name=seat.name, is_bot=seat.is_bot, funds=self.funds, owners=dict(self.owners))
            for seat in self.seats
        }


class PlayOrderSet(Fact, frozen=True, kw_only=True, tag="tactics.play_order_set"):
    order: tuple[SeatId, ...]
    faces: dict[SeatId, tuple[int, ...]] = {}  # each side's die, then those that broke its ties

    def apply(self, state: State) -> None:
        state.order = self.order


class GeneralChosen(Fact, frozen=True, kw_only=True, tag="tactics.general_chosen"):
    side: SeatId
    power: str

    def apply(self, state: State) -> None:
        state.sides[self.side].general = self.power


class TurnOpened(Fact, frozen=True, kw_only=True, tag="tactics.turn_opened"):
    round: int
    side: SeatId

    def apply(self, state: State) -> None:
        state.round, state.active = self.round, self.side
        state.powers.pop(self.side, None)


class WeatherSet(Fact, frozen=True, kw_only=True, tag="tactics.weather_set"):
    weather: Weather

    def apply(self, state: State) -> None:
        state.weather = self.weather


class PowerUsed(Fact, frozen=True, kw_only=True, tag="tactics.power_used"):
    side: SeatId
    power: str
    cost: int

    def apply(self, state: State) -> None:
        state.sides[self.side].meter -= self.cost
        state.powers[self.side] = self.power


class TerrainChanged(Fact, frozen=True, kw_only=True, tag="tactics.terrain_changed"):
    """One kind of building becomes another, as a fallen HQ becomes a city."""

    cell: Cell
    terrain: str

    def apply(self, state: State) -> None:
        state.ground = state.ground.changed(self.cell, self.terrain)


class SideEliminated(Fact, frozen=True, kw_only=True, tag="tactics.side_eliminated"):
    """Its units vanish. Who took its HQ, and so its buildings, is for those who see it."""

    side: SeatId
    cause: Downfall

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        for unit in side.units.values():
            _leave(state, unit)
            side.surrendered += unit.kind.cost * unit.hp
        side.is_out, side.units = True, {}
        state.powers.pop(self.side, None)
        for other in state.sides.values():
            other.contacts = {label: seen for label, seen in other.contacts.items() if seen.side != self.side}
            other.lost = {label: seen for label, seen in other.lost.items() if seen.side != self.side}


class GameEnded(Fact, frozen=True, kw_only=True, tag="tactics.game_ended"):
    outcome: Outcome

    def apply(self, state: State) -> None:
        state.outcome = self.outcome


# Told to the side concerned.


class IncomeCollected(Fact, frozen=True, kw_only=True, tag="tactics.income_collected"):
    side: SeatId
    amount: int

    def apply(self, state: State) -> None:
        state.sides[self.side].funds += self.amount


class ChangeLost(Fact, frozen=True, kw_only=True, tag="tactics.change_lost"):
    """What was left of the budget of a war."""

    side: SeatId
    amount: int

    def apply(self, state: State) -> None:
        state.sides[self.side].funds -= self.amount


class MeterFilled(Fact, frozen=True, kw_only=True, tag="tactics.meter_filled"):
    side: SeatId
    amount: int

    def apply(self, state: State) -> None:
        state.sides[self.side].meter += self.amount


class FuelBurnt(Fact, frozen=True, kw_only=True, tag="tactics.fuel_burnt"):
    side: SeatId
    left: dict[str, int]  # by unit

    def apply(self, state: State) -> None:
        for id, fuel in self.left.items():
            state.sides[self.side].units[id].fuel = fuel


class UnitFact(Fact, frozen=True, kw_only=True):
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
        _leave(state, unit)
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
        _leave(state, state.sides[self.side].units.pop(self.unit))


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


def _leave(state: State, unit: Unit) -> None:
    if unit.cell in state.buildings and not unit.aboard:
        state.buildings[unit.cell].points = BUILDING_POINTS


def _put(state: State, unit: Unit, cell: Cell, aboard: str) -> None:
    unit.aboard = aboard
    for carried in unit, *state.sides[unit.side].cargo(unit):
        carried.cell = cell


# Told to nobody.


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


class OwnerChanged(Fact, frozen=True, kw_only=True, tag="tactics.owner_changed"):
    cell: Cell
    owner: SeatId  # empty for neutral
    points: int  # a third side's capture goes on

    def apply(self, state: State) -> None:
        state.buildings[self.cell] = Building(self.owner, self.points)


# What one side sees, told to it alone.


class Sighting(Fact, frozen=True, kw_only=True):
    viewer: SeatId


class ContactSighted(Sighting, frozen=True, kw_only=True, tag="tactics.contact_sighted"):
    contact: Contact

    def apply(self, state: State) -> None:
        side = state.sides[self.viewer]
        side.contacts[self.contact.label] = self.contact
        side.contacts_made += 1


class ContactMoved(Sighting, frozen=True, kw_only=True, tag="tactics.contact_moved"):
    """It was in sight before its move, and is after it."""

    contact: Contact  # as it now is
    origin: Cell

    def apply(self, state: State) -> None:
        state.sides[self.viewer].contacts[self.contact.label] = self.contact


class ContactChangedDepth(Sighting, frozen=True, kw_only=True, tag="tactics.contact_changed_depth"):
    contact: Contact  # as it now is

    def apply(self, state: State) -> None:
        state.sides[self.viewer].contacts[self.contact.label] = self.contact


class ContactLost(Sighting, frozen=True, kw_only=True, tag="tactics.contact_lost"):
    contact: Contact  # as it last was
    is_destroyed: bool = False

    def apply(self, state: State) -> None:
        side = state.sides[self.viewer]
        del side.contacts[self.contact.label]
        if not self.is_destroyed:
            side.lost[self.contact.label] = replace(self.contact, lost_in=state.round)


class OwnerSeen(Sighting, frozen=True, kw_only=True, tag="tactics.owner_seen"):
    """This is also how a side learns that it has won or lost a building."""

    cell: Cell
    owner: SeatId
    was: SeatId  # as far as the viewer knew

    def apply(self, state: State) -> None:
        state.sides[self.viewer].owners[self.cell] = self.owner


class CaptureSeen(Sighting, frozen=True, kw_only=True, tag="tactics.capture_seen"):
    """An enemy is capturing one of the viewer's buildings or, without fog, any building."""

    cell: Cell
    side: SeatId
    points: int  # left


class Party(msgspec.Struct, frozen=True, kw_only=True):
    side: SeatId
    label: str  # the id of one of the viewer's units, or its label for a contact
    type: str
    cell: Cell


class ShotSeen(Sighting, frozen=True, kw_only=True, tag="tactics.shot_seen"):
    """What the viewer could not tell is left out. Its `rolls` are only shown without fog."""

    attacker: Party | None = None
    target: Party | None = None
    is_return: bool = False
    number: int | None = None
    hits: int | None = None
    destroys: bool = False
    cargo: tuple[str, ...] = ()  # the types that went down with the target


EVENTS: tuple[type[Event], ...] = (
    *(GameOpened, PlayOrderSet, GeneralChosen, TurnOpened, WeatherSet, PowerUsed, TerrainChanged),
    *(SideEliminated, GameEnded, IncomeCollected, ChangeLost, MeterFilled, FuelBurnt),
    *(UnitPlaced, UnitRepaired, UnitSupplied, RepairsSet, UnitMoved, UnitUnloaded, DepthChanged),
    *(CaptureAdvanced, UnitLost, ShotFired, OwnerChanged),
    *(ContactSighted, ContactMoved, ContactChangedDepth, ContactLost, OwnerSeen, CaptureSeen, ShotSeen),
)
