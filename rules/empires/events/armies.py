"""What happens to forces and fleets."""

from typing import Literal

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.events.base import ForceFact
from rules.empires.pieces import Fleet, Force, Route, Unit
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


class ForceRaised(ForceFact, frozen=True, kw_only=True, tag="empires.force_raised"):
    hex: Hex

    def apply(self, state: State) -> None:
        realm = state.realms[self.realm]
        realm.forces[self.force] = Force(realm=self.realm, id=self.force, hex=self.hex)
        realm.note_id(self.force)
        state.place(realm.forces[self.force], self.hex)


class ForceRemoved(ForceFact, frozen=True, kw_only=True, tag="empires.force_removed"):
    """With whatever it still had."""

    hex: Hex
    cause: str
    into: str = ""  # the force that took its units

    def apply(self, state: State) -> None:
        state.lift(state.realms[self.realm].forces.pop(self.force))


class UnitsJoined(ForceFact, frozen=True, kw_only=True, tag="empires.units_joined"):
    units: tuple[Unit, ...]
    cause: str

    def apply(self, state: State) -> None:
        for unit in self.units:
            self.subject(state).units[unit.id] = unit
            state.realms[self.realm].note_id(unit.id)


class UnitsTransferred(ForceFact, frozen=True, kw_only=True, tag="empires.units_transferred"):
    units: tuple[str, ...]
    to: str

    def apply(self, state: State) -> None:
        for unit in self.units:
            state.force(self.realm, self.to).units[unit] = self.subject(state).units.pop(unit)


class ModelsTransferred(ForceFact, frozen=True, kw_only=True, tag="empires.models_transferred"):
    unit: str
    to_force: str
    to_unit: str
    models: int
    points: int

    def apply(self, state: State) -> None:
        _resize(self.subject(state), self.unit, -self.models, -self.points)
        _resize(state.force(self.realm, self.to_force), self.to_unit, self.models, self.points)


class TroopsLost(ForceFact, frozen=True, kw_only=True, tag="empires.troops_lost"):
    losses: dict[str, tuple[int, int]]  # models and points, by unit
    cause: str

    @property
    def points(self) -> int:
        return sum(points for _models, points in self.losses.values())

    def apply(self, state: State) -> None:
        for unit, (models, points) in self.losses.items():
            _resize(self.subject(state), unit, -models, -points)


class ForceFed(ForceFact, frozen=True, kw_only=True, tag="empires.force_fed"):
    source: Literal["requisition", "stock", "provisions"]

    def apply(self, state: State) -> None:
        force = self.subject(state)
        if self.source == "stock":
            state.lands[force.hex].stock -= 1
        elif self.source == "provisions":
            force.provisions -= 1


class BeltsTightened(ForceFact, frozen=True, kw_only=True, tag="empires.belts_tightened"):
    pass


class ProvisionsChanged(ForceFact, frozen=True, kw_only=True, tag="empires.provisions_changed"):
    change: int
    cause: str

    def apply(self, state: State) -> None:
        self.subject(state).provisions += self.change


class Mutinied(ForceFact, frozen=True, kw_only=True, tag="empires.mutinied"):
    def apply(self, state: State) -> None:
        self.subject(state).mutinied_on = state.now.turn


class RouteSet(ForceFact, frozen=True, kw_only=True, tag="empires.route_set"):
    route: Route | None = None
    halted: bool = False

    def apply(self, state: State) -> None:
        force = self.subject(state)
        force.route, force.halted = self.route, self.halted


class ForceMoved(ForceFact, frozen=True, kw_only=True, tag="empires.force_moved"):
    to: Hex
    cause: str
    route: Route | None = None  # what is left of it

    def apply(self, state: State) -> None:
        force = self.subject(state)
        force.came_from, force.route, force.inside, force.aboard = force.hex, self.route, False, ""
        state.lift(force)
        state.place(force, self.to)


class ForceHeld(ForceFact, frozen=True, kw_only=True, tag="empires.force_held"):
    month: int
    needs: int  # on 1D6, to move that month

    def apply(self, state: State) -> None:
        holds = self.subject(state).holds
        holds[self.month] = max(self.needs, holds.get(self.month, 0))


class TacticSet(ForceFact, frozen=True, kw_only=True, tag="empires.tactic_set"):
    tactic: str

    def apply(self, state: State) -> None:
        self.subject(state).tactic = self.tactic


class PolicySet(Event, frozen=True, kw_only=True, tag="empires.policy_set"):
    realm: SeatId
    force: str  # empty for the whole realm
    key: str
    value: str | int

    def apply(self, state: State) -> None:
        realm = state.realms[self.realm]
        (realm.forces[self.force].policies if self.force else realm.policies)[self.key] = self.value


class PieceNamed(Event, frozen=True, kw_only=True, tag="empires.piece_named"):
    realm: SeatId
    piece: str
    name: str

    def apply(self, state: State) -> None:
        realm = state.realms[self.realm]
        if force := realm.force_with(self.piece):
            force.units[self.piece] = replace(force.units[self.piece], name=self.name)
        elif self.piece in realm.recruits:
            realm.recruits[self.piece] = replace(realm.recruits[self.piece], name=self.name)
        else:
            (realm.forces.get(self.piece) or realm.fleets[self.piece]).name = self.name


class ShipsChanged(Event, frozen=True, kw_only=True, tag="empires.ships_changed"):
    """A fleet begins with its first ship and ends with its last."""

    realm: SeatId
    fleet: str
    hex: Hex
    change: int
    cause: str

    def apply(self, state: State) -> None:
        realm = state.realms[self.realm]
        if self.fleet not in realm.fleets:
            realm.fleets[self.fleet] = Fleet(realm=self.realm, id=self.fleet, hex=self.hex, ships=0)
            realm.note_id(self.fleet)
            state.place(realm.fleets[self.fleet], self.hex)
        realm.fleets[self.fleet].ships += self.change
        if not realm.fleets[self.fleet].ships:
            state.lift(realm.fleets.pop(self.fleet))


class FleetMoved(Event, frozen=True, kw_only=True, tag="empires.fleet_moved"):
    realm: SeatId
    fleet: str
    to: Hex
    cause: str
    route: Route | None = None  # what is left of it

    def apply(self, state: State) -> None:
        fleet = state.realms[self.realm].fleets[self.fleet]
        pieces: list[Force | Fleet] = [fleet, *state.aboard(fleet)]
        for piece in pieces:
            state.lift(piece)
            state.place(piece, self.to)
        fleet.route = self.route


def _resize(force: Force, id: str, models: int, points: int) -> None:
    unit = force.units[id]
    force.units[id] = replace(unit, models=unit.models + models, points=unit.points + points)
    if not force.units[id].models:
        del force.units[id]
