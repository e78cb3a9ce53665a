from collections.abc import Iterator, Sequence

from rules.empires.counsel import Counsel
from rules.empires.events.base import apply
from rules.empires.forecast import forecast
from rules.empires.month.reorganisation import Transfers
from rules.empires.plans import Impossible, Plan, plans
from rules.empires.report.reasons import reason
from rules.empires.texts import _
from rules.empires.view import View
from rules.kernel.ruleset import Remark, Severity
from rules.kernel.verbs import Order

# The month may yet make these possible, so they are only warned of.
_MAY_CHANGE = {"apart", "too-large", "too-few", "no-room", "no-stock-here", "no-force-here", "gone"}


def check(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    if view.now.stage == "month":
        yield from _transfers(view, plans(view, sheet), [order for order in sheet if order.verb == "TRANSFER"])


def _transfers(view: View, planned: dict[str, Plan], orders: list[Order]) -> Iterator[Remark]:
    """The real rules, tried on the month as the seat expects it to go."""
    if not orders:
        return
    state = forecast(view, planned)
    transfers = Transfers(state, state.realms[view.viewer])
    for order in orders:
        try:
            for event in transfers.carry_out(order):
                apply(state, event)
        except Impossible as why:
            severity: Severity = "warning" if why.reason in _MAY_CHANGE else "error"
            yield Remark(order, severity, reason(view, why.reason, why.facts))
        else:
            if order["to"] == "NONE":
                yield Remark(order, "warning", _("What goes to NONE is destroyed for good."))
    for force in state.realms[view.viewer].forces.values():
        before = view.realm.forces.get(force.id)
        if force.points < view.scenario.smallest_force and (before is None or force.points < before.points):
            cause = _(
                "{force} would have {points} points. Under {least}, it merges with a force in its hex.",
                force=force.id,
                points=force.points,
                least=view.scenario.smallest_force,
            )
            yield Remark(None, "warning", cause)


COUNSEL = Counsel(check=check)
