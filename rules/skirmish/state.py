"""A game as it stands. Only events change it."""

from typing import Literal, Protocol

import msgspec

from rules.boards.table import Outline, Table
from rules.kernel.seats import SeatId
from rules.skirmish.scenario import Rules
from rules.skirmish.troops import Contact, Trace, Troop, Unit, Wreck
from rules.skirmish.weather import Sky

Stage = Literal["setup", "turn", "over"]
Ending = Literal["rout", "limit", "resigned", "referee"]  # of a battle


class Side(msgspec.Struct, kw_only=True):
    id: SeatId
    name: str
    is_bot: bool = False
    funds: int = 0  # points to spend in a set-up; afterwards, savings
    units: dict[str, Unit] = {}  # on the table, passengers included
    reserve: dict[str, Troop] = {}  # in a battle, those who withdrew; in a set-up, survivors still to be placed
    fallen: dict[str, Troop] = {}  # this battle's dead, by company
    units_made: int = 0
    fielded: int = 0  # the points with which it began this battle
    # What it knows of the enemy, by label.
    contacts: dict[str, Contact] = {}
    lost: dict[str, Contact] = {}
    contacts_made: int = 0
    labels: dict[str, str] = {}  # by the enemy's own ids, so no view holds them
    traces: tuple[Trace, ...] = ()  # of the last two turns
    wrecks: tuple[Wreck, ...] = ()

    @property
    def next_id(self) -> str:
        return f"U{self.units_made + 1}"

    @property
    def standing(self) -> int:
        """Its points on the table."""
        return sum(unit.points for unit in self.units.values())

    def afoot(self) -> list[Unit]:
        """Every unit but passengers."""
        return [unit for unit in self.units.values() if not unit.aboard]

    def passengers(self, transport: Unit) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.aboard == transport.id]


class Tally(msgspec.Struct, frozen=True, kw_only=True):
    """One side's battle, in points."""

    kills: int
    leader: int  # for killing the enemy's
    objectives: int
    fielded: int
    lost: int
    withdrawn: int

    @property
    def score(self) -> int:
        return self.kills + self.leader + self.objectives


class BattleResult(msgspec.Struct, frozen=True, kw_only=True):
    ending: Ending
    winner: SeatId  # empty in a draw
    rounds: int
    tallies: dict[SeatId, Tally]
    holders: tuple[SeatId, ...] = ()  # of each objective; empty where nobody holds it


class Outcome(msgspec.Struct, frozen=True, kw_only=True):
    ending: Literal[Ending, "wins", "score"]  # the last two decide a campaign
    winners: tuple[SeatId, ...]  # none in a draw


class State(msgspec.Struct, kw_only=True):
    rules: Rules = Rules()
    tables: tuple[Table, ...] = ()
    table: Table = Table()  # of this battle; its zones are in the order of the seats
    sides: dict[SeatId, Side] = {}  # in the order of the seats
    battle: int = 0
    round: int = 0  # of this battle; 0 during its set-up
    turn: int = 0  # of the whole game, counting both sides'
    first: SeatId = ""  # who starts each round
    active: SeatId = ""  # whose turn it is
    sky: Sky = Sky()
    results: tuple[BattleResult, ...] = ()
    outcome: Outcome | None = None

    @property
    def stage(self) -> Stage:
        return "over" if self.outcome else "turn" if self.round else "setup"

    def enemy(self, side: SeatId) -> Side:
        return next(other for other in self.sides.values() if other.id != side)

    def zone(self, side: SeatId) -> Outline:
        return self.table.zones[list(self.sides).index(side)]


class Field(Protocol):
    """What is public, and decides how units move, see and fire. A state is one, and so is a view."""

    @property
    def table(self) -> Table: ...
    @property
    def sky(self) -> Sky: ...
