"""One side's sheet, order by order. The resolver plays it on the true state, and a receipt on the side's knowledge."""

from collections.abc import Iterator, Sequence

from rules.kernel.events import Event
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible
from rules.tactics import movement
from rules.tactics.state import Unit
from rules.tactics.tables import BUILDING_POINTS
from rules.tactics.turn import acting, moving, opening
from rules.tactics.turn.progress import Progress

_MOVES = ("MOVE", "LOAD")
_AFTER_MOVE = ("CAPTURE", "DIVE", "SURFACE")
_ACTS = {
    "POWER": opening.power,
    "REPAIR": opening.repair,
    "BUY": opening.buy,
    "MOVE": moving.move,
    "LOAD": moving.load,
    "UNLOAD": moving.unload,
    "CAPTURE": acting.capture,
    "DIVE": acting.change_depth,
    "SURFACE": acting.change_depth,
}


class Turn(Progress):
    """Each event that it yields must be applied before the next is asked for."""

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
            return "" if can_unload and moving.landing(self, unit, order.all("cells")) else transport.id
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
        try:
            self.must_be_playing()
            yield from _ACTS[order.verb](self, order)
        except Impossible as why:
            yield self.verdict(order, why.reason, **why.facts)
