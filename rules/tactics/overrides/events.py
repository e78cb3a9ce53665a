"""What only the referee brings about. Where a common event says the right thing, it is used instead."""

from msgspec.structs import replace

from rules.boards.squares import Cell
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.tactics.events.units import UnitFact, UnitMoved
from rules.tactics.state import NEUTRAL, Building, State
from rules.tactics.tables import Weather


class UnitShifted(UnitFact, frozen=True, kw_only=True, tag="tactics.unit_shifted"):
    type: str
    origin: Cell
    cell: Cell
    boards: str = ""

    def apply(self, state: State) -> None:
        UnitMoved(side=self.side, unit=self.unit, route=(self.origin, self.cell), boards=self.boards).apply(state)


class UnitAmended(UnitFact, frozen=True, kw_only=True, tag="tactics.unit_amended"):
    """What is None stays as it was."""

    type: str
    hp: int | None = None
    ammo: int | None = None
    fuel: int | None = None
    is_dived: bool | None = None

    def apply(self, state: State) -> None:
        for name in "hp", "ammo", "fuel", "is_dived":
            if (value := getattr(self, name)) is not None:
                setattr(self.subject(state), name, value)


class FundsAmended(Event, frozen=True, kw_only=True, tag="tactics.funds_amended"):
    side: SeatId
    before: int
    after: int

    def apply(self, state: State) -> None:
        state.sides[self.side].funds = self.after


class MeterAmended(Event, frozen=True, kw_only=True, tag="tactics.meter_amended"):
    side: SeatId
    before: int
    after: int

    def apply(self, state: State) -> None:
        state.sides[self.side].meter = self.after


class CaptureAmended(Event, frozen=True, kw_only=True, tag="tactics.capture_amended"):
    cell: Cell
    points: int  # left

    def apply(self, state: State) -> None:
        state.buildings[self.cell].points = self.points


class CellRedrawn(Event, frozen=True, kw_only=True, tag="tactics.cell_redrawn"):
    cell: Cell
    terrain: str
    is_building: bool

    def apply(self, state: State) -> None:
        state.ground = state.ground.changed(self.cell, self.terrain)
        if self.is_building:
            state.buildings.setdefault(self.cell, Building())
        else:
            state.buildings.pop(self.cell, None)
        for owners in state.first_owners, *(side.owners for side in state.sides.values()):
            if self.is_building:
                owners.setdefault(self.cell, NEUTRAL)
            else:
                owners.pop(self.cell, None)


class WeatherAmended(Event, frozen=True, kw_only=True, tag="tactics.weather_amended"):
    weather: Weather

    def apply(self, state: State) -> None:
        state.weather = self.weather


class GeneralReplaced(Event, frozen=True, kw_only=True, tag="tactics.general_replaced"):
    side: SeatId
    power: str

    def apply(self, state: State) -> None:
        state.sides[self.side].general = self.power


class LimitAmended(Event, frozen=True, kw_only=True, tag="tactics.limit_amended"):
    rounds: int

    def apply(self, state: State) -> None:
        state.rules = replace(state.rules, rounds=self.rounds)


OVERRIDE_EVENTS: tuple[type[Event], ...] = (
    *(UnitShifted, UnitAmended, FundsAmended, MeterAmended, CaptureAmended),
    *(CellRedrawn, WeatherAmended, GeneralReplaced, LimitAmended),
)
