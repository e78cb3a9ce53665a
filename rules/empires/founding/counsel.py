"""The set-up's receipts."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.empires.counsel import Counsel
from rules.empires.events.armies import ForceRemoved
from rules.empires.forecast import forecast
from rules.empires.founding import briefing, news  # noqa: F401
from rules.empires.founding.army import Army, points_of
from rules.empires.founding.capitals import wished_sites
from rules.empires.founding.deployment import deploy_realm
from rules.empires.report.names import place, points, provisions
from rules.empires.report.reasons import reason
from rules.empires.texts import _, plural
from rules.empires.view import View
from rules.kernel.events import Verdict
from rules.kernel.languages import all_of
from rules.kernel.ruleset import Remark
from rules.kernel.verbs import Named, Order, Things
from rules.kernel.verdicts import Impossible


def check(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    if view.now.stage == "muster":
        yield from _muster(view, sheet)
    elif view.now.stage == "deployment" and any(order.verb in ("TRANSFER", "DEPLOY") for order in sheet):
        yield from _deployment(view, sheet)


def things(view: View) -> Things:
    if view.now.stage != "deployment":
        return {}
    return {"force": {view.realm.next_id("F"): Named(note=_("if you form it with NEW"))}}


def _muster(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    army = Army(view.scenario)
    for order in sheet:
        try:
            if order.verb == "CAPITAL":
                yield from _sites(view, order)
            elif order.verb == "RECRUIT":
                army.recruit(order)
                total = view.scenario.army_points
                yield Remark(
                    order, "note", _("Spent so far: {spent} of {total} points.", spent=total - army.left, total=total)
                )
        except Impossible as why:
            yield Remark(order, "error", reason(view, why.reason, why.facts))
    if army.listed:
        yield from _whole_army(army)


def _sites(view: View, order: Order) -> Iterator[Remark]:
    for hex in dict.fromkeys(wished_sites(view, order)):
        size = 1 + sum(map(view.world.is_land, view.world.board.neighbours(hex)))
        if size < 6:
            cause = plural(
                "A realm at {place} would start with {n} hex instead of 7.",
                "A realm at {place} would start with {n} hexes instead of 7.",
                size,
                place=place(view, hex),
            )
            yield Remark(order, "warning", cause)


def _whole_army(army: Army) -> Iterator[Remark]:
    sizes = [points_of(force) for force in army.forces]
    cause = _("Your forces, in points: {sizes}.", sizes=all_of(map(str, sizes)))
    if filled := sum(sizes) - points_of(army.listed):
        cause += " " + _("Generals and core troops chosen for you make up {points}.", points=points(filled))
    if lost := army.scenario.army_points - sum(sizes):
        cause += " " + _("Too little for a model, and so lost: {points}.", points=points(lost))
    yield Remark(None, "note", cause)
    if leaderless := sum(not any(unit.is_character for unit in force) for force in army.forces):
        cause = plural(
            "{n} force will have no character, and so a level 0 captain.",
            "{n} forces will have no character, and so level 0 captains.",
            leaderless,
        )
        yield Remark(None, "warning", cause)
    if not any(unit.wizard for force in army.forces for unit in force):
        fix = _("Add WIZARD to a character's line.")
        yield Remark(None, "warning", _("You will have no wizard to cast spells in winter."), fix)


def _deployment(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    """The real rules, tried on the seat's own realm."""
    state = forecast(view, {})
    realm, orders = state.realms[view.viewer], {order.line: order for order in sheet}
    for event in deploy_realm(state, realm, sheet):
        event.apply(state)
        if isinstance(event, Verdict) and event.outcome == "skipped":
            yield Remark(orders[event.order], "error", reason(view, event.reason, event.facts))
        elif isinstance(event, Verdict) and orders[event.order]["to"] == "NONE":
            yield Remark(orders[event.order], "warning", _("What goes to NONE is destroyed for good."))
        elif isinstance(event, ForceRemoved) and event.into and event.cause != "order":
            cause = _("{force} could not stand alone, and would join {other}.", force=event.force, other=event.into)
            yield Remark(None, "warning", cause)
    mouths = Counter[str]()
    for force in realm.forces.values():
        mouths[force.hex] += 1
        cause = _(
            "{force} will start at {place}: {points}, {provisions}.",
            force=force.id,
            place=place(view, force.hex),
            points=points(force.points),
            provisions=provisions(force.provisions),
        )
        if mouths[force.hex] > view.at(force.hex).feeds:
            yield Remark(None, "warning", cause + " " + _("That hex cannot feed it."))
        elif force.points < view.scenario.smallest_force:
            yield Remark(None, "warning", cause + " " + _("It is too small, and will merge as soon as it can."))
        else:
            yield Remark(None, "note", cause)


COUNSEL = Counsel(check=check, urgent=briefing.urgent, sections=briefing.sections, things=things)
