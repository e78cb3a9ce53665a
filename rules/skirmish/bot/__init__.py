"""A bot's sheet, and a caretaker's. Both are made from a view alone, and remember nothing from turn to turn."""

import random

from rules.boards.table import distance
from rules.skirmish.bot import ferrying, fighting, goals
from rules.skirmish.bot.deploying import set_up
from rules.skirmish.bot.plan import Actor, Plan
from rules.skirmish.view import View


def bot(view: View, rng: random.Random) -> str:
    if not view.is_to_play:
        return ""
    if view.stage == "setup":
        return "\n".join(set_up(view, rng))
    plan = Plan(view, rng)
    goals.assign(plan)
    ferrying.ferry(plan)

    def nearness(actor: Actor) -> int:
        """Those who can fire without moving go first, and leave the others less to fear."""
        reach = max((weapon.longest for weapon in actor.unit.weapons), default=0)
        return min((distance(actor.at, foe.at) - reach for foe in plan.foes if foe.label), default=0)

    leaders, after_rides = [actor for actor in plan.afoot() if actor.unit.type == "LEADER"], len(plan.lines)
    for actor in sorted(plan.afoot(), key=nearness):
        if actor not in leaders:
            fighting.act(plan, actor)
    for leader in leaders:
        fighting.lead(plan, leader, after_rides)
    for actor in plan.afoot():
        fighting.keep_watch(plan, actor)
    return "\n".join(plan.lines)


def caretaker(view: View) -> str:
    """It fires from where it stands. In a set-up it buys and places as a bot does: a side must have a force."""
    if not view.is_to_play:
        return ""
    if view.stage == "setup":
        return "\n".join(set_up(view, random.Random(view.battle)))
    plan = Plan(view, random.Random(0))
    for actor in plan.afoot():
        fighting.stand_and_fire(plan, actor)
    return "\n".join(plan.lines)
