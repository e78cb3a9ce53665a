"""The army's posts, as orders: moves, assaults, sorties and breakthroughs."""

from rules.operations.bot import air
from rules.operations.bot.army import Army, Band
from rules.operations.routes import land_neighbours
from rules.operations.world import RegionId


def sally(army: Army) -> None:
    """Besieged units join a relief, or break out alone if they can beat those outside."""
    for region in army.state.fortresses:
        inside = [n for n, unit in enumerate(army.units) if unit.is_inside and unit.region == region]
        band = army.bands[region] | sum(1 << n for n in inside)
        if inside and army.is_hostile(region) and army.force(band).units:
            pull = army.pull[region] * len(inside)
            if army.worth(region, band) - pull > army.worth(region, army.bands[region]) + army.plan.stakes.usual / 4:
                army.plan.attacks.setdefault(region, []).extend(army.units[n] for n in inside)
                army.plan.order("ASSAULT", *(army.units[n].id for n in inside))


def march(army: Army) -> None:
    """Stacking is tested move by move, so a unit waits for the line that makes room for it."""
    plan, units = army.plan, army.units
    going = [n for n, unit in enumerate(units) if army.post[n] != unit.region and unit.id not in plan.busy]
    attacks = list(plan.attacks)
    going.sort(key=lambda n: (not army.forces[n].units, attacks.index(army.post[n]) if army.post[n] in attacks else 99))
    load = dict.fromkeys(army.bands, 0.0)
    for n, unit in enumerate(units):
        load[army.post[n] if unit.id in plan.busy else unit.region] += army.forces[n].stacking * (not unit.is_inside)

    def has_room(n: int) -> bool:
        return load[army.post[n]] + army.forces[n].stacking <= army.limits[army.post[n]]

    while (first := next(filter(has_room, going), None)) is not None:
        going.remove(first)
        load[units[first].region] -= army.forces[first].stacking
        load[army.post[first]] += army.forces[first].stacking
        plan.order("MOVE", units[first].id, army.post[first])
    for n in going:
        army.send(n, units[n].region)
    plan.posts = {id: [units[n] for n in army.members(band)] for id, band in army.bands.items() if band}


def storm(army: Army) -> None:
    plan, outlook = army.plan, army.outlook
    for region, fortress in army.state.fortresses.items():
        force = army.force(army.bands[region])
        if fortress.holder == plan.enemy and force.units:
            # Any enemy still in the field will have been fought first, or will have gone inside.
            fresh = force._replace(hp=force.hp * (0.6 if army.is_hostile(region) else 1), bombs=air.bombs(plan, region))
            if outlook.assault(region, fresh) > outlook.siege(region, force):
                plan.attacks[region] = plan.posts[region]
                plan.order("ASSAULT", *(unit.id for unit in plan.posts[region]))
                air.support(plan, region)


def exploit(army: Army) -> None:
    plan, kind = army.plan, army.state.kind
    for region in plan.attacks:
        if not army.is_hostile(region) or region in army.state.fortresses:
            continue
        there = [n for n in army.members(army.bands[region]) if not army.units[n].unsupplied]
        traits = {trait for n in there if kind(army.units[n]).kind == "leader" for trait in kind(army.units[n]).traits}
        fit = [n for n in there if {"breakthrough", "expert"} & {*kind(army.units[n]).traits, *traits - {"expert"}}]
        band = sum(1 << n for n in fit if army.units[n].id not in plan.busy)
        if route := _raid(army, region, band, 1 + plan.rules.expert_steps * ("expert" in traits)):
            plan.order("EXPLOIT", *(army.units[n].id for n in army.members(band)), *route)


def _raid(army: Army, start: RegionId, band: Band, most: int) -> list[RegionId]:
    """The regions worth going on to, after a victory there."""
    if not army.force(band).units:
        return []
    outlook, route, left = army.outlook, [start], army.bands[start] & ~band
    threat, force = army.threat(start), army.force(band)
    staying = outlook.holding(start, army.force(army.bands[start]), threat)
    least = (staying - outlook.holding(start, army.force(left), threat)) * 0.5 + army.pull[start] * force.units
    for _step in range(min(most, 3)):
        onwards = [
            (army.worth(id, band, start) - army.worth(id, 0, start), id)
            for id in land_neighbours(army.state, route[-1])
            if id not in route
            and army.state.owners[id] != army.plan.seat
            and not army.bands[id]
            and army.fits(id, band)
        ]
        if not onwards or max(onwards)[0] <= least:
            break
        least, best = max(onwards)
        route.append(best)
    return route[1:]
