"""A bot's sheet, and a caretaker's. Both are made from a view alone, and remember nothing from turn to turn."""

import random

from rules.tactics.bot import buying, capturing, ferrying, fighting, marching
from rules.tactics.bot.plan import Plan
from rules.tactics.tables import POWERS
from rules.tactics.view import View


def bot(view: View, rng: random.Random) -> str:
    if not view.is_to_play:
        return ""
    if view.stage == "setup":
        general = ["GENERAL " + " ".join(rng.sample(POWERS, len(POWERS)))] if view.rules.generals else []
        return "\n".join(general + (buying.deploy(view, rng) if view.rules.mode == "war" else []))
    plan = Plan(view, rng)
    # From the most pressing need to the least: each part gives orders only to the units that still have none.
    fighting.use_power(plan)
    buying.buy(plan)
    capturing.carry_on(plan)
    marching.refuel(plan)
    ferrying.launch(plan)
    fighting.bombard(plan)
    marching.guard_hq(plan)
    capturing.start(plan)
    marching.refit(plan)
    fighting.attack(plan)
    ferrying.ferry(plan)
    marching.advance(plan)
    return plan.text()


def caretaker(view: View) -> str:
    """It guards the HQ, lands aircraft that are short of fuel, and fires from where it stands."""
    if view.stage != "turn" or not view.is_to_play:
        return ""
    plan = Plan(view, random.Random(0))
    capturing.carry_on(plan)
    marching.refuel(plan)
    marching.guard_hq(plan)
    fighting.bombard(plan)
    for unit in plan.idle():
        fighting.parting_shot(plan, unit)
    return plan.text()
