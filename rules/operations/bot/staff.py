"""Reinforcements, replacements and standing orders."""

from rules.operations.bot.army import Army
from rules.operations.bot.odds import forecast
from rules.operations.bot.plan import Plan
from rules.operations.events import UnitArrived, about
from rules.operations.routes import land_neighbours
from rules.operations.supply import network
from rules.operations.upkeep import can_enter
from rules.operations.world import RegionId

STEADFAST = 60  # the losses, in %, worth bearing for a region that scores


def place(plan: Plan) -> None:
    """As near the goals as they can come. They are then planned for like any other unit."""
    due = [unit for unit in plan.side.waiting.values() if unit.due <= plan.state.turn]
    remoteness = plan.remoteness() if due else {}
    for unit in due if plan.plays("reinforcements") else ():
        if entries := [id for id in unit.entries if can_enter(plan.state, unit, id)]:
            entry = min(entries, key=lambda id: remoteness.get(id, 99))
            plan.order("PLACE", unit.id, entry)
            UnitArrived(**about(unit), region=entry).apply(plan.state)


def check_supply(plan: Plan) -> None:
    """The check comes before the moves, and halves those of the units that fail it."""
    if plan.plays("supply"):
        supplied = network(plan.state, plan.seat)
        for unit in plan.free("land") + plan.free("air"):
            unit.unsupplied = 0 if unit.region in supplied else unit.unsupplied + 1


def replace_losses(plan: Plan) -> None:
    """The worst hurt first, counting what today's battles should cost. A scratch is not worth the last points."""
    state, points = plan.state, dict(plan.side.replacements)
    points[""] = points.get("", 0) + plan.world.camps[plan.seat].replacements
    fighting = {unit.id for units in plan.attacks.values() for unit in units}
    needs = []
    for unit in plan.side.units.values():
        kind = state.kind(unit)
        if unit.hp < kind.hp and not unit.unsupplied and not unit.is_inside:
            lost = kind.hp - unit.hp + 0.9 * (unit.id in fighting)
            needs.append((lost * (max(kind.attack, kind.defence) + 1) / (unit.hp + 1), lost, unit))
    for _need, lost, unit in sorted(needs, key=lambda need: -need[0]) if plan.plays("replacements") else ():
        purse = unit.nation if points.get(unit.nation, 0) else ""
        if points[purse] > (0 if lost > 1 or plan.stakes.turns_left < 2 else 1):
            points[purse] -= 1
            plan.order("REPLACE", unit.id)


def set_policies(army: Army) -> None:
    plan, side = army.plan, army.plan.side
    for region in dict.fromkeys([*plan.posts, *(id for id in side.retreats if id in army.bands)]):
        if (losses := _resolve(plan, region)) != side.retreats.get(region):
            plan.order("RETREAT", region, "OFF" if losses is None else losses)
    for region in plan.posts:
        threat = army.threat(region)
        if not threat or threat.likelihood < 0.5 or region in plan.attacks:
            continue
        refuges = [id for id in land_neighbours(plan.state, region) if id in plan.view.supply]
        refuge = max(refuges, key=plan.stakes.prize, default="")
        if refuge and refuge != side.fallbacks.get(region):
            plan.order("FALLBACK", region, refuge)
        if region in plan.state.fortresses and plan.state.holder(region) == plan.seat:
            odds = forecast(threat.force, army.force(army.bands[region]), plan.world.terrain(region), plan.rules)
            if (stays_out := odds.chance < 0.4) != (region in side.stays_out):
                plan.order("SHELTER", region, "OFF" if stays_out else "ON")


def _resolve(plan: Plan, region: RegionId) -> int | None:
    """The losses worth bearing there, if more than usual."""
    if region not in plan.posts or not plan.stakes.points[region]:
        return None
    return 100 if region in plan.stakes.vital or plan.stakes.turns_left < 2 else max(STEADFAST, plan.rules.retreat_at)
