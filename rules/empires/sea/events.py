"""What happens at sea."""

import msgspec

from rules.boards.hexes import Hex
from rules.empires.events.base import ForceFact
from rules.empires.pieces import Route
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


class Embarked(ForceFact, frozen=True, kw_only=True, tag="empires.embarked"):
    fleet: str
    hex: Hex
    cause: str

    def apply(self, state: State) -> None:
        force = self.subject(state)
        force.aboard, force.embarked_on, force.route, force.inside = self.fleet, state.now.turn, None, False
        state.lift(force)
        state.place(force, self.hex)


class CourseSet(Event, frozen=True, kw_only=True, tag="empires.course_set"):
    realm: SeatId
    fleet: str
    route: Route | None = None

    def apply(self, state: State) -> None:
        state.realms[self.realm].fleets[self.fleet].route = self.route


class SeaWeathered(Event, frozen=True, kw_only=True, tag="empires.sea_weathered"):
    """A month ended out of sight of land. Any loss is a fact of its own."""

    fleet: str
    hex: Hex
    is_storm: bool


class Squadron(msgspec.Struct, frozen=True):
    """All of one realm's ships in a battle."""

    realm: SeatId
    ships: int
    lost: int  # to the enemy's dice
    throws: tuple[tuple[int, ...], ...]  # round by round


class SeaBattleFought(Event, frozen=True, kw_only=True, tag="empires.sea_battle_fought"):
    """As both sides saw it. Losses and flight are facts of their own."""

    hex: Hex
    attacker: Squadron
    defender: Squadron
    winner: SeatId  # empty if both were sunk
    is_trapped: bool = False  # the loser had nowhere to go


class SeaBattleHeardOf(Event, frozen=True, kw_only=True, tag="empires.sea_battle_heard_of"):
    hex: Hex
    attacker: SeatId
    defender: SeatId
    winner: SeatId

    def apply(self, state: State) -> None:
        state.war.fighting.append(self.hex)
