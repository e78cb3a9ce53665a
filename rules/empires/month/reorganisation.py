"""Units, models and provisions change hands within a hex; then forces that are too small merge."""

from collections import Counter
from collections.abc import Iterator

from rules.boards.hexes import Hex
from rules.empires.armies import merge, regroup
from rules.empires.events.armies import ForceRaised, ModelsTransferred, ProvisionsChanged, TroopsLost, UnitsTransferred
from rules.empires.events.base import about
from rules.empires.events.lands import StockChanged
from rules.empires.month.orders import Month
from rules.empires.orders import skipped, verdict
from rules.empires.pieces import MAX_PROVISIONS, Force, Realm, Unit
from rules.empires.plans import Impossible
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.verbs import Order

TRANSFER = "empires.reorganise.transfer"
STOCKS = "empires.reorganise.stocks"
MODELS_A_MONTH = 5


def reorganisation(month: Month) -> Iterator[Event]:
    state = month.state
    for realm in state.realms_in_order():
        transfers = Transfers(state, realm)
        for order in month.orders(realm.id, "TRANSFER"):
            rule = STOCKS if order["what"] == "PROVISIONS" else TRANSFER
            try:
                yield from transfers.carry_out(order)
            except Impossible as why:
                yield skipped(realm.id, order, why, rule)
            else:
                yield verdict(realm.id, order.line, "done", "noted", rule)
        yield from close_ranks(state, realm)


def close_ranks(state: State, realm: Realm) -> Iterator[Event]:
    limits = state.scenario
    for force in filter(state.stands, list(realm.forces.values())):
        if not force.troops:
            yield from regroup(state, force)
    for force in filter(state.stands, list(realm.forces.values())):
        if force.points < limits.smallest_force:
            others = [other for other in state.forces_at(force.hex) if other.realm == realm.id and other is not force]
            smallest = min(others, key=lambda other: other.points, default=None)
            if smallest and smallest.points + force.points <= limits.force_max:
                yield from merge(state, force, smallest, "too small")
    for force in list(realm.forces.values()):
        if force.troops:
            yield from regroup(state, force)


class Transfers:
    """One realm's transfers, in written order. Each is checked whole before any of it is done."""

    def __init__(self, state: State, realm: Realm) -> None:
        self.state, self.realm = state, realm
        self.offshoots: dict[str, Force] = {}  # all that one force sends to NEW makes one new force
        self.models_received = Counter[str]()

    def carry_out(self, order: Order) -> Iterator[Event]:
        if order["from"] == order["to"]:
            raise Impossible("same-piece")
        if order["what"] == "PROVISIONS":
            return self._provisions(order, order.number("count") or 0)
        if order["what"] == "MODELS":
            return self._models(order, order.number("count") or 0)
        return self._units(order)

    def _units(self, order: Order) -> Iterator[Event]:
        source = self._force(order["from"])
        if order["what"] != "ALL" and order["what"] not in source.units:
            raise Impossible("not-in-force", unit=order["what"], piece=source.id)
        units = list(source.units.values()) if order["what"] == "ALL" else [source.units[order["what"]]]
        if order["to"] == "NONE":
            yield TroopsLost(**about(source), losses={u.id: (u.models, u.points) for u in units}, cause="disbanded")
            return
        if order["to"] == "NEW" and source.id not in self.offshoots:
            id = self.realm.next_id("F")
            yield ForceRaised(audience=(self.realm.id,), realm=self.realm.id, force=id, hex=source.hex)
            self.offshoots[source.id] = self.realm.forces[id]
        target = self._beside(source, order["to"])
        self._has_room(target, sum(unit.points for unit in units))
        if order["what"] == "ALL":
            yield from merge(self.state, source, target, "order")
        else:
            yield UnitsTransferred(**about(source), units=(order["what"],), to=target.id)

    def _models(self, order: Order, models: int) -> Iterator[Event]:
        source, unit = self._unit(order["from"])
        if models > unit.models:
            raise Impossible("too-few", piece=unit.id, count=unit.models)
        points = unit.cost_of(models)
        if order["to"] == "NONE":
            yield TroopsLost(**about(source), losses={unit.id: (models, points)}, cause="disbanded")
            return
        target, receiver = self._unit(order["to"])
        self._beside(source, target.id)
        if unit.is_character or (unit.category, unit.hired) != (receiver.category, receiver.hired):
            raise Impossible("unlike-units", unit=unit.id, other=receiver.id)
        if self.models_received[receiver.id] + models > MODELS_A_MONTH:
            raise Impossible("too-many-models", count=MODELS_A_MONTH)
        if target is not source:
            self._has_room(target, points)
        self.models_received[receiver.id] += models
        yield ModelsTransferred(
            **about(source), unit=unit.id, to_force=target.id, to_unit=receiver.id, models=models, points=points
        )

    def _provisions(self, order: Order, count: int) -> Iterator[Event]:
        source = None if order["from"] == "STOCK" else self._force(order["from"])
        target = None
        if order["to"] not in ("STOCK", "NONE"):
            target = self._beside(source, order["to"]) if source else self._force(order["to"])
        hex = carrier.hex if (carrier := source or target) else self._guarded_stock(order["hex"])
        if order["hex"] not in ("", hex):
            raise Impossible("elsewhere", piece=carrier.id if carrier else "", hex=order["hex"])
        land = self.state.lands[hex]
        if "STOCK" in (order["from"], order["to"]) and not (land.owner == self.realm.id and land.feeds):
            raise Impossible("no-stock-here", hex=hex)
        if count > (held := source.provisions if source else land.stock):
            raise Impossible("too-few", piece=source.id if source else hex, count=held)
        if order["to"] != "NONE" and count > (room := MAX_PROVISIONS - (target.provisions if target else land.stock)):
            raise Impossible("no-room", piece=target.id if target else hex, count=room)
        for force, end, change in (source, order["from"], -count), (target, order["to"], count):
            if force:
                yield ProvisionsChanged(**about(force), change=change, cause="transfer")
            elif end == "STOCK":
                yield StockChanged(audience=(self.realm.id,), hex=hex, change=change, cause="transfer")

    def _guarded_stock(self, hex: Hex) -> Hex:
        if not hex:
            raise Impossible("which-stock")
        if not any(force.realm == self.realm.id for force in self.state.forces_at(hex)):
            raise Impossible("no-force-here", hex=hex)
        return hex

    def _force(self, id: str) -> Force:
        if id not in self.realm.forces:
            raise Impossible("no-new-force") if id == "NEW" else Impossible("gone", piece=id)
        return self.realm.forces[id]

    def _unit(self, id: str) -> tuple[Force, Unit]:
        if force := self.realm.force_with(id):
            return force, force.units[id]
        raise Impossible("gone", piece=id)

    def _beside(self, source: Force, id: str) -> Force:
        target = self._force(self.offshoots[source.id].id if id == "NEW" and source.id in self.offshoots else id)
        if target.hex != source.hex:
            raise Impossible("apart", piece=source.id, other=target.id)
        return target

    def _has_room(self, force: Force, points: int) -> None:
        if force.points + points > self.state.scenario.force_max:
            raise Impossible("too-large", piece=force.id, points=self.state.scenario.force_max)
