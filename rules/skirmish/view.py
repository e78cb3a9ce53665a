"""What a seat, the public or the referee knows."""

import msgspec

from rules.boards.table import Outline, Table
from rules.kernel.seats import REFEREE, Seat, SeatId
from rules.skirmish.scenario import Rules
from rules.skirmish.scores import tallies
from rules.skirmish.state import BattleResult, Outcome, Side, Stage, State
from rules.skirmish.troops import Contact, Trace, Troop, Unit, Wreck
from rules.skirmish.weather import Sky, sky_in


class View(msgspec.Struct, frozen=True, kw_only=True):
    viewer: str
    rules: Rules
    tables: tuple[Table, ...]
    table: Table
    sides: dict[SeatId, Seat]
    stage: Stage
    battle: int
    round: int
    turn: int
    first: SeatId
    active: SeatId
    sky: Sky
    results: tuple[BattleResult, ...]
    outcome: Outcome | None
    # The viewer's own, as in `Side`.
    funds: int
    units: dict[str, Unit]
    reserve: dict[str, Troop]
    fallen: dict[str, Troop]
    units_made: int
    fielded: int
    contacts: dict[str, Contact]
    lost: dict[str, Contact]
    contacts_made: int
    traces: tuple[Trace, ...]
    wrecks: tuple[Wreck, ...]
    # Every side's units: for the referee, and for all once the game is over or if it has no fog.
    armies: dict[SeatId, dict[str, Unit]]
    scores: dict[SeatId, int]  # as they stand, for the same viewers
    state: State | None  # for the referee alone

    @property
    def is_to_play(self) -> bool:
        return self.viewer in self.sides and (
            self.stage == "setup" or (self.stage, self.active) == ("turn", self.viewer)
        )

    @property
    def enemy(self) -> SeatId:
        """Of a viewer who is a side."""
        return next(id for id in self.sides if id != self.viewer)

    @property
    def standing(self) -> int:
        return sum(unit.points for unit in self.units.values())

    def zone(self, side: SeatId) -> Outline:
        return self.table.zones[list(self.sides).index(side)]

    def passengers(self, transport: Unit) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.aboard == transport.id]

    def forecast(self, round: int) -> Sky:
        """For a round of this battle."""
        before = sum(result.rounds for result in self.results[: self.battle - 1])
        return sky_in(self.rules.weather, self.rules.light, before + round)


def view(state: State, viewer: str) -> View:
    side = state.sides.get(viewer) or Side(id="", name="")
    sees_all = viewer == REFEREE or state.stage == "over" or (state.stage == "turn" and not state.rules.fog)
    return View(
        viewer=viewer,
        rules=state.rules,
        tables=state.tables,
        table=state.table,
        sides={id: Seat(id, other.name, other.is_bot) for id, other in state.sides.items()},
        stage=state.stage,
        battle=state.battle,
        round=state.round,
        turn=state.turn,
        first=state.first,
        active=state.active,
        sky=state.sky,
        results=state.results,
        outcome=state.outcome,
        funds=side.funds,
        units=side.units,
        reserve=side.reserve,
        fallen=side.fallen,
        units_made=side.units_made,
        fielded=side.fielded,
        contacts=side.contacts,
        lost=side.lost if state.rules.fog and not sees_all else {},
        contacts_made=side.contacts_made,
        traces=side.traces,
        wrecks=side.wrecks,
        armies={id: other.units for id, other in state.sides.items()} if sees_all else {},
        scores={id: tally.score for id, tally in tallies(state).items()} if sees_all else {},
        state=state if viewer == REFEREE else None,
    )
