"""Transports take on infantry that has far to go, and set it down short of the enemy."""

import numpy as np

from rules.boards.table import CM, Point, distance, towards, written
from rules.skirmish.bot.atlas import apart, whole
from rules.skirmish.bot.fighting import RISK
from rules.skirmish.bot.places import places
from rules.skirmish.bot.plan import Actor, Plan
from rules.skirmish.bot.prospects import Prospects, foes_near
from rules.skirmish.tables import BOARDING, FREE_RIDERS

WORTH_A_RIDE = 1.3  # turns of walking
DOOR = BOARDING - CM  # how far from the transport it sets a unit down


def ferry(plan: Plan) -> None:
    for transport in plan.actors:
        if not transport.kind.seats:
            continue
        riders = [actor for actor in plan.actors if actor.aboard == transport.unit.id] or _take_on(plan, transport)
        if riders:
            _drive(plan, transport, riders)
            for rider in riders:
                rider.at = transport.at
            is_in_danger = bool(foes_near(plan, transport))
            for rider in riders:
                if is_in_danger or _turns_to_go(plan, rider) < WORTH_A_RIDE + 1 or not plan.turns_left:
                    _set_down(plan, transport, rider)


def _turns_to_go(plan: Plan, actor: Actor) -> float:
    return (plan.atlas.on_foot.walk(actor.at, actor.goal) - actor.slack) / actor.pace


def _take_on(plan: Plan, transport: Actor) -> list[Actor]:
    """Those beside it who are going the same way, the one with most need first."""
    near = [
        actor
        for actor in plan.afoot()
        if actor.kind.gear == "foot"
        and actor.ap == actor.kind.ap
        and distance(actor.at, transport.at) <= BOARDING
        and plan.atlas.on_foot.routes.is_straight(actor.at, transport.at)
        and _turns_to_go(plan, actor) > WORTH_A_RIDE
    ]
    near.sort(key=lambda actor: (not actor.holds, -actor.unit.points))
    near = [actor for actor in near if distance(actor.goal, near[0].goal) < 40 * CM or not actor.holds]
    riders = [actor for actor in near if actor.unit.type not in FREE_RIDERS][: transport.kind.seats]
    riders += [actor for actor in near if actor.unit.type in FREE_RIDERS][:1]
    for rider in riders:
        plan.order("LOAD", rider, transport.unit.id)
        rider.aboard, rider.ap = transport.unit.id, rider.ap - 1
    return riders


def _drive(plan: Plan, transport: Actor, riders: list[Actor]) -> None:
    """To where the chief passenger has least to walk and most to shoot at, and can get under cover."""
    chief = riders[0]
    transport.goal = chief.goal
    options, worth = places(plan, transport), sum(rider.unit.points for rider in riders) + transport.unit.points
    points = options.points
    walks = np.array([plan.atlas.on_foot.walk(point, chief.goal) for point in points])
    value = -0.15 * worth * np.maximum(0, walks - chief.slack) / chief.pace
    if plan.atlas.hides:
        gaps = np.array([apart(plan.atlas.hides, point).min() for point in points])
        value += 0.15 * worth * (gaps < DOOR + (chief.ap - 1) * chief.stride)
    if foes := foes_near(plan, transport):
        for rider in riders:
            prospects = Prospects(plan, rider, points, foes)
            gain, kills = prospects.attack(np.full(len(points), max(0, rider.ap - 1)))
            value += gain - RISK * plan.caution * prospects.danger(prospects.threats(False), kills)
    if best := int(value.argmax()):
        plan.move(transport, points[best], int(options.ap[best]))


def _set_down(plan: Plan, transport: Actor, rider: Actor) -> None:
    """On the side towards its goal."""
    routes, taken = plan.atlas.on_foot.routes, [actor.at for actor in plan.afoot() if actor is not transport]
    doors = [whole(*towards(transport.at, degrees, DOOR)) for degrees in range(0, 360, 45)]
    doors = [door for door in doors if routes.allows(door) and routes.is_straight(transport.at, door)]

    def cost(door: Point) -> float:
        is_crowded = any(distance(door, other) < DOOR for other in taken)
        return distance(door, rider.goal) - 5 * CM * plan.atlas.survey.is_cover(door) + 20 * CM * is_crowded

    rider.at = min(doors, key=cost, default=transport.at)
    plan.order("UNLOAD", rider, written(rider.at))
    rider.aboard, rider.ap = "", rider.ap - 1
