"""Ships: transports land troops where that pays, and warships escort them, blockade, or keep out of harm's way."""

from collections.abc import Iterator

from rules.operations.bot.army import Army, Muster
from rules.operations.bot.plan import Plan
from rules.operations.modifiers import allowance
from rules.operations.routes import Route, beaches, coasts, landing_route, reach
from rules.operations.state import Unit
from rules.operations.world import RegionId

ODDS = 1.2  # that a fleet wants before it seeks battle


def _might(plan: Plan, ships: list[Unit]) -> float:
    return sum(unit.hp * (plan.state.kind(unit).attack + 1) for unit in ships if plan.state.kind(unit).is_warship)


def _enemy_might(plan: Plan, region: RegionId) -> float:
    seen, types = plan.view.enemies.get(region), plan.world.types
    if not seen:
        return 0
    if seen.units:
        return sum(one.hp * (types[one.type].defence + 1) for one in seen.units if types[one.type].is_warship)
    return 0.8 * seen.sea * max((kind.hp * (kind.defence + 1) for kind in types.values() if kind.is_warship), default=0)


def land(army: Army) -> list[RegionId]:
    """Returns the seas where transports will want an escort."""
    plan, waters = army.plan, []
    for ship in plan.free("sea") if plan.plays("naval") else ():
        if "transport" in plan.state.kind(ship).traits and (voyages := list(_voyages(army, ship))):
            muster, route = max(voyages)
            if muster.gain > 0.05 * plan.stakes.usual:
                army.launch(muster)
                army.committed.update(muster.members)
                aboard = [*(army.units[n].id for n in muster.members), ship.id]
                plan.busy.update(aboard)
                plan.order("SHIP", *aboard, muster.region)
                waters += [id for id in route if plan.world.is_sea(id)][-1:]
    return waters


def _voyages(army: Army, ship: Unit) -> Iterator[tuple[Muster, Route]]:
    plan, state = army.plan, army.state
    troops = [
        n
        for n, unit in enumerate(army.units)
        if unit.region == ship.region and n not in army.committed and not unit.is_inside and state.kind(unit).move
    ]
    if not troops or not state.has(plan.seat, "port", ship.region):
        return
    for shore in state.owners:
        is_open = state.has(plan.seat, "port", shore) or beaches(state, shore)
        route = landing_route(state, ship, shore) if is_open else None
        if not route or len(route) - 1 > allowance(state, ship):
            continue
        # The escort can clear the last sea of the way, but no other.
        in_the_way = [id for id in route if plan.world.is_sea(id) and _enemy_might(plan, id)]
        if in_the_way in ([], [route[-1]]) and _might(plan, plan.free("sea")) >= ODDS * _enemy_might(plan, route[-1]):
            yield _embark(army, [n for n in troops if army.post[n] != shore], route[-1], shore), route


def _embark(army: Army, troops: list[int], sea: RegionId, shore: RegionId) -> Muster:
    """The troops are lent a route from the sea, so that the beach counts against them."""
    marches = list(army.routes)
    for n in troops:
        army.routes[n] = {shore: (sea, shore)} | marches[n]
    muster = army.muster(shore, troops, min(army.plan.rules.transport_capacity, army.room(shore)))
    army.routes = marches
    return muster


def sail(plan: Plan, waters: list[RegionId]) -> None:
    if not plan.plays("naval"):
        return
    fleets: dict[RegionId, list[Unit]] = {}
    for ship in plan.free("sea"):
        if plan.state.kind(ship).is_warship:
            fleets.setdefault(ship.region, []).append(ship)
        else:
            _steer(plan, [ship], {id: _harbour(plan, id) for id in (ship.region, *reach(plan.state, [ship]))})
    for here, ships in fleets.items():
        _steer(plan, ships, {id: _station(plan, ships, id, waters) for id in (here, *reach(plan.state, ships))})


def _steer(plan: Plan, ships: list[Unit], appeals: dict[RegionId, float]) -> None:
    best = max(appeals, key=appeals.__getitem__)
    if best != ships[0].region:
        # At the head of the sheet, so that an escort is there before its transport.
        plan.lines.insert(0, " ".join(["MOVE", *(ship.id for ship in ships), best]))


def _harbour(plan: Plan, region: RegionId) -> float:
    """A transport waits where there are troops to carry."""
    if plan.world.is_sea(region) or plan.state.is_besieged(region):
        return -99
    troops = len(plan.posts.get(region, ()))
    return min(troops, 2) * (region in plan.view.supply) - plan.danger(region) / plan.stakes.usual


def _station(plan: Plan, ships: list[Unit], region: RegionId, waters: list[RegionId]) -> float:
    state, own = plan.state, _might(plan, ships)
    if not plan.world.is_sea(region):
        return -plan.danger(region) / plan.stakes.usual / 2
    shores, enemy = coasts(state, region), _enemy_might(plan, region)
    if enemy and own < ODDS * enemy and region not in waters:
        return -99
    appeal = 0.1 + 20 * (region in waters) + 2 * bool(enemy)
    for id in shores:
        if state.has(plan.enemy, "port", id):  # a blockade
            appeal += 3 if id in state.fortresses and id in plan.posts else 0.2
        elif state.has(plan.seat, "port", id):  # a lifeline
            appeal += 1 if state.is_besieged(id) else 0.1
    appeal += 0.5 * len(beaches(state, region))
    return appeal - 4 * any(_enemy_might(plan, id) > ODDS * own for id in shores)
