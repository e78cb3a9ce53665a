"""Which line of a sheet stands where, as others are written over it or taken off."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from rules.kernel.verbs import Order

Place = tuple[int, int]  # the second number is for lines slipped in after another


@dataclass(frozen=True, eq=False)
class CancelSlot(Order):
    target: tuple[object, ...]


class Draft:
    """A sheet being amended. Lines keep numbered places, so that a slot is refilled where it was."""

    def __init__(self, sheet: Iterable[Order]) -> None:
        self._numbers = count()
        self._places: dict[Place, Order] = {}
        # Places by whatever can take their line off, so that nothing has to search the sheet.
        self._index: defaultdict[tuple[object, ...], set[Place]] = defaultdict(set)
        self._vacant: dict[tuple[object, ...], deque[Place]] = {}  # for each slot that the message has written
        self._furthest: Place = (-1, 0)  # that the message has written
        self._last_repeat: Place = (-1, 0)
        for order in sheet:
            self._put((next(self._numbers), 0), order)

    @property
    def orders(self) -> list[Order]:
        return [self._places[place] for place in sorted(self._places)]

    def write(self, order: Order) -> list[Order]:
        """Returns the lines that it replaces."""
        replaced = []
        repeats, is_written = order.declaration.repeats, order.slot in self._vacant
        if not (repeats and is_written):
            places = sorted(self._index["slot", order.slot])
            replaced = [self._take(place) for place in places]
            self._vacant[order.slot] = deque(places)
        vacant = self._vacant[order.slot]
        # Lines that repeat are played in sequence, so they stay in the order in which the message gives them.
        while repeats and vacant and vacant[0] < self._last_repeat:
            vacant.popleft()
        if vacant:
            place = vacant.popleft()
        elif repeats and (replaced or is_written):
            place = self._furthest[0], next(self._numbers)
        else:
            place = next(self._numbers), 0
        self._put(place, order)
        self._furthest = max(self._furthest, place)
        self._last_repeat = place if repeats else self._last_repeat
        return replaced

    def cancel(self, cancel: Order) -> list[Order]:
        entry = ("slot", cancel.target) if isinstance(cancel, CancelSlot) else (cancel["verb"], cancel["subject"])
        for vacant in (self._vacant.get(self._places[place].slot) for place in self._index[entry]):
            if vacant:
                vacant.clear()
        return [self._take(place) for place in sorted(self._index[entry])]

    def _put(self, place: Place, order: Order) -> None:
        self._places[place] = order
        for entry in self._entries(order):
            self._index[entry].add(place)

    def _take(self, place: Place) -> Order:
        order = self._places.pop(place)
        for entry in self._entries(order):
            self._index[entry].discard(place)
        return order

    @staticmethod
    def _entries(order: Order) -> list[tuple[object, ...]]:
        subject = str(order.parts[0][2]) if order.parts else ""
        return [("slot", order.slot), ("", ""), (order.verb, ""), ("", subject), (order.verb, subject)]


def without(orders: Iterable[Order], others: Iterable[Order]) -> list[Order]:
    """Each of the others takes away one order that reads the same."""
    spare, left = Counter(order.line for order in others), []
    for order in orders:
        spare[order.line] -= 1
        if spare[order.line] < 0:
            left.append(order)
    return left


def put_back(sheet: Sequence[Order], orders: Iterable[Order], before: Sequence[Order]) -> list[Order]:
    """The sheet with those orders again, each in the place that it had before."""
    whole, wanted = list(sheet), set(orders)
    for place, order in enumerate(before):
        if order in wanted:
            whole.insert(place, order)
    return whole
