"""What receipts and reports say of plots."""

import random
from collections.abc import Iterator, Sequence

from rules.empires.counsel import Counsel, Expense
from rules.empires.espionage import news  # noqa: F401 (it registers the wording of events)
from rules.empires.espionage.operations import PRICE, known_victims, partners_at, vetted
from rules.empires.espionage.state import Watch
from rules.empires.report.names import place, side, written
from rules.empires.report.reasons import reason
from rules.empires.state import State
from rules.empires.texts import _, plural
from rules.empires.view import View
from rules.kernel.events import Event
from rules.kernel.report import Item
from rules.kernel.ruleset import Remark
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order


def check(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    for order, why in vetted(view, sheet).items():
        if why:
            yield Remark(order, "error", reason(view, why.reason, why.facts))
        elif order["kind"] != "AGENT":
            yield from _risks(view, order)


def _risks(view: View, order: Order) -> Iterator[Remark]:
    hex, seen = order["hex"], view.at(order["hex"])
    where, is_capital = place(view, hex), any(banner.capital == hex for banner in view.banners.values())
    for partner in partners_at(view, hex):
        cause = _(
            "If an agent catches this operative, your pact {pact} ends and {realm} gets proof of it.",
            pact=view.treaties.label(view.viewer, partner),
            realm=side(view, partner),
        )
        yield Remark(order, "warning", cause)
    if order["kind"] == "ASSASSIN" and not (seen.banners or is_capital):
        cause = _("You know of no force at {place}. An assassin who finds none is wasted.", place=where)
        yield Remark(order, "warning", cause)
    if order["kind"] == "SABOTEUR" and not (seen.feeds or is_capital):
        cause = _("You know of no settlement at {place}. A saboteur who finds none is wasted.", place=where)
        yield Remark(order, "warning", cause)


def expenses(view: View, sheet: Sequence[Order]) -> Iterator[Expense]:
    return (Expense(order, PRICE) for order, why in vetted(view, sheet).items() if not why)


def decisions(view: View, events: Sequence[Event]) -> Iterator[Item]:
    if view.now.stage != "spring" or not view.scenario.plots_max or view.realm.crowns < PRICE:
        return
    text = plural(
        "You may send {n} operative to any hex, for 1 crown.",
        "You may send up to {n} operatives to any hexes, for 1 crown each.",
        view.scenario.plots_max,
    )
    details = (
        _("An agent catches rivals' operatives in his hex, and learns who sent them."),
        _("A spy counts the troops in a hex, one time in two."),
        _("An assassin strikes at the leaders of a force, or at the ruler of a capital that has none."),
        _("A saboteur strikes at a settlement's troops, food or ships, and may raze it."),
    )
    capital = view.banners[view.viewer].capital
    is_safe = capital and view.holds(capital) and not known_victims(view, capital)
    yield Item(text, _("Plots"), details=details, suggestion=written(f"PLOT {capital} AGENT") if is_safe else "")


def disguise(state: State, seat: SeatId, rng: random.Random) -> None:
    hex, rival = rng.choice(list(state.lands)), rng.choice([realm for realm in state.realms if realm != seat])
    state.intrigue.watches = [Watch(sender=rival, hex=hex, realm=seat, force="F1")]


COUNSEL = Counsel(check=check, expenses=expenses, decisions=decisions, disguise=disguise)
