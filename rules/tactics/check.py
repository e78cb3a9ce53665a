"""What a receipt says of a sheet: each route, each shot's likely damage, and each line that will not work."""

from collections.abc import Iterator, Sequence

from rules.kernel.languages import decimal
from rules.kernel.ruleset import Remark
from rules.kernel.verbs import Order
from rules.tactics.fire import Forecast
from rules.tactics.reasons import explain, remarks, verdict
from rules.tactics.rehearsal import Foreseen, Rehearsal
from rules.tactics.tables import DEFAULT_INFANTRY
from rules.tactics.texts import _
from rules.tactics.view import View


def check(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    if not view.is_to_play:
        is_out = view.viewer in view.sides and view.sides[view.viewer].is_out
        reason = "side_out" if is_out else "not_your_turn"
        for order in sheet:
            yield from remarks(order, verdict(view.viewer, order, reason))
        return
    for order in sheet:
        if order.verb == "GENERAL" and not view.rules.generals:
            yield from remarks(order, verdict(view.viewer, order, "no_generals"))

    rehearsal = Rehearsal(view)
    capturing = {unit.id: unit.cell for unit in rehearsal.turn.capturers()}
    lines = rehearsal.play(sheet)
    for line in lines:
        if line.target and line.forecast:
            said = explain(line.verdict), _damage(line.forecast), *_assumed(view, line.target.id, line.too_late)
            yield Remark(line.order, "note", " ".join(said))
        else:
            yield from remarks(line.order, line.verdict)
    yield from _captures_put_off(capturing, lines)
    if view.stage == "setup" and view.rules.mode == "war":
        yield from _budget(view, rehearsal.side.funds)


def _damage(forecast: Forecast) -> str:
    dealt, taken = (decimal(hp, "0.0") for hp in (forecast.dealt, forecast.taken))
    if forecast.taken:
        return _("Expected damage: {dealt} HP, and {taken} back.", dealt=dealt, taken=taken)
    return _("Expected damage: {dealt} HP, and none back.", dealt=dealt)


def _assumed(view: View, label: str, too_late: float | None) -> Iterator[str]:
    if too_late is None:
        if view.contacts[label].hp is None:
            yield _("This assumes that {target} is at full strength.", target=label)
    elif chance := min(99, round(100 * too_late)):
        yield _(
            "That is if {target} survives your earlier shots, which destroy it {chance} times in 100.",
            target=label,
            chance=chance,
        )
    else:
        yield _("This allows for your earlier shots at {target}.", target=label)


def _captures_put_off(capturing: dict[str, str], lines: Sequence[Foreseen]) -> Iterator[Remark]:
    for id, cell in capturing.items():
        own = [line for line in lines if line.order["unit"] == id and line.order.verb != "REPAIR"]
        if leaves := next((line for line in own if line.route), None):
            yield Remark(
                leaves.order, "warning", _("By leaving, {unit} gives up its capture of {cell}.", unit=id, cell=cell)
            )
        elif own and not any(line.order.verb == "CAPTURE" for line in own):
            cause = _("With this order, {unit} does not go on capturing {cell} this turn.", unit=id, cell=cell)
            yield Remark(own[-1].order, "warning", cause, _("Its progress is kept."))


def _budget(view: View, left: int) -> Iterator[Remark]:
    if left == view.funds:
        cause = _("You have bought nothing, so you will get {n} infantry around your HQ.", n=DEFAULT_INFANTRY)
        yield Remark(None, "warning", cause, _("Your budget is {funds}.", funds=left))
    elif left:
        yield Remark(None, "note", _("What is left of your budget, {funds}, will be lost.", funds=left))
