"""A bot's plots: it guards its capital, spies on its enemies, and now and then does worse."""

import random

from rules.boards.hexes import Hex, distance
from rules.empires.espionage.operations import PRICE, known_victims, partners_at
from rules.empires.view import View

_CHANCES = {"AGENT": 0.6, "SPY": 0.6, "ASSASSIN": 0.3, "SABOTEUR": 0.3}
_NEAREST = 3  # targets that it chooses among


def orders(view: View, rng: random.Random, crowns: int) -> tuple[list[str], int]:
    home = view.banners[view.viewer].capital
    if view.now.stage != "spring" or not home:
        return [], 0
    capitals = [banner.capital for banner in view.banners.values() if banner.capital and not banner.is_out]
    hostile = [hex for hex in dict.fromkeys([*capitals, *view.knowledge.in_sight]) if _is_hostile(view, hex)]
    hostile.sort(key=lambda hex: distance(hex, home))
    camps = [hex for hex in hostile if view.at(hex).banners][:_NEAREST]
    courts = [hex for hex in hostile if hex in capitals][:_NEAREST]
    targets = {
        "AGENT": [home],
        "SPY": camps or courts,
        "ASSASSIN": camps[:1] + courts,
        "SABOTEUR": [hex for hex in hostile if view.at(hex).feeds][:_NEAREST] or courts,
    }
    lines = [
        f"PLOT {rng.choice(targets[kind])} {kind}"
        for kind, chance in _CHANCES.items()
        if targets[kind] and rng.random() < chance
    ][: max(0, min(view.scenario.plots_max, crowns // PRICE))]
    return lines, len(lines) * PRICE


def _is_hostile(view: View, hex: Hex) -> bool:
    is_foreign_land = view.world.is_land(hex) and not view.holds(hex)
    return is_foreign_land and bool(known_victims(view, hex)) and not partners_at(view, hex)
