"""One side's half-turn while it is played: its sheet, what its units have done so far, and what came of each order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.kernel.dice import Dice
from rules.kernel.events import Verdict
from rules.kernel.verbs import Order
from rules.operations.reasons import REASONS
from rules.operations.routes import Route
from rules.operations.state import State, Unit
from rules.operations.tables import Phase
from rules.operations.world import RegionId

Note = tuple[str, dict[str, str | int]]  # a reason's code, and its facts
_GRAVITY = ("failed", "skipped", "waiting", "done")
_PHASES: dict[str, Phase] = {
    "MOVE": "movement", "SHIP": "naval", "STRIKE": "air", "REBASE": "air", "COVER": "cover",
    "PLACE": "reinforcements", "REPLACE": "replacements",
}  # fmt: skip


@dataclass(frozen=True)
class Entry:
    """How a unit came into a battle."""

    origin: RegionId  # a sea for a landing, and the battle's own region for a sortie
    modifier: int = 0  # the link's
    port: RegionId = ""  # that a lander left
    transport: str = ""


@dataclass
class Group:
    """Units that start in one region with the same order."""

    orders: dict[str, Order] = field(default_factory=dict)  # by unit
    units: list[Unit] = field(default_factory=list)

    @property
    def order(self) -> Order:
        return self.orders[self.units[0].id]

    def add(self, order: Order, unit: Unit) -> None:
        self.orders[unit.id] = order
        self.units.append(unit)


@dataclass
class Voyage:
    transport: Unit
    route: Route  # the transport's, from its port
    shore: RegionId
    cargo: list[tuple[Unit, Order]] = field(default_factory=list)


class Turn:
    def __init__(self, state: State, sheet: Sequence[Order], dice: Dice) -> None:
        self.state, self.sheet, self.dice = state, sheet, dice
        self.seat, self.enemy = state.active, state.enemy_of(state.active)
        self.side, self.defaults = state.sides[self.seat], state.world.defaults
        self.starts = {id: unit.region for id, unit in self.side.units.items()}
        self.busy: set[str] = set()  # units that will not entrench
        self.moved: set[str] = set()
        self.attacks: dict[RegionId, dict[str, Entry]] = {}  # still to be fought, in the order they were started
        self.strikes: dict[RegionId, list[Unit]] = {}  # aircraft that got through
        self.grounded: set[str] = set()  # the enemy's covering aircraft that were sent home
        self.voyages: list[Voyage] = []
        self.fought: set[RegionId] = set()
        self.assaulted: set[RegionId] = set()
        self.exploited: set[str] = set()
        self.sallied: set[str] = set()
        self.routes: dict[str, Route] = {}  # the way that each unit went or flew
        self._notes: dict[Order, dict[str, Note]] = {}  # by unit

    def orders(self, *verbs: str) -> list[Order]:
        return [order for order in self.sheet if order.verb in verbs]

    def assigned(self, verbs: Sequence[str], suits: Callable[[Order, Unit], bool]) -> list[tuple[Order, Unit]]:
        """Each order with the unit that it names, or with those of its region that suit it and have no order yet.

        The verbs are those of one slot. A region's units are those that are there now, or began the half-turn there.
        """
        orders = self.orders(*verbs)
        taken = {order["unit"] for order in orders}
        found: list[tuple[Order, Unit]] = []
        for order in orders:
            if unit := self.side.units.get(order["unit"]):
                found.append((order, unit))
            for unit in self.side.units.values() if order["stack"] else ():
                if (
                    order["stack"] in (unit.region, self.starts[unit.id])
                    and unit.id not in taken
                    and suits(order, unit)
                ):
                    taken.add(unit.id)
                    found.append((order, unit))
        return found

    def note_group(self, group: Group, code: str, units: Sequence[Unit] | None = None, **facts: str | int) -> None:
        for unit in group.units if units is None else units:
            self.note(group.orders[unit.id], code, unit, **facts)

    def note(self, order: Order, code: str, *units: Unit, **facts: str | int) -> None:
        """What came of an order. It takes the place of anything noted before for those units."""
        for id in [unit.id for unit in units] or [""]:
            self._notes.setdefault(order, {})[id] = code, facts

    def is_noted(self, order: Order) -> bool:
        return order in self._notes

    def verdicts(self, order: Order) -> list[Verdict]:
        """One for each way that the order's units fared, the worst first."""
        notes = self._notes.get(order) or {"": self._unplayed(order)}
        found = []
        for note in sorted(notes.values(), key=lambda note: _GRAVITY.index(REASONS[note[0]].outcome)):
            units = " ".join(id for id, other in notes.items() if other == note)
            facts: dict[str, Any] = {"unit": units, **note[1]} if units else note[1]
            if (verdict := REASONS.verdict(self.seat, order, note[0], **facts)) not in found:
                found.append(verdict)
        return found

    def _unplayed(self, order: Order) -> Note:
        if self.state.outcome:
            return "game_over", {}
        if order.verb in _PHASES and not self.state.world.plays(_PHASES[order.verb], self.state.turn):
            return "phase_off", {}
        if order["stack"]:
            return "nobody_there", {"region": order["stack"]}
        if order["unit"] in self.side.waiting:
            return "not_arrived", {"unit": order["unit"]}
        if order["unit"] and order["unit"] not in self.side.units:
            return "unit_gone", {"unit": order["unit"]}
        return "phase_off", {}


def grouped(assigned: Sequence[tuple[Order, Unit]]) -> list[Group]:
    """In the order of their first lines."""
    groups: dict[tuple[str, ...], Group] = {}
    for order, unit in assigned:
        groups.setdefault((order.verb, unit.region, order["region"], *order.all("route")), Group()).add(order, unit)
    return list(groups.values())
