"""A bot's winter: food, then its losses made good, then works that score; and in spring, forces to the frontier."""

import random
from collections import Counter
from collections.abc import Callable, Iterator

from rules.boards.hexes import Hex, distance
from rules.empires.economy.budgets import STEP, has_budgets, is_budget, room_in, weight
from rules.empires.economy.construction import forests
from rules.empires.economy.offers import sites
from rules.empires.economy.recruiting import Levy
from rules.empires.economy.rehearsal import rehearse
from rules.empires.economy.sites import is_open, mainland
from rules.empires.economy.supply import spare_packs, within_reach
from rules.empires.economy.tables import POINTS_A_CROWN, WORKS
from rules.empires.economy.verbs import VERBS
from rules.empires.forecast import forecast
from rules.empires.pieces import Realm
from rules.empires.plans import plans
from rules.empires.state import State
from rules.empires.view import View
from rules.kernel.parser import Parser

_PARSER = Parser(VERBS)
_PROVISIONS_WANTED = 3  # a force
# In crowns, best first: a war machine and a share of better troops both raise a force's rating.
_UNITS = (("SPECIAL", 3), ("MACHINE", 1), ("RARE", 2), ("CORE", 3))


def orders(view: View, rng: random.Random, crowns: int) -> tuple[list[str], int]:
    if view.now.stage not in ("midwinter", "spring") or view.viewer not in view.realms:
        return [], 0
    state = forecast(view, plans(view, []))
    realm = state.realms[view.viewer]
    if view.now.stage == "midwinter":
        lines = [*_spending(view, state, realm, max(0, crowns))]
    else:
        lines = [*_to_the_frontier(view, state, realm, rng), *_postings(view, state, realm)]
    verdicts = rehearse(view, [_PARSER.stored(line) for line in lines]).verdicts
    done = [verdict for _order, verdict in verdicts if verdict.outcome == "done"]
    return [verdict.order for verdict in done], sum(int(verdict.facts.get("cost", 0)) for verdict in done)


def _spending(view: View, state: State, realm: Realm, crowns: int) -> Iterator[str]:
    carried = realm.provisions + sum(force.provisions for force in within_reach(state, realm))
    wanted = _PROVISIONS_WANTED * len(within_reach(state, realm)) - carried
    food = max(0, min(wanted, spare_packs(state, realm) - realm.provisions, -(-crowns // 3)))
    crowns -= food
    # Works are the surest score, but only an army keeps them.
    losses = max(0, view.scenario.army_points - realm.points) // POINTS_A_CROWN
    is_last = view.now.year + 1 == view.scenario.years
    for_works = max(0, crowns - losses // 2 if is_last else (crowns - losses) * 3 // 4)
    for line, cost in _works(view, state, realm):
        if cost <= for_works:
            for_works, crowns = for_works - cost, crowns - cost
            yield line
    yield from _recruits(view, state, realm, crowns)
    yield f"BUY {food} PROVISIONS"  # even none, or a bot with nothing else to say would count as silent


def _works(view: View, state: State, realm: Realm) -> Iterator[tuple[str, int]]:
    """Those that add to the score, the cheapest first and then the safest."""
    capital = view.banners[realm.id].capital

    def inmost(hexes: list[Hex]) -> list[Hex]:
        return sorted(hexes, key=lambda hex: distance(hex, capital))

    for hex in inmost(sites(state, realm, "barren"))[: forests(state, realm)]:
        yield f"BUILD {hex} FORTRESS", WORKS["barren", "fortress"]
    for hex in inmost(sites(state, realm, "village")):
        yield f"BUILD {hex} CITY", WORKS["village", "city"]


def _recruits(view: View, state: State, realm: Realm, crowns: int) -> Iterator[str]:
    if credit := min(realm.hero_points, view.scenario.force_max) // STEP * STEP:
        yield f"RECRUIT CHARACTER {credit}"
    allowed = Levy(state, realm).allowed
    wanted = [(word, size) for n in range(max(allowed.values())) for word, size in _UNITS if n < allowed[word.lower()]]
    for word, size in [("CORE", 5)] * crowns if has_budgets(view.scenario) else wanted:
        if spent := min(size, crowns, view.scenario.force_max // POINTS_A_CROWN):
            crowns -= spent
            yield f"RECRUIT {word} {spent * POINTS_A_CROWN}"


def _to_the_frontier(view: View, state: State, realm: Realm, rng: random.Random) -> Iterator[str]:
    """The weakest of three or more forces keeps the capital. The others go where there is most to take."""
    capital, board = view.banners[realm.id].capital, view.world.board
    joined = mainland(state, realm.id)
    posts = [hex for hex in joined if is_open(state, realm.id, hex)]
    forces = sorted((force for force in within_reach(state, realm) if force.hex in joined), key=lambda f: -f.points)
    taken = Counter[Hex]()

    def prize(hex: Hex) -> float:
        seen = view.at(hex)
        if not view.world.is_land(hex) or seen.razed or (seen.owner and view.stance(seen.owner) != "war"):
            return 0
        return 1 + seen.feeds + len(seen.banners)

    promise = {
        post: rng.random()
        + sum(prize(hex) / steps**2 for hex, steps in board.spread([post], _within(post, 3)) if steps)
        for post in posts
    }
    for force in forces:
        free = [hex for hex in posts if taken[hex] < view.at(hex).feeds]
        if not free:
            return
        hex = max(free, key=lambda hex: promise[hex] / (1 + 2 * taken[hex]))
        if force is forces[-1] and len(forces) > 2 and capital in free and not taken[capital]:
            hex = capital
        taken[hex] += 1
        if hex != force.hex:
            yield f"DEPLOY {force.id} {hex}"


def _within(centre: Hex, steps: int) -> Callable[[Hex], bool]:
    return lambda hex: distance(centre, hex) <= steps


def _postings(view: View, state: State, realm: Realm) -> Iterator[str]:
    """Each unit goes to the force with most room. What fits nowhere is left to form new forces."""
    room = {force.id: room_in(view.scenario, force) for force in within_reach(state, realm)}
    units = sorted(realm.recruits.values(), key=lambda unit: -unit.points)
    if has_budgets(view.scenario):
        budget = weight(filter(is_budget, units))
        units = [unit for unit in units if not is_budget(unit)]
    else:
        budget = 0
    for unit in units:
        if room and weight([unit]) <= room[id := max(room, key=room.__getitem__)]:
            room[id] -= weight([unit])
            yield f"TRANSFER RESERVE {id} {unit.id}"
    for id in sorted(room, key=lambda id: -room[id]):
        if points := min(budget, room[id]) // STEP * STEP:
            budget -= points
            yield f"TRANSFER RESERVE {id} {points} POINTS"
