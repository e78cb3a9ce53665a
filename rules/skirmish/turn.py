"""One side's turn, line by line. A receipt plays the same code without dice, on what the side knows."""

from collections import Counter
from collections.abc import Generator, Iterator

from rules.boards.table import CM, Point, bearing, distance, length, read_point, region, towards, written
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible
from rules.skirmish import combat
from rules.skirmish.events import UnitLoaded, UnitMoved, UnitUnloaded, UnitWithdrew
from rules.skirmish.events.units import about
from rules.skirmish.fire import Forecast, Gunnery
from rules.skirmish.formation import Room, routes_for
from rules.skirmish.melee import Assault
from rules.skirmish.movement import march, passage, plan, point_in
from rules.skirmish.reasons import verdict
from rules.skirmish.sight import look
from rules.skirmish.state import Side, State
from rules.skirmish.tables import BOARDING, DOWNHILL_RANGE, FREE_RIDERS, SIDEARMS
from rules.skirmish.troops import Contact, Unit, number

Facts = dict[str, str | int]
Action = Generator[Event, None, tuple[str, Facts]]  # it returns its verdict's reason


class Turn:
    """Each event must be applied before the next is asked for. With no dice, attacks are foreseen and nobody looks."""

    def __init__(self, state: State, side: Side, dice: Dice | None = None) -> None:
        self.state, self.side, self.dice = state, side, dice
        self.spent = Counter[str]()  # AP, by unit
        self.forecasts: dict[str, Forecast] = {}  # of the last line, by label
        self._halted = set[str]()
        self._reported = {id for id, label in side.labels.items() if label in side.contacts}

    def ap_left(self, unit: Unit) -> int:
        return unit.kind.ap - self.spent[unit.id]

    def carry_out(self, order: Order) -> Iterator[Event]:
        """The last event is its verdict."""
        self.forecasts = {}
        actions = {
            "MOVE": self._move,
            "FIRE": self._fire,
            "MELEE": self._melee,
            "LOAD": self._load,
            "UNLOAD": self._unload,
            "WITHDRAW": self._withdraw,
        }
        try:
            unit = self._unit(order["unit"])
            reason, facts = yield from actions[order.verb](unit, order)
            facts["left"] = self.ap_left(unit)
        except Impossible as impossible:
            reason, facts = impossible.reason, impossible.facts
        yield verdict(self.side.id, order, reason, (), **({"unit": order["unit"]} | facts))

    def _unit(self, id: str) -> Unit:
        if id not in self.side.units:
            raise Impossible("unit_gone" if 0 < number(id) <= self.side.units_made else "no_unit", unit=id)
        return self.side.units[id]

    def _must_be_ready(self, unit: Unit) -> None:
        if unit.aboard:
            raise Impossible("is_aboard", transport=unit.aboard)
        self._must_have_ap(unit)

    def _must_have_ap(self, unit: Unit) -> None:
        if not self.ap_left(unit):
            raise Impossible("no_ap")

    def _look(self) -> Iterator[Event]:
        return look(self.state) if self.dice else iter(())

    def _move(self, unit: Unit, order: Order) -> Action:
        waypoints = [point_in(self.state.table, unit.kind, text) for text in order.all("route")]
        self._must_be_ready(unit)
        if unit.id in self._halted:
            raise Impossible("halted")
        if (route := plan(self.state, unit, waypoints, self.side.contacts.values(), self.ap_left(unit))) is None:
            raise Impossible("no_route", point=written(waypoints[-1]))
        if len(route) == 1:
            raise Impossible("already_there", point=written(unit.at))
        if (went := march(self.state, self.side, unit, route, self.ap_left(unit), self._reported)) is None:
            raise Impossible("hemmed_in")
        self.spent[unit.id] += went.ap
        if len(went.route) > 1:
            yield UnitMoved(**about(self.side, unit), route=went.route, figures=went.figures, facing=went.facing)
        if self.dice:
            yield from look(self.state, passage(self.state, self.side, unit, went.scouted))
        if went.halt:
            self._halted.add(unit.id)
        walked = length(went.route)
        short = max(0, length(route) - walked)
        is_out_of_ap = length(route) > went.ap * self.state.sky.move(unit.kind, unit.options) and not self.ap_left(unit)
        reason = went.halt or ("moved" if short < CM // 2 else "moved_short" if is_out_of_ap else "moved_near")
        return reason, {"point": written(went.figures[0]), "distance": walked, "short": short, "ap": went.ap}

    def _fire(self, unit: Unit, order: Order) -> Action:
        mount, wanted = order["weapon"], order.all("targets")
        if not unit.weapons:
            raise Impossible("unarmed")
        if mount and all(weapon.mount != mount for weapon in unit.weapons):
            raise Impossible("no_such_weapon", weapon=mount)
        if self.state.sky.forbids(unit.weapons[0]):
            raise Impossible("flame_out")
        self._must_be_ready(unit)
        contacts = self._meant(unit, wanted, max(each.longest for each in unit.weapons) * DOWNHILL_RANGE // 100)
        real = combat.behind_labels(self.state, self.side)
        unseen = [at for each in contacts for at in real[each.label].figures if at not in each.figures]
        gunnery = Gunnery(self.state, unit, contacts, self.side.units.values(), mount, unseen)
        if self.dice:
            attacked = yield from combat.volley(self.state, self.side, gunnery, wanted, self.dice)
        else:
            attacked = list(self._foresee(gunnery, wanted))
        return "fired", self._attacked(unit, gunnery, wanted, attacked)

    def _melee(self, unit: Unit, order: Order) -> Action:
        wanted = order.all("targets")
        if not unit.sidearm:
            raise Impossible("no_melee")
        self._must_be_ready(unit)
        assault = Assault(self.state, unit, self._meant(unit, wanted, SIDEARMS[unit.sidearm].reach))
        if self.dice:
            attacked = yield from combat.melee(self.state, self.side, assault, wanted, self.dice)
        else:
            attacked = list(self._foresee(assault, wanted))
        return "fought", self._attacked(unit, assault, wanted, attacked)

    def _meant(self, unit: Unit, wanted: list[str], reach: int) -> list[Contact]:
        """The contacts that are named; and for ANY, those that may be in reach, which spares most lines of sight."""
        reach += max(distance(unit.at, figure) for figure in unit.figures) + 1
        return [
            contact
            for label, contact in self.side.contacts.items()
            if label in wanted or ("ANY" in wanted and any(distance(unit.at, at) <= reach for at in contact.figures))
        ]

    def _foresee(self, attack: Gunnery | Assault, wanted: list[str]) -> dict[str, Forecast]:
        self.forecasts = attack.foresee(wanted)
        return self.forecasts

    def _attacked(self, unit: Unit, attack: Gunnery | Assault, wanted: list[str], attacked: list[str]) -> Facts:
        if attacked:
            self.spent[unit.id] += 1
            return {"targets": ", ".join(attacked)}
        named = [label for label in wanted if label != "ANY"]
        if label := next((label for label in named if label in self.side.contacts), None):
            obstacle = attack.why_not(self.side.contacts[label])
            lengths = {"distance": obstacle.distance, "range": obstacle.range} if obstacle.range else {}
            raise Impossible(obstacle.reason, target=label, **lengths)
        raise Impossible("not_in_sight", target=named[0]) if named else Impossible("no_target")

    def _load(self, unit: Unit, order: Order) -> Action:
        transport = self._unit(order["transport"])
        if unit.kind.gear != "foot":
            raise Impossible("cannot_ride")
        if not transport.kind.seats:
            raise Impossible("not_a_transport", transport=transport.id)
        self._must_be_ready(unit)
        if seats_taken([*self.side.passengers(transport), unit]) > transport.kind.seats:
            raise Impossible("no_seat", transport=transport.id)
        if (gap := distance(unit.at, transport.at)) > BOARDING:
            raise Impossible("too_far", transport=transport.id, distance=gap, range=BOARDING)
        if not routes_for(self.state.table, unit.kind).is_straight(unit.at, transport.at):
            raise Impossible("no_way", transport=transport.id, point=written(unit.at))
        self.spent[unit.id] += 1
        yield UnitLoaded(**about(self.side, unit), transport=transport.id)
        yield from self._look()
        return "loaded", {"transport": transport.id}

    def _unload(self, unit: Unit, order: Order) -> Action:
        wanted = point_in(self.state.table, unit.kind, order["point"]) if order["point"] else None
        if not unit.aboard:
            raise Impossible("not_aboard")
        self._must_have_ap(unit)
        transport = self.side.units[unit.aboard]
        room = Room(self.state.table, unit.kind, self.side.afoot(), self.state.enemy(self.side.id).afoot())

        def is_beside(point: Point) -> bool:
            return distance(point, transport.at) <= BOARDING and room.routes.is_straight(transport.at, point)

        # A transport that was halted is not where its player thought, and its passengers still want to get down.
        wanted = wanted or towards(transport.at, transport.facing + 180, transport.kind.radius + CM)
        if distance(wanted, transport.at) > BOARDING:
            wanted = towards(transport.at, bearing(transport.at, wanted), BOARDING - 1)
        if not (figures := room.gather(wanted, 2 * BOARDING, transport.facing, unit.strength, is_beside)):
            raise Impossible("no_footing", transport=transport.id)
        self.spent[unit.id] += 1
        yield UnitUnloaded(**about(self.side, unit), transport=transport.id, figures=figures)
        yield from self._look()
        is_astray = order["point"] and distance(figures[0], read_point(order["point"])) > CM
        return "unloaded_near" if is_astray else "unloaded", {"point": written(figures[0]), "transport": transport.id}

    def _withdraw(self, unit: Unit, order: Order) -> Action:
        self._must_be_ready(unit)
        if unit.at not in region(self.state.zone(self.side.id)):
            raise Impossible("not_in_zone")
        self.spent[unit.id] += 1
        for each in *self.side.passengers(unit), unit:
            yield UnitWithdrew(**about(self.side, each), at=each.at)
        if self.dice:
            yield from look(self.state, gone={self.side.id + unit.id: "withdrawn"})
        return "withdrew", {}


def seats_taken(passengers: list[Unit]) -> int:
    return len(passengers) - any(unit.type in FREE_RIDERS for unit in passengers)
