"""What a receipt says of a sheet: where each move ends, each attack's odds, and each line that will not work."""

from collections.abc import Iterator, Sequence

from rules.kernel.languages import decimal
from rules.kernel.ruleset import Remark
from rules.kernel.verbs import Order
from rules.skirmish.fire import Forecast
from rules.skirmish.reasons import explain, remarks, verdict
from rules.skirmish.rehearsal import Foreseen, Rehearsal
from rules.skirmish.texts import _, plural
from rules.skirmish.view import View


def check(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    if not view.is_to_play:
        for order in sheet:
            yield from remarks(order, verdict(view.viewer, order, "not_your_turn"))
        return
    rehearsal, standing_by = Rehearsal(view), set[str]()
    lines = rehearsal.play(sheet)
    for line in lines:
        if line.forecasts:
            odds = (_odds(line, label, forecast) for label, forecast in line.forecasts.items())
            yield Remark(line.order, "note", " ".join([explain(line.verdict), *odds]))
        elif line.verdict.reason == "no_ap" and line.order["unit"] in standing_by:
            cause = _(
                "{unit} will have AP for this only if an earlier line is cut short or skipped.", unit=line.order["unit"]
            )
            yield Remark(line.order, "warning", cause)
        else:
            yield from remarks(line.order, line.verdict)
        if line.ap:
            standing_by.add(line.order["unit"])
    if view.stage == "setup":
        yield from _left_to_place(view, rehearsal, [line.order for line in lines if line.verdict.outcome == "done"])


def _odds(line: Foreseen, label: str, forecast: Forecast) -> str:
    kills, losses = (decimal(figures, "0.0") for figures in (forecast.kills, forecast.losses))
    if line.order.verb == "MELEE":
        return plural(
            "{n} figure reaches {target}: expect {kills} killed and {losses} lost.",
            "{n} figures reach {target}: expect {kills} killed and {losses} lost.",
            forecast.attacks,
            target=label,
            kills=kills,
            losses=losses,
        )
    roll = f"{forecast.least}+" if forecast.dice == 1 else _("{least}+ on two dice", least=forecast.least)
    return plural(
        "{n} shot at {target}, needing {roll}: expect {kills} killed.",
        "{n} shots at {target}, needing {roll}: expect {kills} killed.",
        forecast.attacks,
        target=label,
        roll=roll,
        kills=kills,
    )


def _left_to_place(view: View, rehearsal: Rehearsal, sheet: Sequence[Order]) -> Iterator[Remark]:
    side = rehearsal.side
    if side.reserve:
        yield Remark(
            None, "note", _("Not placed, and so spread along your zone: {units}.", units=", ".join(side.reserve))
        )
    elif sheet and all(unit.type != "LEADER" for unit in side.units.values()):
        cause = _("Your leader will be placed in the middle of your zone.")
        yield Remark(None, "note", cause, _("To choose his place, BUY a LEADER. He costs nothing."))
    if rifles := rehearsal.deployment.default_rifles(sheet):
        cause = plural(
            "You have bought nothing, so your points will go on {n} company of rifles.",
            "You have bought nothing, so your points will go on {n} companies of rifles.",
            rifles,
        )
        yield Remark(None, "warning", cause)
    elif side.funds and view.battle < view.rules.most_battles:
        yield Remark(None, "note", _("Points saved for the next battle: {funds}.", funds=side.funds))
    elif side.funds:
        yield Remark(None, "note", _("Points left unspent, which will be lost: {funds}.", funds=side.funds))
