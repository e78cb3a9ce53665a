"""What only the referee brings about. Where a common event says the right thing, it is used instead."""

from msgspec.structs import replace

from rules.boards.table import Area, Point
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.skirmish.events.units import UnitEvent
from rules.skirmish.state import State
from rules.skirmish.troops import Unit, number
from rules.skirmish.weather import Climate, Light, Sky


class UnitShifted(UnitEvent, frozen=True, kw_only=True, tag="skirmish.unit_shifted"):
    origin: Point
    figures: tuple[Point, ...]
    boards: str = ""

    def apply(self, state: State) -> None:
        self.change(state, figures=self.figures, aboard=self.boards)
        side = state.sides[self.side]
        for rider in side.passengers(side.units[self.unit]):
            side.units[rider.id] = replace(rider, figures=self.figures[:1] * rider.strength)


class FiguresRevived(UnitEvent, frozen=True, kw_only=True, tag="skirmish.figures_revived"):
    count: int
    after: Unit

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        dead = side.fallen.pop(self.after.company)
        if dead.strength > self.count:
            side.fallen[dead.id] = replace(dead, strength=dead.strength - self.count)
        side.units = dict(sorted({**side.units, self.unit: self.after}.items(), key=lambda item: number(item[0])))


class UnitRemoved(UnitEvent, frozen=True, kw_only=True, tag="skirmish.unit_removed"):
    at: Point

    def apply(self, state: State) -> None:
        del state.sides[self.side].units[self.unit]


class FundsAmended(Event, frozen=True, kw_only=True, tag="skirmish.funds_amended"):
    side: SeatId
    before: int
    after: int

    def apply(self, state: State) -> None:
        state.sides[self.side].funds = self.after


class SkyAmended(Event, frozen=True, kw_only=True, tag="skirmish.sky_amended"):
    weather: Climate
    light: Light
    sky: Sky

    def apply(self, state: State) -> None:
        state.rules, state.sky = replace(state.rules, weather=self.weather, light=self.light), self.sky


class ObjectiveAmended(Event, frozen=True, kw_only=True, tag="skirmish.objective_amended"):
    at: Point
    is_added: bool

    def apply(self, state: State) -> None:
        others = tuple(at for at in state.table.objectives if at != self.at)
        state.table = replace(state.table, objectives=others + (self.at,) * self.is_added)


class AreaAmended(Event, frozen=True, kw_only=True, tag="skirmish.area_amended"):
    area: Area
    is_added: bool

    def apply(self, state: State) -> None:
        others = tuple(area for area in state.table.areas if area != self.area)
        state.table = replace(state.table, areas=others + (self.area,) * self.is_added)


class RoundsAmended(Event, frozen=True, kw_only=True, tag="skirmish.rounds_amended"):
    rounds: int

    def apply(self, state: State) -> None:
        state.rules = replace(state.rules, rounds=self.rounds)


class BattlesAmended(Event, frozen=True, kw_only=True, tag="skirmish.battles_amended"):
    battles: int

    def apply(self, state: State) -> None:
        state.rules = replace(state.rules, battles=self.battles)
