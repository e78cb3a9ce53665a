"""One side's sheet, order by order. The resolver plays it on the true state, and a receipt on the side's knowledge."""

from collections.abc import Iterator, Sequence

from rules.boards.squares import Cell, distance
from rules.kernel.events import EVERYONE, Event, Verdict
from rules.kernel.verbs import Order
from rules.tactics import fire, movement
from rules.tactics.events import (
    CaptureAdvanced,
    CaptureSeen,
    DepthChanged,
    PowerUsed,
    RepairsSet,
    UnitMoved,
    UnitRepaired,
    UnitUnloaded,
    about,
    placed,
)
from rules.tactics.reasons import verdict
from rules.tactics.sight import Sight
from rules.tactics.state import Side, State, Unit
from rules.tactics.tables import BUILDING_POINTS, FACTORIES, FULL_HP, MEDIC_HP, POWER_COST, UNITS
from rules.tactics.victory import eliminate, hand_over

_MOVES = ("MOVE", "LOAD")
_AFTER_MOVE = ("CAPTURE", "DIVE", "SURFACE")


class Skipped(Exception):
    """An order is impossible. It is raised before the order has changed anything."""

    def __init__(self, reason: str, **facts: str | int) -> None:
        self.reason, self.facts = reason, facts


class Turn:
    """Each event that it yields must be applied before the next is asked for."""

    def __init__(self, state: State, side: Side) -> None:
        self.state, self.side = state, side
        occupants = state.occupants()
        # The sheet was written from the report, so its routes and labels mean the enemies as they were there.
        self._reported = {label: occupants[contact.cell] for label, contact in side.contacts.items()}
        self._purse = side.funds  # before any purchase
        self._moved: set[str] = set()
        self._done: dict[str, str] = {}  # by unit, the reason to give its later orders

    def before_fire(self, sheet: Sequence[Order]) -> Iterator[Order]:
        """The lines but FIRE, in the order of play."""
        yield from (order for order in sheet if order.verb in ("POWER", "REPAIR"))
        yield from (order for order in sheet if order.verb == "BUY")
        queue = [order for order in sheet if order.verb in (*_MOVES, *_AFTER_MOVE, "UNLOAD")]
        waiting: dict[str, list[Order]] = {}  # by the unit whose move they follow
        while queue:
            order = queue.pop(0)
            mover = self._waits_for(order)
            if mover and any(other.verb in _MOVES and other["unit"] == mover for other in queue):
                waiting.setdefault(mover, []).append(order)
                continue
            yield order
            if order.verb in _MOVES:
                queue[:0] = waiting.pop(order["unit"], ())

    def _waits_for(self, order: Order) -> str:
        """The unit whose move this line must follow. A move sent as a correction goes last on the sheet."""
        unit = self.side.units.get(order["unit"])
        if unit is None or order.verb in _MOVES:
            return ""
        if order.verb == "UNLOAD" and unit.aboard:
            transport = self.side.units[unit.aboard]
            can_unload = movement.can_unload(self.state, transport, transport.cell)
            return "" if can_unload and self._landing(unit, order.all("cells")) else transport.id
        return unit.id

    def capturers(self) -> list[Unit]:
        """The units in the middle of a capture."""
        buildings = self.state.buildings
        return [
            unit
            for unit in self.side.units.values()
            if not unit.aboard and unit.cell in buildings and buildings[unit.cell].points < BUILDING_POINTS
        ]

    def idle_capturers(self, sheet: Sequence[Order]) -> list[Unit]:
        ordered = {order["unit"] for order in sheet if order.verb != "REPAIR"}
        return [unit for unit in self.capturers() if unit.id not in ordered]

    def carry_out(self, order: Order) -> Iterator[Event]:
        """Any order but FIRE and GENERAL. Its verdict comes last."""
        acts = {
            "POWER": self._power,
            "REPAIR": self._repair,
            "BUY": self._buy,
            "MOVE": self._move,
            "LOAD": self._load,
            "UNLOAD": self._unload,
            "CAPTURE": self._capture,
            "DIVE": self._change_depth,
            "SURFACE": self._change_depth,
        }
        try:
            self._must_be_playing()
            yield from acts[order.verb](order)
        except Skipped as skipped:
            yield self._verdict(order, skipped.reason, **skipped.facts)

    def aim(self, order: Order) -> tuple[Unit, Unit] | Verdict:
        """The attacker and target of a FIRE, which then counts as made; or why there is none."""
        try:
            self._must_be_playing()
            unit = self._unit(order["unit"])
            if not unit.kind.is_armed:
                raise Skipped("unarmed", unit=unit.id)
            if self.state.rules.ammunition and not unit.ammo and not unit.kind.second:
                raise Skipped("no_ammo", unit=unit.id)
            self._must_be_free(unit)
            if unit.kind.is_indirect and unit.id in self._moved:
                raise Skipped("moved_indirect", unit=unit.id)
            target = self._first_target(unit, order.all("targets"))
        except Skipped as skipped:
            return self._verdict(order, skipped.reason, **skipped.facts)
        self._done[unit.id] = "has_acted"
        return unit, target

    def _verdict(self, order: Order, reason: str, **facts: str | int) -> Verdict:
        return verdict(self.side.id, order, reason, **facts)

    def _must_be_playing(self) -> None:
        if self.side.is_out or self.state.outcome:
            raise Skipped("side_out" if self.side.is_out else "game_over")

    def _unit(self, id: str) -> Unit:
        if id not in self.side.units:
            raise Skipped("no_unit", unit=id)
        return self.side.units[id]

    def _must_be_free(self, unit: Unit) -> None:
        if unit.aboard:
            raise Skipped("is_aboard", unit=unit.id, transport=unit.aboard)
        if unit.id in self._done:
            raise Skipped(self._done[unit.id], unit=unit.id)

    def _cell(self, cell: Cell) -> Cell:
        if cell not in self.state.ground.board:
            raise Skipped("no_cell", cell=cell)
        return cell

    # Before anything moves.

    def _power(self, order: Order) -> Iterator[Event]:
        side = self.side
        if not side.general:
            raise Skipped("no_generals")
        if side.id in self.state.powers:
            raise Skipped("power_spent")
        if side.meter < POWER_COST:
            raise Skipped("meter_low", meter=side.meter, cost=POWER_COST)
        yield PowerUsed(audience=EVERYONE, side=side.id, power=side.general, cost=POWER_COST)
        for unit in side.units.values() if side.general == "MEDIC" else ():
            if gained := min(MEDIC_HP, FULL_HP - unit.hp):
                yield UnitRepaired(**about(unit), gained=gained, cost=0)
        yield self._verdict(order, "power_used", power=side.general)

    def _repair(self, order: Order) -> Iterator[Event]:
        unit, is_on = self._unit(order["unit"]), order["answer"] == "ON"
        yield RepairsSet(**about(unit), is_on=is_on)
        yield self._verdict(order, "repairs_on" if is_on else "repairs_off", unit=unit.id)

    def _buy(self, order: Order) -> Iterator[Event]:
        side, type, cell = self.side, order["type"], self._cell(order["cell"])
        self._must_be_site(type, cell)
        if cell in self.state.occupants():
            raise Skipped("cell_taken", cell=cell)
        if (cost := UNITS[type].cost) > side.funds:
            raise Skipped("funds_low" if cost > self._purse else "funds_spent", type=type, cost=cost, funds=side.funds)
        yield (new := placed(side, type, cell, "bought"))
        self._done[new.unit] = "just_built"
        yield self._verdict(order, "bought", unit=new.unit, type=type, cell=cell, cost=new.cost, funds=side.funds)

    def _must_be_site(self, type: str, cell: Cell) -> None:
        state, kind = self.state, UNITS[type]
        if type == "CARRIER" and not state.rules.carrier:
            raise Skipped("no_carriers")
        match state.rules.mode, state.stage:
            case "conquest", "turn":
                cells = [own for own in state.owned(self.side.id) if state.ground[own].builds == kind.domain]
                if not cells:
                    raise Skipped("no_such_factory", terrain=FACTORIES[kind.domain])
                if cell not in cells:
                    raise Skipped("no_factory", cell=cell, terrain=FACTORIES[kind.domain], cells=" ".join(cells))
            case "war", "setup":
                if state.zones.get(cell) != self.side.id:
                    raise Skipped("outside_zone", cell=cell)
                if kind.gear not in state.ground[cell].costs:
                    raise Skipped("cannot_stand", type=type, cell=cell, terrain=state.ground[cell].name)
            case mode, _:
                raise Skipped("too_early" if mode == "conquest" else "nothing_built")

    # The movement phase.

    def _move(self, order: Order) -> Iterator[Event]:
        unit = self._unit(order["unit"])
        way = self._way(unit, order.all("route"))
        if way:
            yield from self._follow(order, unit, way)
        else:
            yield self._verdict(order, "already_there", unit=unit.id, cell=unit.cell)

    def _load(self, order: Order) -> Iterator[Event]:
        unit, transport = self._unit(order["unit"]), self._unit(order["transport"])
        if unit.kind.class_ not in transport.kind.carries:
            raise Skipped("cannot_carry", unit=unit.id, transport=transport.id)
        self._must_be_free(transport)
        if transport.id in self._moved:
            raise Skipped("transport_moved", transport=transport.id)
        yield from self._follow(order, unit, self._way(unit, [transport.cell]), transport)

    def _way(self, unit: Unit, stops: Sequence[Cell]) -> list[Cell]:
        ground = self.state.ground
        for cell in map(self._cell, stops):
            if unit.kind.gear not in ground[cell].costs:
                raise Skipped("impassable", unit=unit.id, cell=cell, terrain=ground[cell].name)
        self._must_be_free(unit)
        if unit.id in self._moved:
            raise Skipped("has_moved", unit=unit.id)
        if self.state.rules.fuel and not unit.fuel:
            raise Skipped("no_fuel", unit=unit.id)
        way = movement.route(self.state, unit, stops, self._reported_cells())
        if way is None:
            raise Skipped("no_route", cell=unit.cell, goal=stops[-1])
        return way

    def _reported_cells(self) -> set[Cell]:
        return {enemy.cell for enemy in self._reported.values() if not self.state.sides[enemy.side].is_out}

    def _follow(self, order: Order, unit: Unit, way: list[Cell], transport: Unit | None = None) -> Iterator[Event]:
        others = {cell: other for cell, other in self.state.occupants().items() if other is not unit}
        steps = movement.affordable(self.state, unit, way)
        reason, goal = "moved" if steps == way else "out_of_points", way[-1]
        if blocked := next((cell for cell in steps if cell in others and others[cell].side != unit.side), None):
            steps, goal = steps[: steps.index(blocked)], blocked
            reason = "met_enemy" if blocked in self._reported_cells() else "ambushed"

        facts: dict[str, str | int] = {"unit": unit.id}
        if transport and reason != "ambushed":
            is_full = len(self.side.passengers(transport)) >= transport.kind.seats
            reason = "transport_full" if is_full else "loaded" if reason == "moved" else "transport_far"
            facts["transport"] = transport.id
        while reason != "loaded" and steps and steps[-1] in others:
            if reason in ("moved", "out_of_points"):
                reason, goal, facts["other"] = "met_friend", steps[-1], others[steps[-1]].id
            steps.pop()

        route = (unit.cell, *steps)
        if steps:
            self._moved.add(unit.id)
            yield UnitMoved(**about(unit), route=route, boards=transport.id if transport and reason == "loaded" else "")
        elif reason == "transport_full":
            reason = "no_seat"
        elif reason != "ambushed":
            reason, goal = "no_room" if way[0] in others else "too_slow", way[0]
        if reason == "ambushed":
            self._done[unit.id] = "was_ambushed"
        yield self._verdict(order, reason, **facts, cell=unit.cell, goal=goal, route=" ".join(route))

    def _unload(self, order: Order) -> Iterator[Event]:
        unit = self._unit(order["unit"])
        if not unit.aboard:
            raise Skipped("not_aboard", unit=unit.id)
        transport = self.side.units[unit.aboard]
        if transport.aboard or self._done.get(transport.id) == "just_unloaded":
            raise Skipped("nested", unit=unit.id, transport=transport.id)
        if self._done.get(transport.id) != "has_unloaded":
            self._must_be_free(transport)
        if not movement.can_unload(self.state, transport, transport.cell):
            raise Skipped("no_landing", transport=transport.id)
        cell = self._landing(unit, order.all("cells"))
        if cell is None:
            raise Skipped("stays_aboard", unit=unit.id, cell=transport.cell)
        self._done |= {unit.id: "just_unloaded", transport.id: "has_unloaded"}
        yield UnitUnloaded(**about(unit), transport=transport.id, cell=cell)
        yield self._verdict(order, "unloaded", unit=unit.id, transport=transport.id, cell=cell)

    def _landing(self, passenger: Unit, cells: Sequence[Cell]) -> Cell | None:
        open, taken = self.state.ground.costs(passenger.kind.gear), self.state.occupants()
        usable = (cell for cell in cells if cell in open and cell not in taken)
        return next((cell for cell in usable if distance(cell, passenger.cell) == 1), None)

    def _capture(self, order: Order) -> Iterator[Event]:
        unit = self._unit(order["unit"])
        if unit.kind.class_ != "infantry":
            raise Skipped("cannot_capture")
        self._must_be_free(unit)
        building, terrain = self.state.buildings.get(unit.cell), self.state.ground[unit.cell].name
        if building is None or building.owner == unit.side:
            raise Skipped("own_building" if building else "no_building", unit=unit.id, cell=unit.cell)
        points = max(0, building.points - unit.hp)
        yield from self.capture(unit)
        reason = "capturing" if points else "captured"
        yield self._verdict(order, reason, unit=unit.id, cell=unit.cell, terrain=terrain, points=points)

    def capture(self, unit: Unit) -> Iterator[Event]:
        state, cell = self.state, unit.cell
        owner, points = state.buildings[cell].owner, max(0, state.buildings[cell].points - unit.hp)
        if owner == unit.side or state.outcome:
            return  # an HQ has just fallen, and this building with it
        self._done[unit.id] = "has_acted"
        yield CaptureAdvanced(**about(unit), cell=cell, points=points)
        if points:
            for id in state.sides:
                if id != unit.side and (id == owner or not state.rules.fog):
                    yield CaptureSeen(audience=(id,), viewer=id, cell=cell, side=unit.side, points=points)
            return
        if state.ground[cell].name == "hq":
            yield from eliminate(state, state.sides[owner], "hq", heir=unit.side)
        else:
            yield from hand_over(state, cell, unit.side)

    def _change_depth(self, order: Order) -> Iterator[Event]:
        unit, dives = self._unit(order["unit"]), order.verb == "DIVE"
        if unit.kind.class_ != "submarine":
            raise Skipped("not_a_sub", unit=unit.id)
        self._must_be_free(unit)
        if unit.is_dived == dives:
            raise Skipped("already_dived" if dives else "already_surfaced", unit=unit.id)
        if dives and self.state.rules.fuel and not unit.fuel:
            raise Skipped("no_fuel", unit=unit.id)
        self._done[unit.id] = "has_acted"
        yield DepthChanged(**about(unit), is_dived=dives)
        yield self._verdict(order, "dived" if dives else "surfaced", unit=unit.id)

    # The fire phase.

    def _first_target(self, unit: Unit, listed: Sequence[str]) -> Unit:
        sight = Sight(self.state, unit.side)
        seen = {enemy.cell: enemy for enemy in self.state.on_map() if enemy.side != unit.side and sight.shows(enemy)}
        misses = []
        for name in listed:
            try:
                return self._target(unit, name, seen)
            except Skipped as skipped:
                misses.append(skipped)
        raise misses[0]

    def _target(self, unit: Unit, name: str, seen: dict[Cell, Unit]) -> Unit:
        if name == "ANY":
            if best := fire.best_target(self.state, unit, seen.values()):
                return best
            raise Skipped("no_target", unit=unit.id)
        reported = self._reported.get(name)
        if reported and not reported.hp:
            raise Skipped("contact_destroyed", target=name)
        cell = reported.cell if reported else name
        if name not in self.state.ground.board and cell not in seen:
            raise Skipped("contact_gone", target=name)
        ranges, steps = fire.ranges(self.state, unit), distance(unit.cell, cell)
        if steps not in ranges:
            span = f"{ranges[0]}-{ranges[-1]}" if len(ranges) > 1 else str(ranges[0])
            raise Skipped("out_of_range", unit=unit.id, target=name, cell=unit.cell, distance=steps, range=span)
        if cell not in seen:
            raise Skipped("nothing_there", target=name)
        if fire.aim(self.state, unit, seen[cell]) is None:
            raise Skipped("cannot_hurt", unit=unit.id, target=name)
        return seen[cell]
