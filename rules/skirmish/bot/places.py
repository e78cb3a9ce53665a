"""The places among which a unit chooses this turn."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.boards.table import CM, Point, along, bearing, distance, towards
from rules.skirmish.bot.atlas import Numbers, apart, whole
from rules.skirmish.bot.plan import Actor, Plan
from rules.skirmish.tables import SPACING

MOST_POSTS = 48
ROUNDING = 8  # what a point may gain on being written in whole centimetres


class Places(NamedTuple):
    """The first is where it stands."""

    points: list[Point]
    ap: NDArray[np.int64]  # to get there
    to_go: Numbers  # from there to its goal
    shelter: Numbers


def places(plan: Plan, actor: Actor) -> Places:
    country = plan.atlas.country(actor.kind)
    away = apart(country.xy, actor.at)
    near = np.flatnonzero((away <= actor.ap * actor.stride) & (away > CM))
    xy, goal = country.xy[near], country.nearest(actor.goal)
    # The walks between posts are rough, so they serve only for where there is no straight way.
    around = country.walks_to(country.nearest(actor.at))[near] + actor.stride / 10 + plan.atlas.step / 2
    walks = np.where(country.are_straight(actor.at, xy), away[near], around)
    extra = {actor.at: 0.0} | _marches(plan, actor, goal) | _charges(plan, actor)

    xy = np.concatenate([np.array(list(extra)), xy])
    ap = np.ceil(np.concatenate([list(extra.values()), walks]) / actor.stride).astype(np.int64)
    to_go = np.concatenate([[country.walk(point, goal) for point in extra], country.walks_to(goal)[near]])
    shelter = plan.atlas.shelter(xy, actor.unit.strength) * (actor.kind.gear == "foot")

    usable = (ap <= actor.ap) & ~_are_taken(plan, actor, xy)
    usable[0] = True
    # Places in cover, and those that leave AP to attack with, are the likeliest to be chosen.
    rank = np.array([plan.rng.random() for _place in ap]) + 0.35 * ap / max(1, actor.ap) - 0.4 * shelter
    rank[: len(extra)] = -np.inf
    kept = np.flatnonzero(usable)
    kept = kept[np.argsort(rank[kept], kind="stable")[: len(extra) + MOST_POSTS]]
    return Places([(x, y) for x, y in xy[kept].tolist()], ap[kept], to_go[kept], shelter[kept])


def _marches(plan: Plan, actor: Actor, goal: Point) -> dict[Point, float]:
    """As far as each AP takes it on the shortest way to its goal, with the length of the walk."""
    routes = plan.atlas.country(actor.kind).routes
    if distance(actor.at, goal) < actor.stride or not (route := routes.route(actor.at, goal)):
        return {}
    reaches = (ap * actor.stride - ROUNDING for ap in range(1, actor.ap + 1))
    ends = {whole(*along(route, reach)[-1]): float(reach) for reach in reversed(list(reaches))}
    return {end: reach for end, reach in ends.items() if routes.allows(end) and end != actor.at}


def _charges(plan: Plan, actor: Actor) -> dict[Point, float]:
    """Just short of each enemy that is near, for flames, grenades and cold steel."""
    if actor.kind.is_vehicle:
        return {}
    routes, found = plan.atlas.country(actor.kind).routes, {}
    for foe in plan.living():
        if distance(actor.at, foe.at) < actor.ap * actor.stride:
            for short in 3 * CM, 7 * CM:
                spot = whole(*towards(foe.at, bearing(foe.at, actor.at), short))
                if spot != actor.at and routes.allows(spot) and routes.is_straight(actor.at, spot):
                    found[spot] = float(distance(actor.at, spot))
    return found


def _are_taken(plan: Plan, actor: Actor, xy: NDArray[np.int64]) -> NDArray[np.bool_]:
    others = [(other.at, _girth(other)) for other in plan.afoot() if other is not actor]
    others += [(foe.at, foe.fighter.kind.radius) for foe in plan.foes if foe.label]
    if not others:
        return np.zeros(len(xy), dtype=bool)
    offsets = xy[:, None, :] - np.array([at for at, _girth in others])
    room = np.array([girth for _at, girth in others]) + _girth(actor) + 5
    return np.asarray(((offsets * offsets).sum(axis=2) < room * room).any(axis=1))


def _girth(actor: Actor) -> int:
    return actor.kind.radius + SPACING * (actor.unit.strength > 1)
