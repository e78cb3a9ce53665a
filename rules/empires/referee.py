"""What cannot wait for the deadline: the referee's overrides, and players' word on their battles."""

from collections.abc import Iterator, Sequence

from rules.empires.events.knowledge import Surveyed
from rules.empires.overrides.rehearsal import DEEDS, REFEREEING
from rules.empires.overrides.verbs import OVERRIDES
from rules.empires.overrides.words import decree
from rules.empires.report.names import side
from rules.empires.state import State
from rules.empires.texts import _
from rules.empires.view import View
from rules.empires.war import counsel, results, sheets
from rules.empires.winter.events import RealmFell
from rules.kernel.events import Event
from rules.kernel.report import Item, Report, Section, listed
from rules.kernel.ruleset import Remark
from rules.kernel.verbs import Order

__all__ = ["OVERRIDES", "check_overrides", "notice", "react"]


def check_overrides(view: View, truth: State, sheet: Sequence[Order]) -> Iterator[Remark]:
    """Each is judged against the game as it stands."""
    for order in sheet:
        yield from REFEREEING.check(truth, [order]) if order.verb in DEEDS else counsel.check(view, [order])


def react(state: State, seat: str, act: Order) -> Iterator[Event]:
    return REFEREEING.react(state, seat, act) if act.verb in DEEDS else results.react(state, seat, act)


def notice(view: View, events: Sequence[Event]) -> Report | None:
    sentences = list(dict.fromkeys(filter(None, (decree(event, view) for event in events))))
    if not sentences and any(isinstance(event, Surveyed) for event in events):
        sentences = [_("What you can see has changed: your map shows it.")]
    battles = sheets.notice(view, events)
    if not sentences:
        return battles
    title = _("The referee has changed the game")
    for event in events:
        if isinstance(event, RealmFell):
            title = _("The referee has dissolved {realm}", realm=side(view, event.realm))
    changes = Section("", listed(map(Item, sentences)))
    return Report(title, (changes, *(battles.sections if battles else ())), title)
