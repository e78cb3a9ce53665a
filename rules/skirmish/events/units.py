"""What a side's own units do and suffer."""

from typing import Literal, TypedDict

from msgspec.structs import replace

from rules.boards.table import Point
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.skirmish.state import Side, State
from rules.skirmish.troops import Trace, Troop, Unit, Wreck, number

Loss = Literal["fire", "melee", "wreck", "referee"]


class About(TypedDict):
    audience: tuple[SeatId, ...]
    side: SeatId
    unit: str
    type: str


def about(side: Side, unit: Unit) -> About:
    return {"audience": (side.id,), "side": side.id, "unit": unit.id, "type": unit.type}


class UnitEvent(Event, frozen=True, kw_only=True):
    side: SeatId
    unit: str
    type: str

    def change(self, state: State, **fields: object) -> None:
        units = state.sides[self.side].units
        units[self.unit] = replace(units[self.unit], **fields)


def _add(troops: dict[str, Troop], troop: Troop) -> None:
    before = troops[troop.id].strength if troop.id in troops else 0
    troops[troop.id] = replace(troop, strength=before + troop.strength)


def _enter(side: Side, unit: Unit) -> None:
    side.units = dict(sorted({**side.units, unit.id: unit}.items(), key=lambda item: number(item[0])))
    side.units_made = max(side.units_made, number(unit.id))


class FundsGranted(Event, frozen=True, kw_only=True, tag="skirmish.funds_granted"):
    side: SeatId
    points: int

    def apply(self, state: State) -> None:
        state.sides[self.side].funds += self.points


class ForceFielded(Event, frozen=True, kw_only=True, tag="skirmish.force_fielded"):
    """The points with which a side begins a battle, and against which its rout is judged."""

    side: SeatId
    points: int

    def apply(self, state: State) -> None:
        state.sides[self.side].fielded = self.points


class TroopMustered(Event, frozen=True, kw_only=True, tag="skirmish.troop_mustered"):
    """What is left of a company for the next battle. With no strength, it is gone for good."""

    side: SeatId
    troop: Troop
    dead: int = 0
    returned: int = 0  # of those
    need: int = 0  # for each of `rolls`

    def apply(self, state: State) -> None:
        if self.troop.strength:
            state.sides[self.side].reserve[self.troop.id] = self.troop


class TroopRefilled(UnitEvent, frozen=True, kw_only=True, tag="skirmish.troop_refilled"):
    figures: int
    cost: int

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        _add(side.reserve, replace(side.reserve[self.unit], strength=self.figures))
        side.funds -= self.cost


class UnitPlaced(Event, frozen=True, kw_only=True, tag="skirmish.unit_placed"):
    side: SeatId
    unit: Unit
    origin: Literal["listed", "bought", "default", "survivor", "referee"]
    cost: int = 0

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        _enter(side, self.unit)
        side.reserve.pop(self.unit.id, None)
        side.funds -= self.cost


class UnitMoved(UnitEvent, frozen=True, kw_only=True, tag="skirmish.unit_moved"):
    route: tuple[Point, ...]  # of figure 1, from where it stood
    figures: tuple[Point, ...]
    facing: int

    def apply(self, state: State) -> None:
        self.change(state, figures=self.figures, facing=self.facing)
        side = state.sides[self.side]
        for rider in side.passengers(side.units[self.unit]):
            side.units[rider.id] = replace(rider, figures=self.figures[:1] * rider.strength, facing=self.facing)
        side.traces += (Trace(turn=state.turn, kind="move", points=self.route),)


class UnitLoaded(UnitEvent, frozen=True, kw_only=True, tag="skirmish.unit_loaded"):
    transport: str

    def apply(self, state: State) -> None:
        units = state.sides[self.side].units
        transport = units[self.transport]
        figures = transport.figures * units[self.unit].strength
        self.change(state, aboard=self.transport, figures=figures, facing=transport.facing)


class UnitUnloaded(UnitEvent, frozen=True, kw_only=True, tag="skirmish.unit_unloaded"):
    transport: str
    figures: tuple[Point, ...]
    is_escape: bool = False  # from a wreck; `rolls` has a die for each figure, unless some died by them

    def apply(self, state: State) -> None:
        self.change(state, aboard="", figures=self.figures)


class UnitWithdrew(UnitEvent, frozen=True, kw_only=True, tag="skirmish.unit_withdrew"):
    at: Point

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        unit = side.units.pop(self.unit)
        _add(side.reserve, unit.troop(unit.strength))


class FiguresLost(UnitEvent, frozen=True, kw_only=True, tag="skirmish.figures_lost"):
    """In a wreck, `rolls` has a die for each figure that was aboard."""

    dead: tuple[Point, ...]
    left: int  # with none, the unit is gone
    cause: Loss

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        unit = side.units[self.unit]
        _add(side.fallen, unit.troop(len(self.dead)))
        living = list(unit.figures)
        for figure in self.dead:
            living.remove(figure)
        self.change(state, figures=tuple(living))
        if not living:
            del side.units[self.unit]
            if unit.kind.is_vehicle:
                side.wrecks += (Wreck(type=unit.type, at=unit.at, facing=unit.facing, is_own=True),)


class RanksClosed(UnitEvent, frozen=True, kw_only=True, tag="skirmish.ranks_closed"):
    figures: tuple[Point, ...]

    def apply(self, state: State) -> None:
        self.change(state, figures=self.figures)


class UnitSplit(UnitEvent, frozen=True, kw_only=True, tag="skirmish.unit_split"):
    part: Unit  # the figures that could not close up

    def apply(self, state: State) -> None:
        side = state.sides[self.side]
        self.change(state, figures=tuple(at for at in side.units[self.unit].figures if at not in self.part.figures))
        _enter(side, self.part)


class UnitsMerged(UnitEvent, frozen=True, kw_only=True, tag="skirmish.units_merged"):
    part: str  # the id that is given up

    def apply(self, state: State) -> None:
        units = state.sides[self.side].units
        self.change(state, figures=units[self.unit].figures + units.pop(self.part).figures)
