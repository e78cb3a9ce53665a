"""A bot's set-up: a fair site, some better troops, and forces facing its rivals."""

import random

from rules.boards.hexes import distance
from rules.empires.view import View

_ELITE_PRICE = 20


def orders(view: View, rng: random.Random, crowns: int) -> tuple[list[str], int]:
    if view.now.stage == "muster":
        return [*_capital(view, rng), *_army(view)], 0
    return (_posts(view) if view.now.stage == "deployment" else []), 0


def _capital(view: View, rng: random.Random) -> list[str]:
    if view.banners[view.viewer].capital:
        return []
    sites = view.founding.sites
    return [f"CAPITAL {' '.join(rng.sample(sites, min(3, len(sites))))}"]


def _army(view: View) -> list[str]:
    """A quarter of special troops in each force earns a bonus in battle."""
    scenario = view.scenario
    if scenario.lists == "free":
        return []
    count = scenario.force_counts[0]
    models = -(-scenario.army_points // (4 * count * _ELITE_PRICE))
    return [f"RECRUIT SPECIAL {models * _ELITE_PRICE} {models}"] * count if models <= 1000 else []


def _posts(view: View) -> list[str]:
    capital = view.banners[view.viewer].capital
    rivals = [banner.capital for realm, banner in view.banners.items() if realm != view.viewer]
    border = [hex for hex in view.lands() if hex != capital and view.at(hex).feeds]
    border.sort(key=lambda hex: min(distance(hex, rival) for rival in rivals))
    return [f"DEPLOY {id} {hex}" for id, hex in zip(view.realm.forces, [capital, *border], strict=False)]
