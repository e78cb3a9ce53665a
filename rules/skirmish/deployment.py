"""One side's set-up, line by line. A receipt plays the same code."""

from collections.abc import Generator, Iterator, Sequence

from rules.boards.table import CM, region, written
from rules.kernel.events import Event
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible
from rules.skirmish.events import TroopRefilled, UnitPlaced
from rules.skirmish.forces import MAX_UNITS, misfit, placed, spread, tidy
from rules.skirmish.movement import point_in
from rules.skirmish.reasons import verdict
from rules.skirmish.state import Side, State
from rules.skirmish.tables import UNITS
from rules.skirmish.troops import Troop, Unit

Action = Generator[Event, None, tuple[str, dict[str, str | int]]]  # it returns its verdict's reason


class Deployment:
    """Each event must be applied before the next is asked for."""

    def __init__(self, state: State, side: Side) -> None:
        self.state, self.side, self.zone = state, side, state.zone(side.id)

    @staticmethod
    def in_order(sheet: Sequence[Order]) -> list[Order]:
        """A company is refilled before it is placed, wherever the two lines stand."""
        return sorted(sheet, key=lambda order: order.verb != "REFILL")

    def carry_out(self, order: Order) -> Iterator[Event]:
        """The last event is its verdict."""
        try:
            reason, facts = yield from {"BUY": self._buy, "PLACE": self._place, "REFILL": self._refill}[order.verb](
                order
            )
        except Impossible as impossible:
            reason, facts = impossible.reason, impossible.facts
        yield verdict(self.side.id, order, reason, (), **facts)

    def complete(self, sheet: Sequence[Order]) -> Iterator[Event]:
        """Places what the sheet left out: survivors, the leader, and rifles for a side that bought nothing."""
        side, survivors = self.side, list(self.side.reserve.values())
        types = ["LEADER"] * (not self._has_leader()) + ["RIFLES"] * self.default_rifles(sheet)
        given = [
            Troop(id=f"U{n}", type=type, strength=UNITS[type].figures)
            for n, type in enumerate(types, side.units_made + 1)
        ]
        troops = sorted([*survivors, *given], key=lambda troop: troop.type != "LEADER")
        for unit in list(spread(self.state.table, self.zone, side.units.values(), troops)):
            if unit.id in side.reserve:
                yield UnitPlaced(audience=(side.id,), side=side.id, unit=unit, origin="survivor")
            else:
                yield UnitPlaced(audience=(side.id,), side=side.id, unit=unit, origin="default", cost=unit.points)

    def default_rifles(self, sheet: Sequence[Order]) -> int:
        """How many companies the side is given, once that sheet has been played."""
        if sheet and any(each.type != "LEADER" for each in self._all()):
            return 0
        return min(self.side.funds // (UNITS["RIFLES"].figures * UNITS["RIFLES"].points), self._places_left())

    def _places_left(self) -> int:
        """Besides the leader's."""
        return max(0, MAX_UNITS - 1 - sum(each.type != "LEADER" for each in self._all()))

    def _all(self) -> list[Unit | Troop]:
        return [*self.side.units.values(), *self.side.reserve.values()]

    def _has_leader(self) -> bool:
        return any(each.type == "LEADER" for each in self._all())

    def _must_afford(self, cost: int) -> None:
        if cost > self.side.funds:
            raise Impossible("too_dear", cost=cost, funds=self.side.funds)

    def _survivor(self, id: str) -> Troop:
        if id in self.side.reserve:
            return self.side.reserve[id]
        raise Impossible("already_placed" if id in self.side.units else "no_unit", unit=id)

    def _stood(self, troop: Troop, text: str) -> Unit:
        point = point_in(self.state.table, troop.kind, text)
        if point not in region(self.zone):
            raise Impossible("outside_zone", point=text, hint=written(region(self.zone).nearest(point, margin=CM)))
        if unit := placed(self.state.table, self.zone, self.side.units.values(), troop, point):
            return unit
        raise Impossible("no_room", type=troop.type, point=text)

    def _buy(self, order: Order) -> Action:
        kind, options, side = UNITS[order["type"]], tidy(order.all("options")), self.side
        if option := misfit(kind.name, options):
            raise (
                Impossible("two_sidearms")
                if option in kind.options
                else Impossible("bad_option", type=kind.name, option=option)
            )
        if kind.name == "LEADER" and self._has_leader():
            raise Impossible("has_leader")
        if kind.name != "LEADER" and not self._places_left():
            raise Impossible("too_many", most=MAX_UNITS)
        troop = Troop(id=side.next_id, type=kind.name, options=options, strength=kind.figures)
        self._must_afford(troop.points)
        unit = self._stood(troop, order["point"])
        yield UnitPlaced(audience=(side.id,), side=side.id, unit=unit, origin="bought", cost=troop.points)
        return "bought", {
            "unit": unit.id,
            "type": unit.type,
            "point": written(unit.at),
            "cost": troop.points,
            "funds": side.funds,
        }

    def _place(self, order: Order) -> Action:
        unit = self._stood(self._survivor(order["unit"]), order["point"])
        yield UnitPlaced(audience=(self.side.id,), side=self.side.id, unit=unit, origin="survivor")
        return "placed", {"unit": unit.id, "point": written(unit.at)}

    def _refill(self, order: Order) -> Action:
        troop, side = self._survivor(order["unit"]), self.side
        if not (missing := troop.kind.figures - troop.strength):
            raise Impossible("at_full_strength", unit=troop.id)
        self._must_afford(cost := missing * troop.price)
        yield TroopRefilled(
            audience=(side.id,), side=side.id, unit=troop.id, type=troop.type, figures=missing, cost=cost
        )
        return "refilled", {"unit": troop.id, "strength": troop.kind.figures, "cost": cost, "funds": side.funds}
