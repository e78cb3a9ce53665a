"""What cannot wait for the deadline: the referee's overrides, and players' word on their battles."""

from collections.abc import Iterator, Sequence

from rules.empires.events.calendar import CrownsChanged
from rules.empires.kinds import DEADLINES
from rules.empires.overrides.verbs import CROWNS
from rules.empires.report.names import side
from rules.empires.state import State
from rules.empires.texts import _, lazy
from rules.empires.view import View
from rules.empires.war import results, sheets
from rules.empires.war.verbs import RULING
from rules.empires.winter.events import RealmFell
from rules.empires.winter.succession import fall
from rules.kernel.events import Event
from rules.kernel.report import Paragraph, Report, Section
from rules.kernel.ruleset import Remark
from rules.kernel.verbs import SEAT, Order, Param, Verb, Word

DISSOLVE = Verb(
    Word("DISSOLVE", "DISSOUDRE"),
    ((Param("realm", SEAT),),),
    lazy("Takes a realm out of the campaign for good. Its hexes turn independent, and its forces vanish."),
    ("DISSOLVE S2",),
    when=DEADLINES[2:],
    at_once=True,
)
OVERRIDES = (RULING, CROWNS, DISSOLVE)


def check_overrides(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    left = [realm for realm, banner in view.banners.items() if not banner.is_out]
    for order in (order for order in sheet if order.verb == DISSOLVE.name):
        if order["realm"] not in left:
            yield Remark(order, "error", _("{realm} is already out.", realm=side(view, order["realm"])))
        elif len(left) == 1:
            yield Remark(order, "error", _("The last realm cannot be dissolved."))


def react(state: State, seat: str, act: Order) -> Iterator[Event]:
    if act.verb == DISSOLVE.name:
        return fall(state, state.realms[act["realm"]], is_dissolved=True)
    if act.verb == CROWNS.name:
        realm, count = state.realms[act["realm"]], act.number("count") or 0
        change = {"ADD": count, "TAKE": -min(count, realm.crowns), "SET": count - realm.crowns}[act["how"]]
        return iter([CrownsChanged(audience=(realm.id,), realm=realm.id, change=change, cause="referee")])
    return results.react(state, seat, act)


def notice(view: View, events: Sequence[Event]) -> Report | None:
    for event in events:
        if isinstance(event, RealmFell):
            title = _("The referee has dissolved {realm}", realm=side(view, event.realm))
            text = _("Its hexes are now independent, and its forces are gone. The next report's map will show it.")
            return Report(title, (Section("", (Paragraph(text),)),), title)
    return sheets.notice(view, events)
