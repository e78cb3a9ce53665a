"""Ranges, rivers, swamps and forests, laid around the capitals."""

import heapq
from collections import Counter
from collections.abc import Collection, Sequence
from random import Random

from rules.boards.hexes import DIRECTIONS, Board, Hex
from rules.empires.generator.coasts import is_pass
from rules.empires.generator.noise import noise
from rules.empires.generator.sites import MOST_DIFFICULT
from rules.empires.world import Terrain, Tile, World

# Shares of the land.
MOUNTAINS = 0.15
RIVERS = 0.19
SWAMPS = 0.025
FORESTS = 0.26

DEEP_AFTER = 3  # hexes of river upstream


class Landscape:
    def __init__(self, rng: Random, board: Board, land: Sequence[Hex], sites: Sequence[Hex]) -> None:
        self.rng, self.board, self.sites = rng, board, sites
        self.land = dict.fromkeys(land)
        self.sea = dict.fromkeys(hex for hex in board if hex not in self.land)
        self.capital_beside = {hex: site for site in sites for hex in board.neighbours(site)}
        self.homeland = self._homelands()
        self.lowland = set(land)
        self.mountains: set[Hex] = set()
        self.swamps: set[Hex] = set()
        self.deep: set[Hex] = set()
        self.forests: set[Hex] = set()
        self.flows: dict[Hex, Hex] = {}

    def world(self) -> World:
        self._raise_ranges()
        self._run_rivers()
        self._deepen_rivers()
        self._flood_swamps()
        self._plant_forests()
        tiles = {
            hex: Tile(self._terrain(hex), hex in self.forests, hex in self.deep, self.flows.get(hex))
            for hex in self.board
        }
        return World(self.board.columns, self.board.rows, tiles)

    def _terrain(self, hex: Hex) -> Terrain:
        if hex in self.sea:
            return "sea"
        if hex in self.swamps:
            return "swamp"
        if hex in self.mountains:
            return "mountain"
        if hex in self.flows:
            return "river"
        return "coast" if self._beside(hex, self.sea) else "plains"

    def _homelands(self) -> dict[Hex, Hex]:
        """The capital nearest to each hex."""
        nearest = {site: site for site in self.sites}
        for here, _steps in self.board.spread(self.sites):
            for hex in self.board.neighbours(here):
                nearest.setdefault(hex, nearest[here])
        return nearest

    def _beside(self, hex: Hex, kind: Collection[Hex]) -> int:
        return sum(neighbour in kind for neighbour in self.board.neighbours(hex))

    def _shuffled(self, hexes: Collection[Hex]) -> list[Hex]:
        return self.rng.sample(sorted(hexes), len(hexes))

    def _may_be_difficult(self, hex: Hex) -> bool:
        if site := self.capital_beside.get(hex):
            return self._beside(site, self.mountains) + self._beside(site, self.deep) < MOST_DIFFICULT
        return self.homeland[hex] != hex

    def _raise_ranges(self) -> None:
        """Each homeland gets its share of mountains, in ridges that stop short of closing a way."""
        allowance = {site: size * MOUNTAINS for site, size in Counter(map(self.homeland.get, self.land)).items()}

        def rises(hex: Hex) -> bool:
            fits = hex in self.lowland and allowance[self.homeland[hex]] > 0
            return fits and self._may_be_difficult(hex) and not is_pass(self.board, hex, self.lowland)

        inland = dict(self.board.spread(self.sea or self.sites))
        for start in sorted(self._shuffled(self.land), key=lambda hex: -min(3, inland[hex])):
            if allowance[self.homeland[start]] < 1.5 or self._beside(start, self.mountains) or not rises(start):
                continue
            here, heading = start, self.rng.randrange(6)
            for _step in range(self.rng.randint(5, 10)):
                if rises(here):
                    self.mountains.add(here)
                    self.lowland.remove(here)
                    allowance[self.homeland[here]] -= 1
                turns = self.rng.choice([(0, 1, -1), (0, -1, 1), (1, 0, -1), (-1, 0, 1)])
                ahead = [self.board.towards(here, DIRECTIONS[(heading + turn) % 6]) for turn in turns]
                if not (onward := [hex for hex in ahead if hex and hex in self.land]):
                    break
                here = next(filter(rises, onward), onward[0])

    def _run_rivers(self) -> None:
        roughness = {hex: self.rng.choice((1, 1, 2, 6)) for hex in self.board}
        slopes = drainage(self.board, self.sea, {h: roughness[h] for h in self.land if h not in self.mountains})
        courses = {}
        for spring in self._shuffled(slopes):
            if self._beside(spring, self.mountains):
                courses[spring] = course = [spring]
                while course[-1] in slopes:
                    course.append(slopes[course[-1]])
        watered: Counter[Hex] = Counter()
        sizes = Counter(map(self.homeland.get, self.land))
        for course in sorted(courses.values(), key=lambda course: -min(len(course), 8)):
            fresh = [hex for hex in course[:-1] if hex not in self.flows]
            peaks = [hex for hex in self.board.neighbours(course[0]) if hex in self.mountains and hex not in self.flows]
            # Rivers meet at a confluence, and do not run side by side.
            apart = fresh[:-1] if len(fresh) < len(course) - 1 else fresh
            if len(fresh) < 2 or not peaks or any(self._beside(hex, self.flows) for hex in apart):
                continue
            home = self.homeland[fresh[len(fresh) // 2]]
            if watered[home] + 1 < sizes[home] * RIVERS:
                self.flows |= {peaks[0]: course[0]} | {hex: slopes[hex] for hex in fresh}
                watered.update(self.homeland[hex] for hex in fresh)

    def _deepen_rivers(self) -> None:
        upstream: Counter[Hex] = Counter()
        for hex in self.flows:
            while hex in self.flows:
                hex = self.flows[hex]
                upstream[hex] += 1
        for hex in sorted(self.flows, key=lambda hex: -upstream[hex]):
            deep_below = self.flows[hex] in self.sea or self.flows[hex] in self.deep
            if upstream[hex] > DEEP_AFTER and deep_below and self._may_be_difficult(hex):
                self.deep.add(hex)

    def _flood_swamps(self) -> None:
        def floods(hex: Hex) -> bool:
            taken = hex in self.flows or hex in self.capital_beside or hex in self.sites
            return (
                hex in self.lowland
                and not taken
                and not self._beside(hex, self.mountains)
                and not is_pass(self.board, hex, self.lowland)
            )

        flooded = set()
        wet = sorted(self._shuffled(self.land), key=lambda hex: not self._beside(hex, self.flows))
        for start in wet:
            if len(self.swamps) >= len(self.land) * SWAMPS:
                break
            if floods(start) and self.homeland[start] not in flooded:
                flooded.add(self.homeland[start])
                for hex in (start, self.rng.choice(self.board.neighbours(start))):
                    if floods(hex):
                        self.swamps.add(hex)
                        self.lowland.remove(hex)

    def _plant_forests(self) -> None:
        damp = noise(self.rng, self.board, 4.5, 2.5)
        fertile: dict[Hex, list[Hex]] = {site: [] for site in self.sites}
        for hex in self.land:
            if hex in self.lowland and hex not in fertile:
                fertile[self.homeland[hex]].append(hex)
        for hexes in fertile.values():
            self.forests.update(heapq.nlargest(round(len(hexes) * FORESTS), hexes, key=damp.__getitem__))


def drainage(board: Board, outlets: Collection[Hex], costs: dict[Hex, int]) -> dict[Hex, Hex]:
    """For each hex of `costs` that has one, the next hex on its cheapest way to an outlet."""
    slopes: dict[Hex, Hex] = {}
    queue = [(0, outlet) for outlet in sorted(outlets)]
    while queue:
        spent, here = heapq.heappop(queue)
        for hex in board.neighbours(here):
            if hex in costs and hex not in slopes:
                slopes[hex] = here
                heapq.heappush(queue, (spent + costs[hex], hex))
    return slopes
