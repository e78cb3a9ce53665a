"""Where each unit is going: to keep an objective, to meet an enemy, or to look for one."""

import numpy as np
import shapely

from rules.boards.table import CM, Point, bearing, distance, region
from rules.skirmish.bot import odds
from rules.skirmish.bot.atlas import FAR, apart
from rules.skirmish.bot.plan import Actor, Foe, Plan
from rules.skirmish.tables import OBJECTIVE_REACH, SIGHT_INTO_COVER

LONG_RANGE = 50 * CM
# In turns of marching: how much less fit each is to keep an objective, being frail or wanted elsewhere.
_RELUCTANCE = {"LEADER": 2.5, "BAZOOKAS": 2, "MORTAR": 1.5, "SNIPER": 1, "GUN": 6, "BIKES": 2, "FLAMERS": -0.5}


def assign(plan: Plan) -> None:
    free = list(plan.actors)
    _man_objectives(plan, free)
    open_objectives = [
        actor.goal for actor in plan.actors if actor.holds and distance(actor.at, actor.goal) > 2 * OBJECTIVE_REACH
    ]
    open_objectives += [at for at in plan.view.table.objectives if not any(actor.goal == at for actor in plan.actors)]
    claimed: list[Point] = []
    for actor in free:
        reach = max((plan.view.sky.range(actor.kind, weapon) for weapon in actor.unit.weapons), default=0)
        actor.slack = reach * 2 // 3 if reach >= LONG_RANGE else OBJECTIVE_REACH
        if actor.kind.seats and not actor.unit.weapons:
            _wait_on_infantry(plan, actor)
        elif foe := _quarry(plan, actor):
            actor.goal = foe.at
        elif open_objectives:
            actor.goal = min(open_objectives, key=lambda at: distance(actor.at, at) + 15 * CM * claimed.count(at))
        else:
            actor.goal, actor.slack = _hiding_place(plan, actor, claimed), 0
        claimed.append(actor.goal)


def _man_objectives(plan: Plan, free: list[Actor]) -> None:
    def turns(actor: Actor, objective: Point) -> float:
        walk = max(0, plan.atlas.country(actor.kind).walk(actor.at, objective) - OBJECTIVE_REACH) / actor.pace
        is_too_late = walk > plan.turns_left + 1
        return FAR if is_too_late else walk + _RELUCTANCE.get(actor.unit.type, 0) + actor.unit.points / 100

    infantry = [actor for actor in free if not actor.kind.is_vehicle]
    offers = [(turns(actor, at), n, at) for n, actor in enumerate(infantry) for at in plan.view.table.objectives]
    manned = set()
    for cost, n, objective in sorted(offers):
        if cost < FAR and objective not in manned and not (actor := infantry[n]).holds:
            actor.goal, actor.slack, actor.holds = objective, OBJECTIVE_REACH - 3 * CM, True
            manned.add(objective)
            free.remove(actor)


def _wait_on_infantry(plan: Plan, actor: Actor) -> None:
    walkers = [other for other in plan.afoot() if other.kind.gear == "foot"]
    if walkers:
        actor.goal = min(walkers, key=lambda other: distance(actor.at, other.at) + 3 * other.pace).at


def _quarry(plan: Plan, actor: Actor) -> Foe | None:
    """The enemy that it can hurt most for the shortest walk."""

    def appeal(foe: Foe) -> float:
        rate = odds.arms(plan.view.sky, actor.fighter, foe.fighter)[:, odds.RATES].max()
        turns = distance(actor.at, foe.at) / actor.pace
        return float(min(foe.left, rate) * foe.price * foe.presence / (1 + turns) ** 2)

    best = max(plan.foes, key=appeal, default=None)
    return best if best and appeal(best) > 0 else None


def _hiding_place(plan: Plan, actor: Actor, claimed: list[Point]) -> Point:
    """Somewhere that nobody can see into, for choice on the enemy's side.

    A bot remembers nothing, but a unit faces the way it last went. Keeping to that way sweeps the table.
    """
    view, country = plan.view, plan.atlas.country(actor.kind)
    places = [*plan.atlas.hides, *country.posts[::5]] or [actor.at]
    xy, home = np.array(places), region(view.zone(view.enemy)).shape
    searched = [other.at for other in plan.afoot()] + claimed
    is_searched = np.any([apart(xy, at) < SIGHT_INTO_COVER for at in searched], axis=0)
    turn = np.array([abs((bearing(actor.at, at) - actor.unit.facing + 180) % 360 - 180) for at in places])
    cost = apart(xy, actor.at) / 2 + shapely.distance(home, shapely.points(xy)) + 2 * turn + FAR * is_searched
    cost[len(plan.atlas.hides) :] += 15 * CM
    cost += [plan.rng.uniform(0, 20 * CM) for _place in places]
    return places[int(cost.argmin())]
