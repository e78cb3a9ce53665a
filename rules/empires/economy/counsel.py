"""What a receipt says of recruiting, building, buying, deploying and transfers."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.empires.counsel import Counsel, Expense
from rules.empires.economy import news
from rules.empires.economy.events import HeroCreditClosed, ReserveProvisioned, UnitsPosted
from rules.empires.economy.offers import offers
from rules.empires.economy.rehearsal import Rehearsal, rehearse
from rules.empires.economy.supply import spare_packs, within_reach
from rules.empires.economy.tables import POINTS_A_CROWN
from rules.empires.events.armies import ForceRemoved
from rules.empires.pieces import Unit
from rules.empires.report import names
from rules.empires.report.reasons import reason
from rules.empires.texts import _
from rules.empires.view import View
from rules.kernel.languages import all_of
from rules.kernel.ruleset import Remark
from rules.kernel.verbs import Named, Order, Things

# The set-up deadlines are checked with the rules of founding.
_VERBS = {
    "month": ("TRANSFER",),
    "midwinter": ("RECRUIT", "BUILD", "BUY"),
    "spring": ("DEPLOY", "TRANSFER"),
}
# What happens first at the same deadline may yet make these possible, so they are only warned of.
_MAY_CHANGE = {
    "month": {"apart", "too-large", "too-few", "no-room", "packs-full", "no-stock-here", "no-force-here", "gone"}
    | {"walls-between", "ship-and-shore", "ships-needed"},
    "midwinter": {"allies-spent"},
}


def check(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    if not _concerns(view, sheet):
        return
    rehearsal, stage = rehearse(view, sheet), view.now.stage
    for order, verdict in rehearsal.verdicts:
        if verdict.outcome != "done":
            may_change = verdict.reason in _MAY_CHANGE.get(stage, ())
            yield Remark(order, "warning" if may_change else "error", reason(view, verdict.reason, verdict.facts))
        elif order["to"] == "NONE":
            yield Remark(order, "warning", _("What goes to NONE is destroyed for good."))
        elif order.verb == "RECRUIT":
            yield Remark(order, "note", reason(view, verdict.reason, verdict.facts))
    if stage == "midwinter":
        yield from _waste(view, rehearsal)
    elif stage == "spring":
        yield from _leftovers(view, rehearsal)
    if stage != "midwinter":
        yield from _undersized(view, rehearsal)


def _concerns(view: View, sheet: Sequence[Order]) -> bool:
    return view.viewer in view.realms and any(order.verb in _VERBS.get(view.now.stage, ()) for order in sheet)


def _undersized(view: View, rehearsal: Rehearsal) -> Iterator[Remark]:
    for force in rehearsal.realm.forces.values():
        before = view.realm.forces.get(force.id)
        if force.points < view.scenario.smallest_force and (before is None or force.points < before.points):
            cause = _(
                "{force} would have {points} points. Under {least}, it merges with a force in its hex.",
                force=force.id,
                points=force.points,
                least=view.scenario.smallest_force,
            )
            yield Remark(None, "warning", cause)


def _waste(view: View, rehearsal: Rehearsal) -> Iterator[Remark]:
    done = [(order, verdict) for order, verdict in rehearsal.verdicts if verdict.outcome == "done"]
    regulars = [verdict.facts for order, verdict in done if order.verb == "RECRUIT" and order["terms"] != "HIRED"]
    unspent = sum(event.unspent for event in rehearsal.events if isinstance(event, HeroCreditClosed))
    paid = view.realm.hero_points - unspent + POINTS_A_CROWN * sum(int(facts["cost"]) for facts in regulars)
    if change := paid - sum(int(facts["points"]) for facts in regulars):
        cause = _("Your last crown would pay for {points} more. The change is lost.", points=names.points(change))
        yield Remark(None, "note", cause)
    if unspent:
        cause = _("Your credit for characters lapses at this deadline: {points} unspent.", points=names.points(unspent))
        yield Remark(None, "warning", cause)
    packs = spare_packs(rehearsal.state, rehearsal.realm)
    for order, _verdict in done:
        if order.verb == "BUY" and order.number("count") and rehearsal.realm.provisions > packs:
            cause = _(
                "You would have {provisions} to deal out, and your forces have room for {packs}.",
                provisions=names.provisions(rehearsal.realm.provisions),
                packs=packs,
            )
            yield Remark(order, "warning", cause, _("The rest can go to the stocks of your settlements."))


def _leftovers(view: View, rehearsal: Rehearsal) -> Iterator[Remark]:
    posted: dict[str, list[Unit]] = {}
    for event in rehearsal.events:
        if isinstance(event, UnitsPosted) and event.cause == "default":
            posted.setdefault(event.force, []).extend(event.units)
        elif isinstance(event, ForceRemoved) and event.cause == "too small":
            cause = _("{force} would be too small, and merge with {other}.", force=event.force, other=event.into)
            yield Remark(None, "warning", cause)
        elif isinstance(event, ReserveProvisioned) and event.cause == "spoilt":
            cause = _("Nobody would have room for {provisions}.", provisions=names.provisions(-event.change))
            yield Remark(None, "warning", cause, _("The rest can go to the stocks of your settlements."))
    for id, units in posted.items():
        yield Remark(
            None,
            "note",
            _("Left in the reserve, {units} would join {force}.", units=all_of(news.listed(view, units)), force=id),
        )
    forces = within_reach(rehearsal.state, rehearsal.realm)
    for hex, count in Counter(force.hex for force in forces if not force.aboard).items():
        if count > view.at(hex).feeds > 0:
            cause = _(
                "{place} feeds {feeds} of the {count} forces that would stand there. The others eat provisions.",
                place=names.place(view, hex),
                feeds=view.at(hex).feeds,
                count=count,
            )
            yield Remark(None, "warning", cause)


def expenses(view: View, sheet: Sequence[Order]) -> Iterator[Expense]:
    if view.now.stage == "midwinter" and _concerns(view, sheet):
        for order, verdict in rehearse(view, sheet).verdicts:
            if verdict.outcome == "done":
                yield Expense(order, int(verdict.facts["cost"]))


def things(view: View) -> Things:
    """Characters who come back at midwinter can be equipped at once."""
    absent = view.realm.absent.values() if view.now.stage == "midwinter" else ()
    return {"unit": {unit.id: Named(unit.name, names.points(unit.points)) for unit in absent}}


COUNSEL = Counsel(check=check, expenses=expenses, urgent=offers, things=things)
