"""A bot's sheet, and a caretaker's. Both are made from a view alone, and remember nothing from turn to turn."""

import random

from rules.operations.bot import air, cards, marching, navy, staff
from rules.operations.bot.army import Army
from rules.operations.bot.plan import Plan
from rules.operations.view import View


def bot(view: View, rng: random.Random) -> str:
    if not view.is_to_play:
        return ""
    plan = Plan(view, rng)
    cards.choose(plan)
    cards.open_with(plan)
    staff.place(plan)
    staff.check_supply(plan)
    army = Army(plan)
    # Each unit first finds its best post on its own, so that an attack knows what it takes away.
    army.settle()
    waters = navy.land(army)
    army.concentrate()
    army.rethink()
    army.settle()
    marching.march(army)
    marching.sally(army)
    marching.storm(army)
    marching.exploit(army)
    navy.sail(plan, waters)
    air.rebase(plan)
    air.raid(plan)
    cards.follow_up(plan)
    return _stand(army)


def caretaker(view: View) -> str:
    """It mans what the side holds, and attacks nothing."""
    if not view.is_to_play:
        return ""
    plan = Plan(view, random.Random(0), may_attack=False)
    cards.choose(plan)
    staff.place(plan)
    staff.check_supply(plan)
    army = Army(plan)
    army.settle()
    marching.march(army)
    air.rebase(plan)
    return _stand(army)


def _stand(army: Army) -> str:
    """Gets ready for the enemy's half-turn."""
    air.cover(army.plan)
    cards.react(army.plan)
    staff.replace_losses(army.plan)
    staff.set_policies(army)
    return "\n".join(army.plan.lines)
