"""The referee's overrides. Each is tried on a copy of the state, so that what is checked is what will be done."""

from collections.abc import Iterator, Sequence

import msgspec

from rules.kernel.events import Event
from rules.kernel.ruleset import Remark
from rules.kernel.verbs import Order
from rules.tactics.events import apply
from rules.tactics.overrides.deeds import DEEDS, Caution, Refusal
from rules.tactics.overrides.events import OVERRIDE_EVENTS
from rules.tactics.overrides.faults import faults
from rules.tactics.overrides.verbs import OVERRIDES, override_things
from rules.tactics.overrides.words import decree
from rules.tactics.sight import look
from rules.tactics.state import State
from rules.tactics.texts import _

__all__ = ["OVERRIDES", "OVERRIDE_EVENTS", "check_overrides", "decree", "faults", "override_things", "react"]


def check_overrides(state: State, sheet: Sequence[Order]) -> Iterator[Remark]:
    """Each is judged against the game as it stands."""
    for order in sheet:
        try:
            cautions = [each for each in _rehearse(state, order) if isinstance(each, Caution)]
            yield from (Remark(order, "warning", caution.cause) for caution in cautions)
        except Refusal as refusal:
            yield Remark(order, "error", refusal.cause, refusal.fix)


def react(state: State, seat: str, act: Order) -> Iterator[Event]:
    try:
        return iter([each for each in _rehearse(state, act) if isinstance(each, Event)])
    except Refusal:
        return iter(())  # `check` has said why


def _rehearse(state: State, order: Order) -> list[Event | Caution]:
    trial, outcomes = msgspec.json.decode(msgspec.json.encode(state), type=State), []
    for deed in DEEDS[order.verb](trial, order), look(trial):
        for outcome in deed:
            outcomes.append(outcome)
            if isinstance(outcome, Event):
                apply(trial, outcome)
    if trial == state:
        raise Refusal(_("This would change nothing."))
    return outcomes
