"""What a receipt says of a sheet, from the seat's own knowledge alone."""

import re
from collections.abc import Iterator, Sequence

from rules.boards.hexes import Hex
from rules.empires.counsellors import COUNSELS
from rules.empires.food import meals, outlook
from rules.empires.orders import is_taken
from rules.empires.plans import Plan, is_afloat, next_door, plans, route_of
from rules.empires.policies import agrees
from rules.empires.referee import check_overrides
from rules.empires.report.names import crowns, heading, place, side, written
from rules.empires.report.reasons import reason
from rules.empires.texts import _
from rules.empires.verbs import VERBS
from rules.empires.view import View
from rules.empires.war.odds import defence
from rules.kernel.languages import one_of
from rules.kernel.ruleset import Remark
from rules.kernel.verbs import Choice, Order
from rules.kernel.verdicts import Impossible
from rules.kernel.words import FILLERS, key

_KEYWORDS = FILLERS | {
    spelling
    for verb in VERBS
    for form in verb.forms
    for param in form
    for kind in (*param.kinds, *([Choice(param.label)] if param.label else []))
    if isinstance(kind, Choice)
    for spelling in kind.by_key
}


def check(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    if view.truth:
        yield from check_overrides(view, view.truth, sheet)
        return
    planned = plans(view, sheet)
    for order in sheet:
        plan = None if is_afloat(view, order["force"]) else planned.get(order["force"])
        try:
            if plan and order.verb == "MOVE":
                yield from _move(view, planned, plan, order)
            elif plan and order.verb == "SCOUT":
                yield from _scout(view, planned, plan, order)
            elif plan and order.verb == "RAZE":
                yield from _raze(view, plan, order)
            elif order.verb == "NAME":
                yield from _name(view, sheet, order)
        except Impossible as why:
            fix = _open_ways(view, plan.force.hex) if plan and order.verb != "RAZE" and not plan.force.inside else ""
            yield Remark(order, "error", reason(view, why.reason, why.facts), fix)
    if view.now.stage == "month":
        yield from _hunger(view, planned, sheet)
    for counsel in COUNSELS:
        yield from counsel.check(view, sheet)
    yield from _purse(view, sheet)


def _purse(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    """A running total. What cannot be paid is only warned of: a gift or tribute may come in first."""
    left = view.realm.crowns
    for expense in (expense for counsel in COUNSELS for expense in counsel.expenses(view, sheet) if expense.crowns):
        if expense.crowns > left:
            cause = _(
                "It costs {cost}, and you would have only {left} by then.", cost=crowns(expense.crowns), left=left
            )
            yield Remark(expense.order, "warning", f"{expense.what} {cause}".strip())
        else:
            left -= expense.crowns
            cause = _("It costs {cost}, which leaves {left}.", cost=crowns(expense.crowns), left=left)
            yield Remark(expense.order, "note", f"{expense.what} {cause}".strip())


def _open_ways(view: View, here: Hex) -> str:
    ways = [heading(view, here, hex) for hex in view.world.board.neighbours(here) if view.world.is_land(hex)]
    return _("From {hex}, the land lies {ways}.", hex=here, ways=one_of(ways)) if ways else ""


def _move(view: View, planned: dict[str, Plan], plan: Plan, order: Order) -> Iterator[Remark]:
    force = plan.force
    route = route_of(view, force, order)
    first = route.hexes[0]
    if force.inside:
        raise Impossible("besieged")
    yield from _pacts(view, order, route.hexes, route.breaks)
    if len(route.hexes) > 1 and list(route.hexes) != order.all("route"):
        way = " → ".join([force.hex, *route.hexes])
        yield Remark(order, "note", _("Its route, at one hex a month: {way}.", way=way))
    scouted = {_scouts_of(view, other) for other in planned.values()}
    for hex in filter(None, [first, route.otherwise]):
        if hex not in scouted:
            cause = _(
                "Nobody scouts {place} this month, so {force} cannot enter it.", place=place(view, hex), force=force.id
            )
            yield Remark(
                order, "warning", cause, _("A force scouts one hex a month. Have another force scout this one.")
            )
    for hex in route.hexes[1:]:
        if defence(view, hex) and route.under is None:
            yield Remark(
                order, "warning", _("The route will stop before {place}, which is defended.", place=place(view, hex))
            )
            break
    seen = view.at(first)
    has_pass = (
        seen.feeds and not seen.besieger and (seen.is_allied or view.stance(seen.owner) in ("passage", "alliance"))
    )
    if view.world.tiles[first].is_difficult and not has_pass and (seen.besieger or not defence(view, first)):
        if agrees(view.realm, force, "PERIL"):
            cause = _(
                "{place} is hard going: 4 chances in 6 of finding a way, half of them perilous.",
                place=place(view, first),
            )
            yield Remark(order, "note", cause)
        else:
            cause = _("{place} is hard going: 2 chances in 6 of finding a safe way.", place=place(view, first))
            fix = _("To risk a perilous one as well: {order}", order=written(f"POLICY {force.id} PERIL YES"))
            yield Remark(order, "warning", cause, fix)


def _scouts_of(view: View, plan: Plan) -> Hex | None:
    if plan.force.mutinied_on == view.now.turn - 1:
        return None
    return plan.scouts or (plan.route[0] if plan.route else None)


def _pacts(view: View, order: Order, hexes: Sequence[Hex], breaks: bool) -> Iterator[Remark]:
    met = [realm for hex in hexes if not view.holds(hex) for realm in (view.at(hex).owner, *view.at(hex).banners)]
    for realm in dict.fromkeys(realm for realm in met if realm in view.banners and view.stance(realm) != "war"):
        pact = view.treaties.label(view.viewer, realm)
        if breaks:
            cause = _(
                "This breaks your pact {pact} with {realm}, who will have proof of it.",
                pact=pact,
                realm=side(view, realm),
            )
            yield Remark(order, "warning", cause)
        elif view.stance(realm) == "peace":
            yield Remark(order, "warning", reason(view, "needs-break", {"pact": pact, "realm": realm}))


def _scout(view: View, planned: dict[str, Plan], plan: Plan, order: Order) -> Iterator[Remark]:
    hex = next_door(view, plan.force.hex, order["hex"])
    if plan.force.inside:
        raise Impossible("besieged")
    if plan.force.mutinied_on == view.now.turn - 1:
        yield Remark(order, "error", reason(view, "mutinous", {}), _("It can still follow another force's scouts."))
        return
    first = next(other for other in planned.values() if _scouts_of(view, other) == hex or other is plan)
    if first is not plan:
        cause = _(
            "{force} already scouts {place}, and once a month is the limit.",
            force=first.force.id,
            place=place(view, hex),
        )
        yield Remark(order, "warning", cause)
    elif view.holds(hex) and all(hex not in (*other.route[:1], other.otherwise) for other in planned.values()):
        yield Remark(
            order, "note", _("{place} is already yours: there is nothing to find there.", place=place(view, hex))
        )


def _raze(view: View, plan: Plan, order: Order) -> Iterator[Remark]:
    hex, seen = plan.ends_at, view.at(plan.ends_at)
    if view.holds(hex) and seen.settlement == "capital":
        raise Impossible("capital", hex=hex)
    if seen.razed or not (plan.route or view.holds(hex)):
        raise Impossible("not-yours", hex=hex)
    yield Remark(order, "warning", _("This burns {place}, which will then be nobody's.", place=place(view, hex)))


def _name(view: View, sheet: Sequence[Order], order: Order) -> Iterator[Remark]:
    spelling = key(order["name"])
    if order["what"] not in ("REALM", "FACTION") and (spelling in _KEYWORDS or re.fullmatch(r"[FVUPS]?\d+", spelling)):
        yield Remark(order, "error", _("That name would be taken for part of an order."), _("Choose another."))
    if order["what"] == "REALM" and is_taken(view, order["name"]):
        yield Remark(order, "error", reason(view, "name-taken", {}), _("Choose another."))
    others = [other["name"] for other in sheet if other.verb == "NAME" and other is not order]
    others += [force.name for force in view.realm.forces.values() if force.id != order["what"]]
    if order["what"] in view.realm.forces and spelling in map(key, others):
        yield Remark(order, "warning", _("Something else of yours bears that name, so orders will need its id."))


def _hunger(view: View, planned: dict[str, Plan], sheet: Sequence[Order]) -> Iterator[Remark]:
    supplied = {order["to"] for order in sheet if order["what"] == "PROVISIONS"}
    supplied |= {order["force"] for order in sheet if order.verb in ("RAZE", "EMBARK")}
    supplied |= {id for id, plan in planned.items() if plan.force.aboard or plan.force.inside}
    now, then = meals(view), outlook(view, planned)
    for id, plan in planned.items():
        if then[id] or id in supplied or not (plan.route or now[id]):
            continue
        where = place(view, plan.ends_at)
        if view.at(plan.ends_at).settlement is None:
            cause = _(
                "{force} will go hungry next month unless it finds a settlement at {place}.", force=id, place=where
            )
        elif not plan.route or view.holds(plan.ends_at) or not view.at(plan.ends_at).feeds:
            cause = _("{force} will have nothing to eat at {place} next month.", force=id, place=where)
        else:
            continue
        yield Remark(None, "warning", cause, _("A village or fortress of yours feeds one force, a city two."))
