"""What all these orders share: one verdict each, and payment."""

from collections.abc import Callable, Generator, Iterable, Iterator

from rules.empires.events.calendar import CrownsChanged
from rules.empires.orders import skipped, verdict
from rules.empires.pieces import Realm
from rules.kernel.events import Event
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

# An order's events, then the reason and facts of its verdict. It raises Impossible before its first event, or never.
Deed = Generator[Event, None, tuple[str, dict[str, str | int]]]


def obey(realm: Realm, orders: Iterable[Order], carry_out: Callable[[Order], Deed], rule: str) -> Iterator[Event]:
    for order in orders:
        try:
            reason, facts = yield from carry_out(order)
        except Impossible as why:
            yield skipped(realm.id, order, why, rule)
        else:
            yield verdict(realm.id, order.line, "done", reason, rule, (), **facts)


def pay(realm: Realm, cost: int, cause: str) -> Iterator[Event]:
    if cost > realm.crowns:
        raise Impossible("no-crowns", cost=cost, left=realm.crowns)
    if cost:
        yield CrownsChanged(audience=(realm.id,), realm=realm.id, change=-cost, cause=cause)
