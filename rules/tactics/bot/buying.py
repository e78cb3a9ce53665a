"""What to build: infantry while there are buildings to take, then whatever best answers the enemy's army."""

import random
from collections import Counter
from collections.abc import Mapping

from rules.boards.squares import Cell, distance
from rules.tactics.bot.atlas import FAR, landings, way, ways_to
from rules.tactics.bot.plan import Plan
from rules.tactics.tables import UNITS, UnitType
from rules.tactics.view import View

# What an unseen enemy is taken to have, for each kind of factory that it owns.
_USUAL = {"land": ("INFANTRY", "TANK"), "air": ("COPTER",), "sea": ("LANDER",)}
_WAR_ARMY = ("INFANTRY", "TANK", "ARTILLERY", "INFANTRY", "TANK", "RECON", "HEAVY", "COPTER", "FLAK", "BAZOOKA")
MOST_INFANTRY = 6


def buy(plan: Plan) -> None:
    view = plan.view
    if view.rules.mode != "conquest":
        return
    factories = [c for c in view.buildings if plan.owns(c) and plan.ground[c].builds and c not in plan.taken]
    funds, army, foes = view.funds, Counter(unit.type for unit in view.units.values()), _foes(plan)
    income = sum(map(plan.owns, view.buildings)) * (view.round < view.rules.rounds)
    front = [enemy.cell for enemy in plan.known_enemies] or plan.wanted
    factories.sort(key=lambda cell: min((distance(cell, other) for other in front), default=0))
    while factories:
        offers = [
            (_use(plan, kind, cell, army, foes) * plan.rng.uniform(0.85, 1.15) - rank / 100, kind, cell)
            for rank, cell in enumerate(factories)
            for kind in UNITS.values()
            if kind.domain == plan.ground[cell].builds and kind.cost <= funds + income and kind.name != "CARRIER"
        ]
        # What must wait for the next turn has to be much better.
        use, kind, cell = max(offers, key=lambda o: o[0] * (1 if o[1].cost <= funds else 0.7), default=(0, None, ""))
        if kind is None or use <= 0:
            return
        factories.remove(cell)
        army[kind.name] += 1
        if kind.cost <= funds:
            plan.write("BUY", kind.name, cell)
            plan.taken.add(cell)
            funds -= kind.cost
        else:
            funds, income = min(funds, funds + income - kind.cost), 0


def _foes(plan: Plan) -> Counter[str]:
    theirs = {plan.ground[cell].builds for cell in plan.wanted if plan.view.buildings[cell].owner}
    foes = Counter(type for domain, types in _USUAL.items() if domain in theirs for type in types)
    return foes + Counter(2 * [enemy.type for enemy in plan.known_enemies])


def _use(plan: Plan, kind: UnitType, cell: Cell, army: Mapping[str, int], foes: Mapping[str, int]) -> float:
    """About 1 for a unit that is just worth a factory's turn."""
    walk = ways_to(plan.ground, "foot", cell)
    overseas = sum(building not in walk for building in plan.wanted)
    afoot = army["INFANTRY"] + army["BAZOOKA"]
    seats = army["TCOPTER"] + 2 * army["LANDER"]
    if kind.name == "INFANTRY":
        needed = min(MOST_INFANTRY, 1 + len(plan.wanted) - overseas + min(overseas, seats + 1))
        return 3.0 if afoot < needed - 2 else 1.5 if afoot < needed else 0.3 * (afoot < 2 * needed)
    if kind.name == "TCOPTER":
        return 2.5 if overseas and army["TCOPTER"] < min(2, afoot) else 0
    if kind.name == "LANDER":
        has_beach = any(
            way(plan.ground, "barge", cell, beach) < FAR for beach in landings(plan.ground) if beach not in walk
        )
        return 2.5 if overseas and has_beach and not army["LANDER"] else 0
    use: float = _edge(kind, foes) * kind.cost**0.6 / (1 + army[kind.name] / 3)
    if kind.is_indirect:
        screen = sum(count for type, count in army.items() if UNITS[type].range == (1, 1))
        guns = sum(count for type, count in army.items() if UNITS[type].is_indirect)
        use *= 0.9 if 4 * guns < screen - 2 else 0.3
    if kind.domain == "land" and not any(hq in walk for hq in plan.enemy_hqs):
        # It must be shipped, unless the enemy has landed.
        vehicles = sum(count for type, count in army.items() if UNITS[type].class_ == "vehicle")
        is_invaded = any(enemy.cell in walk for enemy in plan.known_enemies)
        use *= 1 if is_invaded else 0.7 * (vehicles < 2 * army["LANDER"])
    return use


def _edge(kind: UnitType, foes: Mapping[str, int]) -> float:
    """From 0 to 1: how hard it hits those enemies and how little they hit back, the dearer counting for more."""
    weights = {type: count * (UNITS[type].cost + 3) for type, count in foes.items()}
    total = 10 * sum(weights.values()) or 1
    deals = sum(weight * _number(kind, UNITS[type]) for type, weight in weights.items()) / total
    takes = sum(weight * _number(UNITS[type], kind) for type, weight in weights.items()) / total
    return deals * (1 - takes / 2)


def _number(attacker: UnitType, target: UnitType) -> int:
    return max(0, max(attacker.main.get(target.class_, 0), attacker.second.get(target.class_, 0)) - target.armour)


def deploy(view: View, rng: random.Random) -> list[str]:
    """The army of a war: a mixed one, with its guns at the back."""
    hqs = {building.owner: cell for cell, building in view.buildings.items() if view.ground[cell].name == "hq"}
    theirs = [cell for side, cell in hqs.items() if side not in ("", view.viewer)]
    taken = {unit.cell for unit in view.units.values()}
    free = [cell for cell, side in view.zones.items() if side == view.viewer and cell not in taken]
    rng.shuffle(free)
    free.sort(key=lambda cell: min((distance(cell, hq) for hq in theirs), default=0))
    is_overseas = not any(way(view.ground, "foot", hqs[view.viewer], hq) < FAR for hq in theirs)
    wishes = ("INFANTRY", "TCOPTER", "COPTER", "BATTLESHIP", "BOMBER", "FLAK") if is_overseas else _WAR_ARMY
    funds, lines = view.funds, []
    for turn in range(len(wishes) * len(free)):
        # With more money than room, only the dearest will do.
        kind = UNITS["NEOTANK" if funds > 15 * len(free) and turn % 4 else wishes[turn % len(wishes)]]
        cells = [cell for cell in free if cell in view.ground.costs(kind.gear)]
        if cells and kind.cost <= funds:
            cell = cells[len(cells) // 2 if kind.is_indirect else 0]
            lines.append(f"BUY {kind.name} {cell}")
            free.remove(cell)
            funds -= kind.cost
    return lines
