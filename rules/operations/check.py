"""What a receipt says of a sheet. It is all foreseen from the view, so it gives nothing away."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.kernel.events import Verdict
from rules.kernel.ruleset import Remark
from rules.kernel.verbs import Order
from rules.operations.reasons import REASONS, worded
from rules.operations.rehearsal import Rehearsal, rehearse
from rules.operations.state import Unit
from rules.operations.texts import _, say
from rules.operations.view import View


def check(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    if not view.is_to_play:
        for order in sheet:
            yield from REASONS.remarks(order, REASONS.verdict(view.viewer, order, "not_your_turn"))
        return
    rehearsal = rehearse(view, sheet)
    for order, verdict in _by_group(rehearsal):
        yield from REASONS.remarks(order, verdict, worded(view.world, verdict))
    yield from _risks(view, rehearsal)
    if rehearsal.exploits:
        yield from _risks_beyond(view, rehearsal, rehearse(view, sheet, breaks_through=True))
    answered = {order["choice"] for order in sheet}
    for id, incident in view.own.choices.items() if view.own else ():
        if id not in answered:
            cause = _("{event} awaits your choice.", event=say(view.incidents[incident].name))
            yield Remark(None, "note", cause, _("Write CHOOSE {id} and an option, or you take the first.", id=id))


def _by_group(rehearsal: Rehearsal) -> list[tuple[Order, Verdict]]:
    """Units that fare alike are spoken of once, at the first of their lines. Each refused line has its own word."""
    found: dict[object, tuple[Order, Verdict]] = {}
    for order, verdicts in rehearsal.details.items():
        for verdict in verdicts:
            is_refused = REASONS[verdict.reason].severity == "error"
            rest = [fact for fact in verdict.facts.items() if fact[0] != "unit"]
            key = (order if is_refused or "unit" not in verdict.facts else order.verb, verdict.reason, *rest)
            if key in found:
                first, before = found[key]
                units = f"{before.facts['unit']} {verdict.facts['unit']}"
                found[key] = first, replace(before, facts=before.facts | {"unit": units})
            else:
                found[key] = order, verdict
    return list(found.values())


def _lines(rehearsal: Rehearsal, *verbs: str) -> dict[str, Order]:
    """By unit."""
    return {
        id: order
        for order, verdicts in rehearsal.details.items()
        if order.verb in verbs
        for verdict in verdicts
        for id in str(verdict.facts.get("unit", "")).split()
    }


def _is_hungry(rehearsal: Rehearsal, unit: Unit) -> bool:
    state = rehearsal.state
    needs_supply = state.world.frame.phases.supply != 0 and state.kind(unit).domain != "sea"
    return needs_supply and unit.region not in rehearsal.supply


def _risks(view: View, rehearsal: Rehearsal) -> Iterator[Remark]:
    lines = _lines(rehearsal, "MOVE", "SHIP", "REBASE")
    doomed: dict[str, list[Unit]] = {}
    hungry: dict[str, list[Unit]] = {}
    for unit in rehearsal.state.sides[view.viewer].units.values():
        # Those that stay where they were are told of only if they are in supply now.
        start = view.units[unit.id].region if unit.id in view.units else ""
        is_news = unit.region != start or start in view.supply
        if unit in rehearsal.overrun:
            doomed.setdefault(unit.region, []).append(unit)
        elif is_news and _is_hungry(rehearsal, unit):
            hungry.setdefault(unit.region, []).append(unit)
    for region, units in doomed.items():
        cause = _(
            "{units}: no combat unit of yours is with them at {region}, so the enemy there would eliminate them.",
            **_named(view, units, region),
        )
        yield Remark(lines.get(units[0].id), "warning", cause, _("Send a combat unit too."))
    for region, units in hungry.items():
        cause = _("{units}: out of supply at {region} after these moves.", **_named(view, units, region))
        fix = _("Supply runs through your own regions only. Take those behind, or bring up a logistics unit.")
        yield Remark(lines.get(units[0].id), "warning", cause, fix)


def _risks_beyond(view: View, before: Rehearsal, after: Rehearsal) -> Iterator[Remark]:
    """Where the breakthroughs would lead."""
    for order, verdict in _by_group(after):
        if order.verb == "EXPLOIT" and verdict.reason == "overstacked":
            yield from REASONS.remarks(order, verdict, worded(view.world, verdict))
    lines, hungry = _lines(after, "EXPLOIT"), dict[str, list[Unit]]()
    for id, unit in after.state.sides[view.viewer].units.items():
        if id in before.exploits and unit.region != before.exploits[id][0] and _is_hungry(after, unit):
            hungry.setdefault(unit.region, []).append(unit)
    for region, units in hungry.items():
        cause = _("{units}: out of supply at {region} after a breakthrough.", **_named(view, units, region))
        yield Remark(lines.get(units[0].id), "warning", cause)


def _named(view: View, units: Sequence[Unit], region: str) -> dict[str, str]:
    return {"units": ", ".join(unit.id for unit in units), "region": say(view.world.regions[region].name)}
