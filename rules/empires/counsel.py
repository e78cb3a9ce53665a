"""What each part of the rules adds to receipts and reports. All of it works from a view."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rules.empires.state import State
from rules.empires.view import View
from rules.kernel.events import Event
from rules.kernel.report import Item, Section
from rules.kernel.ruleset import Remark
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order, Things


@dataclass(frozen=True)
class Expense:
    order: Order | None  # none for what is paid unasked, such as tribute
    crowns: int
    what: str = ""  # needed if there is no order


@dataclass(frozen=True)
class Counsel:
    check: Callable[[View, Sequence[Order]], Iterable[Remark]] = lambda view, sheet: ()
    # What the sheet would cost at the open deadline, in the order that it would be paid.
    expenses: Callable[[View, Sequence[Order]], Iterable[Expense]] = lambda view, sheet: ()
    decisions: Callable[[View, Sequence[Event]], Iterable[Item]] = lambda view, events: ()
    # Sections of its own: those that call for orders come straight after the news, the others after the lands.
    urgent: Callable[[View, Sequence[Event]], Iterable[Section]] = lambda view, events: ()
    sections: Callable[[View, Sequence[Event]], Iterable[Section]] = lambda view, events: ()
    things: Callable[[View], Things] = lambda view: {}
    disguise: Callable[[State, SeatId, random.Random], None] = lambda state, seat, rng: None
