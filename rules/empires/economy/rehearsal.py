"""A sheet tried with the real rules, on the state that the seat imagines."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rules.empires.economy.construction import construction
from rules.empires.economy.deployment import deploy
from rules.empires.economy.recruiting import recruitment
from rules.empires.economy.supply import supply
from rules.empires.forecast import forecast
from rules.empires.month.reorganisation import transfer
from rules.empires.pieces import Realm
from rules.empires.plans import plans
from rules.empires.state import State
from rules.empires.view import View
from rules.kernel.events import Event, Verdict
from rules.kernel.verbs import Order

# The running total of crowns is kept over every part's orders, so none is turned down here for its price.
_RICHES = 10**9


@dataclass
class Rehearsal:
    state: State
    realm: Realm
    events: list[Event] = field(default_factory=list)
    verdicts: list[tuple[Order, Verdict]] = field(default_factory=list)  # as they are carried out


def rehearse(view: View, sheet: Sequence[Order]) -> Rehearsal:
    state = forecast(view, plans(view, sheet))
    rehearsal = Rehearsal(state, state.realms[view.viewer])
    rehearsal.realm.crowns = _RICHES if sheet else view.realm.crowns
    by_line: dict[str, deque[Order]] = defaultdict(deque)
    for order in sheet:
        by_line[order.line].append(order)
    for event in _phases(state, rehearsal.realm, sheet):
        event.apply(state)
        rehearsal.events.append(event)
        if isinstance(event, Verdict):
            rehearsal.verdicts.append((by_line[event.order].popleft(), event))
    return rehearsal


def _phases(state: State, realm: Realm, sheet: Sequence[Order]) -> Iterator[Event]:
    def lines(verb: str) -> list[Order]:
        return [order for order in sheet if order.verb == verb]

    if state.now.stage == "midwinter":
        yield from recruitment(state, realm, lines("RECRUIT"))
        yield from construction(state, realm, lines("BUILD"))
        yield from supply(state, realm, sheet)
    elif state.now.stage == "spring":
        yield from deploy(state, realm, sheet)
    else:
        yield from transfer(state, realm, lines("TRANSFER"))
