"""One side's half-turn while it is played: its sheet, what its units have done so far, and what came of each order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from rules.kernel.dice import Dice
from rules.kernel.events import Verdict
from rules.kernel.verbs import Order
from rules.operations.reasons import REASONS
from rules.operations.routes import Route
from rules.operations.state import State, Unit
from rules.operations.world import RegionId

_GRAVITY = ("done", "waiting", "skipped", "failed")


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
        self.routes: dict[str, Route] = {}  # the way that each unit went or flew
        self._notes: dict[Order, list[tuple[str, dict[str, str | int]]]] = {}

    def orders(self, *verbs: str) -> list[Order]:
        return [order for order in self.sheet if order.verb in verbs]

    def assigned(self, verbs: Sequence[str], suits: Callable[[Unit], bool]) -> Iterator[tuple[Order, Unit]]:
        """Each of those orders with each unit that it names, whether or not it suits, or that it finds in its region."""
        orders = self.orders(*verbs)
        named = {order["unit"] for order in orders}
        found: list[tuple[Order, Unit]] = []
        for order in orders:
            if unit := self.side.units.get(order["unit"]):
                found.append((order, unit))
            elif order["stack"]:
                there = (unit for unit in self.side.units.values() if unit.region == order["stack"])
                found += [(order, unit) for unit in there if unit.id not in named and suits(unit)]
        return iter(found)

    def note(self, order: Order, code: str, *units: Unit, **facts: str | int) -> None:
        """What came of an order. It takes the place of anything noted before for those units."""
        notes = self._notes.setdefault(order, [])
        for id in [unit.id for unit in units] or [""]:
            notes[:] = [note for note in notes if note[1].get("unit", "") != id]
            notes.append((code, {"unit": id, **facts} if id else facts))

    def is_noted(self, order: Order) -> bool:
        return order in self._notes

    def verdict(self, order: Order) -> Verdict:
        """An order to several units is judged by those that fared worst."""
        notes = self._notes.get(order) or [self._unplayed(order)]
        code, facts = max(notes, key=lambda note: _GRAVITY.index(REASONS[note[0]].outcome))
        if "unit" in facts:
            alike = [
                str(other["unit"])
                for same, other in notes
                if same == code and other | facts == other | {"unit": facts["unit"]}
            ]
            facts = facts | {"unit": " ".join(alike)}
        return REASONS.verdict(self.seat, order, code, **facts)  # type: ignore[arg-type]

    def _unplayed(self, order: Order) -> tuple[str, dict[str, str | int]]:
        if self.state.outcome:
            return "game_over", {}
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
        group = groups.setdefault((unit.region, order["region"], *order.all("route")), Group())
        group.orders[unit.id] = order
        group.units.append(unit)
    return list(groups.values())
