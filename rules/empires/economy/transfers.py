"""Units, models, points and ships change hands. Where a force is None, the reserve is meant."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.armies import gain_provisions, merge
from rules.empires.economy.budgets import STEP, has_budgets, is_budget, weight
from rules.empires.economy.events import ForceStationed, UnitResized, UnitsPosted, UnitsReserved, roster_of
from rules.empires.economy.sites import depot, in_siege, mainland, require_berth, require_open
from rules.empires.events.armies import (
    ForceHeld,
    ForceRaised,
    ModelsTransferred,
    ShipsChanged,
    TroopsLost,
    UnitsTransferred,
)
from rules.empires.events.base import about
from rules.empires.limits import largest_force
from rules.empires.pieces import Fleet, Force, Realm, Unit
from rules.empires.sea.tables import POINTS_A_SHIP
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

MODELS_A_MONTH = 5


class Parties:
    """Who gives, who receives, and whether they can reach each other."""

    def __init__(self, state: State, realm: Realm) -> None:
        self.state, self.realm = state, realm
        self.is_deploying = state.now.stage in ("deployment", "spring")
        # All that one giver sends to NEW makes one new force or fleet, unless it names different hexes.
        self.offshoots: dict[tuple[str, Hex], str] = {}

    def force(self, id: str) -> Force | None:
        if id != "RESERVE" and id not in self.realm.forces:
            raise Impossible("no-new-force") if id == "NEW" else Impossible("gone", piece=id)
        return self.realm.forces.get(id)

    def receiver(self, giver: str, order: Order) -> str:
        """Its id, or NEW if it has yet to be formed."""
        return self.offshoots.get((giver, order["hex"]), "NEW") if order["to"] == "NEW" else order["to"]

    def note_offshoot(self, giver: str, hex: Hex, id: str) -> None:
        self.offshoots[giver, hex] = self.offshoots[giver, ""] = id

    def require_reach(self, source: Force | None, target: Force | None, is_food: bool = False) -> None:
        ends = [force for force in (source, target) if force]
        if len({bool(force.aboard) for force in ends}) > 1:
            raise Impossible("ship-and-shore")
        if source and target and source.hex == target.hex:
            if source.inside != target.inside:
                raise Impossible("walls-between", hex=source.hex)
        elif not self.is_deploying:
            raise Impossible("apart", piece=ends[0].id, other=ends[-1].id)
        elif tied := [force for force in ends if (force.inside if is_food else in_siege(self.state, force))]:
            raise Impossible("in-siege", piece=tied[0].id)

    def require_berths(self, fleet: Fleet, ships: int, more_points: int = 0) -> None:
        if sum(force.points for force in self.state.aboard(fleet)) + more_points > ships * POINTS_A_SHIP:
            raise Impossible("ships-needed", fleet=fleet.id, points=POINTS_A_SHIP)


class Troops:
    def __init__(self, parties: Parties, models_received: Counter[str]) -> None:
        self.parties, self.state, self.realm = parties, parties.state, parties.realm
        self.models_received = models_received

    def units(self, order: Order) -> Iterator[Event]:
        source = self.parties.force(order["from"])
        held = source.units if source else self.realm.recruits
        units = tuple(unit for unit in held.values() if order["what"] in ("ALL", unit.id))
        if not units and source:
            raise Impossible("not-in-force", unit=order["what"], piece=source.id)
        if not units:
            raise Impossible("reserve-empty" if order["what"] == "ALL" else "not-in-reserve", unit=order["what"])
        # His force would promote another, and so make characters out of nothing.
        if order["what"] != "ALL" and order["to"] != "NONE" and _is_captain(units[0]):
            raise Impossible("captain-stays", unit=units[0].id)
        if source and any(unit.lord for unit in units):
            self._require_size(source.id, [unit for unit in held.values() if unit not in units])
        if order["to"] == "NONE":
            yield from self._disband(source, units)
        elif order["to"] == "RESERVE":
            self.parties.require_reach(source, None)
            units = tuple(unit for unit in units if not _is_captain(unit))
            yield UnitsReserved(audience=(self.realm.id,), realm=self.realm.id, units=units, cause="transfer")
        else:
            target = yield from self._receiver(source, order, units)
            if source is None:
                yield UnitsPosted(**about(target), units=units, cause="order")
            elif order["what"] == "ALL":
                left_behind = source.provisions if source.hex != target.hex else 0
                yield from merge(self.state, source, target, "order")
                yield from gain_provisions(self.state, target, left_behind, "merger")
            else:
                yield UnitsTransferred(**about(source), units=(order["what"],), to=target.id)

    def points(self, order: Order, points: int) -> Iterator[Event]:
        if "STOCK" in (order["from"], order["to"]):
            raise Impossible("points-not-stocked")
        if not has_budgets(self.state.scenario):
            raise Impossible("whole-units")
        if points % STEP:
            raise Impossible("in-steps", points=STEP)
        source = self.parties.force(order["from"])
        budgets = list(filter(is_budget, (source.units if source else self.realm.recruits).values()))
        if points > (held := weight(budgets)):
            raise (
                Impossible("too-few", piece=source.id, count=held)
                if source
                else Impossible("reserve-short", count=held)
            )
        parts = []
        for unit in budgets:
            if models := min(unit.models, points * unit.models // max(1, unit.points)):
                parts.append(_part(unit, models))
                points -= parts[-1].points
        yield from self._split(source, order, parts)

    def models(self, order: Order, models: int) -> Iterator[Event]:
        source, unit = self._unit(order["from"])
        if models > unit.models:
            raise Impossible("too-few", piece=unit.id, count=unit.models)
        part, budgets = _part(unit, models), has_budgets(self.state.scenario)
        if not order["to"].startswith("U"):
            if order["to"] != "NONE" and (unit.is_character or not budgets):
                raise Impossible("whole-units")
            yield from self._split(source, order, [part])
            return
        target, receiver = self._unit(order["to"])
        self.parties.require_reach(source, target)
        if unit.is_character or (unit.category, unit.hired) != (receiver.category, receiver.hired):
            raise Impossible("unlike-units", unit=unit.id, other=receiver.id)
        is_limited = not budgets and self.state.now.stage != "deployment"
        if is_limited and self.models_received[receiver.id] + models > MODELS_A_MONTH:
            raise Impossible("too-many-models", count=MODELS_A_MONTH)
        if target is None:
            self._require_size(receiver.id, [receiver, part])
        elif target is not source:
            self._require_room(source, target, [part])
        self.models_received[receiver.id] += models
        if source and target:
            yield ModelsTransferred(
                **about(source),
                unit=unit.id,
                to_force=target.id,
                to_unit=receiver.id,
                models=models,
                points=part.points,
            )
        else:
            yield self._resized(unit.id, -models, -part.points)
            yield self._resized(receiver.id, models, part.points)

    def _split(self, source: Force | None, order: Order, parts: Sequence[Unit]) -> Iterator[Event]:
        """Each part bears the id of the unit that it is taken from."""
        if order["to"] == "NONE":
            yield from self._disband(source, parts)
            return
        target = yield from self._receiver(source, order, parts)
        for part in parts:
            yield self._resized(part.id, -part.models, -part.points)
            posted = (replace(part, id=self.realm.next_id("U")),)
            yield UnitsPosted(**about(target), units=posted, cause="split" if source else "order")

    def _disband(self, source: Force | None, units: Sequence[Unit]) -> Iterator[Event]:
        if source:
            yield TroopsLost(**about(source), losses={u.id: (u.models, u.points) for u in units}, cause="disbanded")
        else:
            yield from (replace(self._resized(u.id, -u.models, -u.points), cause="disbanded") for u in units)

    def _receiver(self, source: Force | None, order: Order, units: Sequence[Unit]) -> Generator[Event, None, Force]:
        """The force that the order names, with room for the units. It is formed if need be."""
        giver = source.id if source else "RESERVE"
        if (id := self.parties.receiver(giver, order)) != "NEW" and (target := self.parties.force(id)):
            if target is source:
                raise Impossible("same-piece")
            if order["hex"] not in ("", target.hex):
                raise Impossible("elsewhere", piece=target.id, hex=order["hex"])
            self.parties.require_reach(source, target)
            self._require_room(source, target, units)
            return target
        id, hex = self.realm.next_id("F"), self._birthplace(source, order["hex"])
        self._require_size(id, units)
        yield ForceRaised(audience=(self.realm.id,), realm=self.realm.id, force=id, hex=hex)
        self.parties.note_offshoot(giver, hex, id)
        target = self.realm.forces[id]
        for month, needs in source.holds.items() if source else ():
            yield ForceHeld(**about(target), month=month, needs=needs)
        if source and source.hex == hex and (source.inside or source.aboard):
            yield ForceStationed(
                **about(target), inside=source.inside, aboard=source.aboard, embarked_on=source.embarked_on
            )
        return target

    def _birthplace(self, source: Force | None, hex: Hex) -> Hex:
        if source and hex in ("", source.hex):
            return source.hex
        if source and not self.parties.is_deploying:
            raise Impossible("elsewhere", piece=source.id, hex=hex)
        self.parties.require_reach(source, None)
        home = depot(self.state, self.realm.id)
        if home is None:
            raise Impossible("no-depot")
        if hex not in ("", home):
            require_open(self.state, self.realm.id, hex)
            if hex not in mainland(self.state, self.realm.id):
                raise Impossible("formed-overseas", hex=hex)
        return hex or home

    def _unit(self, id: str) -> tuple[Force | None, Unit]:
        force, roster = self.realm.force_with(id), roster_of(self.realm, id)
        if id not in roster:
            raise Impossible("gone", piece=id)
        if force is None and not self.parties.is_deploying:
            raise Impossible("reserve-shut")
        return force, roster[id]

    def _resized(self, unit: str, models: int, points: int) -> UnitResized:
        realm = self.realm.id
        return UnitResized(audience=(realm,), realm=realm, unit=unit, models=models, points=points, cause="transfer")

    def _require_room(self, source: Force | None, target: Force, units: Sequence[Unit]) -> None:
        if weight(units):
            self._require_size(target.id, [*target.units.values(), *units])
        if target.aboard and not (source and source.aboard == target.aboard):
            fleet = self.realm.fleets[target.aboard]
            self.parties.require_berths(fleet, fleet.ships, weight(units))

    def _require_size(self, id: str, units: Sequence[Unit]) -> None:
        if weight(units) > (most := largest_force(self.state.scenario, units)):
            raise Impossible("too-large", piece=id, points=most)


def _is_captain(unit: Unit) -> bool:
    return unit.is_character and not (unit.points or unit.level)


def _part(unit: Unit, models: int) -> Unit:
    return replace(unit, models=models, points=unit.cost_of(models))


def pass_ships(parties: Parties, order: Order, ships: int) -> Iterator[Event]:
    realm, to = parties.realm, parties.receiver(order["from"], order)
    for id in order["from"], to:
        if id not in ("NEW", "NONE", *realm.fleets):
            raise Impossible("gone", piece=id)
    source, target = realm.fleets[order["from"]], realm.fleets.get(to)
    hex = target.hex if target else order["hex"] or source.hex
    if ships > source.ships:
        raise Impossible("too-few", piece=source.id, count=source.ships)
    if target and order["hex"] not in ("", hex):
        raise Impossible("elsewhere", piece=target.id, hex=order["hex"])
    if hex != source.hex and not parties.is_deploying:
        raise (
            Impossible("apart", piece=source.id, other=to)
            if target
            else Impossible("elsewhere", piece=source.id, hex=hex)
        )
    if hex != source.hex and to == "NEW":
        require_berth(parties.state, realm.id, hex)
    if ships == source.ships and parties.state.aboard(source):
        raise Impossible("ships-needed", fleet=source.id, points=POINTS_A_SHIP)
    parties.require_berths(source, source.ships - ships)
    if to == "NEW":
        to = realm.next_id("V")
        parties.note_offshoot(source.id, hex, to)
    for id, at, change in (source.id, source.hex, -ships), (to, hex, ships):
        if id != "NONE":
            yield ShipsChanged(audience=(realm.id,), realm=realm.id, fleet=id, hex=at, change=change, cause="transfer")
