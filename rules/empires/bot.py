"""A whole player, made of each part's own bot."""

import random

from rules.empires.diplomacy import bot as diplomacy
from rules.empires.economy import bot as economy
from rules.empires.espionage import bot as espionage
from rules.empires.founding import bot as founding
from rules.empires.magic import bot as magic
from rules.empires.sea import bot as sea
from rules.empires.view import View
from rules.empires.war import bot as war
from rules.empires.winter import bot as winter

SECRET_FUND = 2  # crowns kept back at midwinter, for plots


def bot(view: View, rng: random.Random) -> str:
    if view.banners[view.viewer].is_out or view.now.stage == "battles":
        return ""
    lines, crowns = war.temperament(view, rng), view.realm.crowns
    if view.now.stage == "midwinter":
        crowns -= min(SECRET_FUND, crowns // 5)
    for part in founding, sea, winter, diplomacy, economy, espionage, magic:
        more, cost = part.orders(view, rng, crowns)
        lines, crowns = lines + more, max(0, crowns - cost)
    if view.now.stage == "month":
        lines += war.marches(view, rng, sea.busy(view, lines))
    return "\n".join(lines)
