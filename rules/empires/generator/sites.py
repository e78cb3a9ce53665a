"""Fair places for the capitals."""

import math
from collections.abc import Iterable, Sequence
from random import Random

from rules.boards.hexes import Board, Hex, distance, position
from rules.empires.generator.fairness import WORTH
from rules.empires.texts import _
from rules.empires.world import Tile, World
from rules.kernel.scenarios import ScenarioError

MOST_DIFFICULT = 2  # of a capital's six neighbours
ROUNDS = 6


def choose_sites(
    rng: Random, world: World, realms: int, candidates: Iterable[Hex] | None = None, apart: int = 4
) -> tuple[Hex, ...]:
    """Sites `apart` hexes or more from each other: on the mainland and sheltered, as far as the map allows."""
    allowed = sorted(filter(world.is_land, world.board if candidates is None else set(candidates)))
    best, joined = set(sheltered(world)), set(mainland(world))
    for pool in ([hex for hex in allowed if hex in best], [hex for hex in allowed if hex in joined], allowed):
        if sites := scatter(rng, world.board, pool, realms, apart):
            return tuple(rng.sample(balanced(rng, world, sites, pool, apart), realms))
    raise ScenarioError(
        "map",
        _(
            "No room was found for {realms} capitals {apart} hexes apart. Add land, or seat fewer realms.",
            realms=realms,
            apart=apart,
        ),
    )


def mainland(world: World) -> list[Hex]:
    """The largest stretch of land that a force can cross on foot."""
    largest: list[Hex] = []
    met: set[Hex] = set()
    for start in filter(world.is_land, world.board):
        if start not in met:
            stretch = [hex for hex, _steps in world.board.spread([start], world.is_land)]
            met.update(stretch)
            largest = max(largest, stretch, key=len)
    return largest


def sheltered(world: World) -> list[Hex]:
    """The open mainland hexes with six land neighbours, few of them difficult."""

    def suits(hex: Hex) -> bool:
        ring = [world.tiles[near] for near in world.board.neighbours(hex) if world.is_land(near)]
        return len(ring) == 6 and sum(tile.is_difficult for tile in ring) <= MOST_DIFFICULT

    return sorted(hex for hex in mainland(world) if not world.tiles[hex].is_difficult and suits(hex))


def scatter(rng: Random, board: Board, pool: Sequence[Hex], count: int, apart: int) -> list[Hex] | None:
    """Sites far from each other or, where land is short, packed in ranks. None if they do not fit."""
    if not pool:
        return None
    for _try in range(3):
        if sites := _far_apart(rng, pool, count, apart):
            return sites
    for across, down in ((100, 1), (-100, 1), (1, 100), (1, -100), (1, 2), (-1, 2), (1, -2), (-1, -2)):
        ranks = sorted((across * position(hex)[0] + down * position(hex)[1], hex) for hex in pool)
        sites, crowded = [], set[Hex]()
        for _rank, hex in ranks:
            if hex not in crowded:
                sites.append(hex)
                crowded.update(_within(board, hex, apart - 1))
        if len(sites) >= count:
            return rng.sample(sites, count)
    return None


def _far_apart(rng: Random, pool: Sequence[Hex], count: int, apart: int) -> list[Hex] | None:
    sites = [rng.choice(pool)]
    gaps = dict.fromkeys(pool, 1000)
    while len(sites) < count:
        gaps = {hex: min(gap, away) for hex, gap in gaps.items() if (away := distance(hex, sites[-1])) >= apart}
        if not gaps:
            return None
        sites.append(max(gaps, key=gaps.__getitem__))
    return sites


def _within(board: Board, start: Hex, reach: int) -> list[Hex]:
    return [hex for hex, _steps in board.spread([start], lambda hex: distance(hex, start) <= reach)]


def balanced(rng: Random, world: World, sites: Sequence[Hex], pool: Sequence[Hex], apart: int) -> list[Hex]:
    """Moves capitals a hex or two at a time, for as long as that evens out what each can claim."""
    claims, allowed = Claims(world, sites), set(pool)
    for _round in range(ROUNDS):
        moved = False
        for realm in rng.sample(range(len(sites)), len(sites)):
            home = best = claims.sites[realm]
            rivals = [site for site in claims.sites if site != home and distance(site, home) < apart + 2]
            options = [
                hex
                for hex in _within(world.board, home, 2)[1:]
                if hex in allowed and all(distance(hex, rival) >= apart for rival in rivals)
            ]
            least = claims.unfairness()
            for hex in rng.sample(options, min(len(options), max(3, 100 // len(sites)))):
                claims.move(realm, hex)
                if (unfairness := claims.unfairness()) < least:
                    least, best, moved = unfairness, hex, True
            claims.move(realm, best)
        if not moved:
            break
    return claims.sites


def worth(tile: Tile) -> int:
    # Sixty is shared evenly between any number of claimants up to six, which keeps the sums exact.
    return 60 * WORTH[tile.terrain]


class Claims:
    """The worth of the land that each capital reaches before any other. Ties are shared."""

    def __init__(self, world: World, sites: Sequence[Hex]) -> None:
        self.board, self.sites = world.board, list(sites)
        self.worth = {hex: worth(tile) for hex, tile in world.tiles.items() if tile.is_land}
        self.reach = min(7, round(math.sqrt(len(self.worth) / len(sites) / 3)) + 2)
        self.shares = [0] * len(sites)
        self._steps: dict[Hex, dict[int, int]] = {hex: {} for hex in self.worth}
        self._first: dict[Hex, list[int]] = {hex: [] for hex in self.worth}
        self._marches: dict[Hex, dict[Hex, int]] = {}
        for realm, site in enumerate(sites):
            self._settle(realm, site, {})

    def unfairness(self) -> float:
        """Least when shares are equal. Unclaimed land counts a little, so that capitals do not huddle."""
        mean = sum(self.shares) / len(self.shares)
        return sum((share - mean) * (share - mean) for share in self.shares) - 1600 * sum(self.shares)

    def move(self, realm: int, site: Hex) -> None:
        if site != self.sites[realm]:
            self._settle(realm, site, self._march(self.sites[realm]))

    def _settle(self, realm: int, site: Hex, before: dict[Hex, int]) -> None:
        self.sites[realm] = site
        after = self._march(site)
        for hex in before | after:
            steps = self._steps[hex]
            if hex in after:
                steps[realm] = after[hex]
            else:
                del steps[realm]
            least = min(steps.values()) if steps else 0
            first, former = [claimant for claimant, away in steps.items() if away == least], self._first[hex]
            if first != former:
                self._first[hex] = first
                for claimant in former:
                    self.shares[claimant] -= self.worth[hex] // len(former)
                for claimant in first:
                    self.shares[claimant] += self.worth[hex] // len(first)

    def _march(self, site: Hex) -> dict[Hex, int]:
        if site not in self._marches:
            march = self._marches[site] = {}
            for hex, steps in self.board.spread([site], self.worth.__contains__):
                if steps > self.reach:
                    break
                march[hex] = steps
        return self._marches[site]
