"""Aircraft: over the battles first, then against whatever is in sight. All of them cover afterwards."""

import math

from rules.boards.regions import distances
from rules.operations.bot.plan import Plan
from rules.operations.modifiers import allowance
from rules.operations.routes import in_range
from rules.operations.state import Unit
from rules.operations.world import RegionId

GETS_THROUGH = 0.7  # past fighters and flak


def _reaching(plan: Plan, region: RegionId, trait: str) -> list[Unit]:
    """Free aircraft, less those that one more hit would bring down."""
    if not plan.plays("air"):
        return []
    kind = plan.state.kind
    fit = [unit for unit in plan.free("air") if trait in kind(unit).traits and unit.hp >= min(2, kind(unit).hp)]
    return [unit for unit in fit if 0 < plan.flight(unit.region, region) <= allowance(plan.state, unit)]


def bombs(plan: Plan, region: RegionId) -> float:
    """The hits a round that the aircraft sent to a battle there, or still free to go, should score."""
    units = plan.sorties.get(region) or _reaching(plan, region, "tactical")
    return GETS_THROUGH * sum(plan.state.kind(unit).attack + 1 for unit in units) / 10


def support(plan: Plan, region: RegionId) -> None:
    bombers = _reaching(plan, region, "tactical")
    bases = {unit.region for unit in bombers}
    escorts = [unit for unit in _reaching(plan, region, "fighter") if unit.region in bases and unit not in bombers]
    if bombers:
        plan.sorties[region] = bombers
        plan.busy.update(unit.id for unit in bombers + escorts)
        plan.order("STRIKE", *(unit.id for unit in bombers + escorts), region)


def raid(plan: Plan) -> None:
    """Bombers that no battle needs go for ships and large stacks."""

    def appeal(region: RegionId) -> float:
        seen = plan.view.enemies[region]
        return (seen.land + 2 * seen.sea * plan.world.is_sea(region)) / (1 + plan.world.regions[region].flak)

    for region in sorted(plan.view.enemies, key=appeal, reverse=True):
        if appeal(region) >= 1:
            support(plan, region)


def rebase(plan: Plan) -> None:
    """Aircraft leave a field that is about to fall, or that is too far from the front."""
    state = plan.state
    fields = [id for id in state.owners if state.has(plan.seat, "airfield", id) and not state.is_besieged(id)]
    if len(fields) < 2 or not plan.plays("air"):
        return
    front = distances([*plan.attacks, *plan.goals], state.links.__getitem__)
    room = {id: plan.rules.airfield_capacity - len(state.units_in(plan.seat, id, "air")) for id in fields}

    def drawback(unit: Unit, field: RegionId) -> float:
        threat = plan.intelligence.threat(field, plan.attacks)
        is_exposed = threat and threat.likelihood > 0.5 and threat.force.units > len(plan.posts.get(field, ()))
        far = max(0, front.get(field, 99) + 1 - state.kind(unit).move)
        return 3 * bool(is_exposed) + 2 * (field not in plan.view.supply) + far

    for unit in plan.free("air"):
        near = in_range(state, unit, plan.rules.rebase_range)
        best = min((id for id in fields if room[id] > 0 and id in near), key=lambda id: drawback(unit, id), default="")
        if best and drawback(unit, best) < drawback(unit, unit.region):
            room[best] -= 1
            plan.busy.add(unit.id)
            plan.rebased.add(unit.id)
            plan.order("REBASE", unit.id, best)


def cover(plan: Plan) -> None:
    """All over the one place that is most in danger, since a lone fighter is soon sent home."""
    state = plan.state
    if not plan.plays("cover"):
        return

    def need(region: RegionId) -> float:
        # A region that is only being attacked may not be there to cover.
        return plan.danger(region) * math.sqrt(len(plan.posts[region])) * (0.5 if region in plan.attacks else 1)

    wards = sorted(plan.posts, key=need, reverse=True)
    for unit in plan.side.units.values():
        kind = state.kind(unit)
        if kind.domain == "air" and {"fighter", "tactical"} & set(kind.traits) and unit.id not in plan.rebased:
            near = (id for id in wards if plan.flight(unit.region, id) <= allowance(state, unit))
            ward = next(near, "") if unit.hp >= min(2, kind.hp) else ""
            if ward != unit.cover:
                plan.order("COVER", unit.id, ward or "OFF")
