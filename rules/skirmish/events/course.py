"""The course of a game. Everyone is told of it."""

from msgspec.structs import replace

from rules.boards.table import Table
from rules.kernel.events import Event
from rules.kernel.seats import Seat, SeatId
from rules.skirmish.scenario import Rules
from rules.skirmish.state import BattleResult, Outcome, Side, State
from rules.skirmish.weather import Sky


class GameOpened(Event, frozen=True, kw_only=True, tag="skirmish.game_opened"):
    rules: Rules
    tables: tuple[Table, ...]
    seats: tuple[Seat, ...]

    def apply(self, state: State) -> None:
        state.rules, state.tables = self.rules, self.tables
        state.sides = {seat.id: Side(id=seat.id, name=seat.name, is_bot=seat.is_bot) for seat in self.seats}


class BattleOpened(Event, frozen=True, kw_only=True, tag="skirmish.battle_opened"):
    """The table is cleared. Survivors come back by `TroopMustered`."""

    battle: int
    table: int  # its place in the game's list, from 0
    sky: Sky  # of its first round

    def apply(self, state: State) -> None:
        state.battle, state.table, state.sky = self.battle, state.tables[self.table], self.sky
        state.round, state.first, state.active = 0, "", ""
        for side in state.sides.values():
            side.units, side.reserve, side.fallen, side.fielded = {}, {}, {}, 0
            side.contacts, side.lost, side.labels, side.contacts_made = {}, {}, {}, 0
            side.traces, side.wrecks = (), ()


class StartDecided(Event, frozen=True, kw_only=True, tag="skirmish.start_decided"):
    """The set-up is over."""

    first: SeatId
    faces: dict[SeatId, tuple[int, ...]] = {}  # each side's die, then those that broke ties; none if nobody rolled

    def apply(self, state: State) -> None:
        state.first = self.first


class TurnOpened(Event, frozen=True, kw_only=True, tag="skirmish.turn_opened"):
    round: int
    side: SeatId
    sky: Sky

    def apply(self, state: State) -> None:
        state.round, state.active, state.sky, state.turn = self.round, self.side, self.sky, state.turn + 1
        units = state.sides[self.side].units
        units |= {id: replace(unit, has_attacked=False) for id, unit in units.items() if unit.has_attacked}
        for side in state.sides.values():
            side.traces = tuple(trace for trace in side.traces if trace.turn >= state.turn - 2)


class BattleEnded(Event, frozen=True, kw_only=True, tag="skirmish.battle_ended"):
    battle: int
    result: BattleResult

    def apply(self, state: State) -> None:
        state.results += (self.result,)


class GameEnded(Event, frozen=True, kw_only=True, tag="skirmish.game_ended"):
    outcome: Outcome

    def apply(self, state: State) -> None:
        state.outcome = self.outcome
