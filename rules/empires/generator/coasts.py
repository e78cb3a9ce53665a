"""Where the land ends."""

import heapq
import math
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import islice
from random import Random

from rules.boards.hexes import DIRECTIONS, Board, Hex, distance, name, position
from rules.empires.generator.fairness import homelands
from rules.empires.generator.noise import noise
from rules.empires.world import Tile, World

TIDES = 10
RING = 0.68  # how far out from the middle of the map the land around an inner sea is highest


class Continent:
    """A mainland of about `size` hexes, all in one piece."""

    def __init__(self, rng: Random, board: Board, size: int, inner_sea: bool = False) -> None:
        self.rng, self.board, self.inner_sea = rng, board, inner_sea
        span = math.sqrt(board.columns * board.rows)
        relief = noise(rng, board, min(max(4.5, span / 3.2), 6 + span / 12), max(3, span / 12), 2.4)
        self.heights = {hex: height - self._offshore(hex) for hex, height in relief.items()}
        summit = max(board, key=self.heights.__getitem__)
        self.land = dict.fromkeys(islice(self._downhill(summit, lambda hex: True), size))
        self.land |= dict.fromkeys([hex for hex in board if self._dry_sides(hex) == 6])

    def bare(self) -> World:
        tiles = dict.fromkeys(self.board, Tile("sea")) | dict.fromkeys(self.land, Tile("plains"))
        return World(self.board.columns, self.board.rows, tiles)

    def even_out(self, sites: Sequence[Hex]) -> None:
        """The sea takes from realms with too much room, and gives to those with too little."""
        safe = {hex for site in sites for hex in (site, *self.board.neighbours(site))}
        for _tide in range(TIDES):
            claims = homelands(self.board, self.land, sites)
            room = dict.fromkeys(sites, 0.0)
            shores: dict[Hex, list[Hex]] = {site: [] for site in sites}
            for hex, claimants in claims.items():
                for site in claimants:
                    room[site] += 1 / len(claimants)
                if len(claimants) == 1 and self._dry_sides(hex) < 6:
                    shores[claimants[0]].append(hex)
            for site, shore in shores.items():
                surplus = room[site] - len(claims) / len(sites)
                if surplus > 0:
                    self._drown([hex for hex in shore if hex not in safe], int(surplus / 2 + 0.6))
                else:
                    self._drain(shore, int(-surplus / 2 + 0.6))

    def dig_harbours(self, sites: Sequence[Hex]) -> None:
        """An inlet joins each site to the inner sea, and takes one of its six neighbours."""
        middle = name((self.board.columns + 1) // 2, (self.board.rows + 1) // 2)
        water = {hex for hex in self.board if hex not in self.land}
        deep = min(sorted(water), key=lambda hex: distance(hex, middle))
        sea = {hex for hex, _steps in self.board.spread([deep], water.__contains__)}
        for site in sites:
            spared = {hex for other in sites if other != site for hex in (other, *self.board.neighbours(other))}

            def cost(hex: Hex, spared: set[Hex] = spared) -> int | None:
                return None if hex in spared else 1 + distance(hex, middle)

            for hex in self.board.path(site, sea.__contains__, cost) or ():
                self.land.pop(hex, None)

    def islands(self) -> list[Hex]:
        offing = {hex for hex in self.board if not self._is_edge(hex) and not self._dry_sides(hex)} - set(self.land)
        islands: list[Hex] = []
        for summit in sorted(offing, key=lambda hex: (-self.heights[hex], hex)):
            if summit in offing and len(islands) < len(self.land) / 40:
                island = list(islice(self._downhill(summit, offing.__contains__), self.rng.randint(1, 5)))
                islands += island
                offing -= {near for hex in island for near in (hex, *self.board.neighbours(hex))}
        return islands

    def _drown(self, shore: list[Hex], count: int) -> None:
        for hex in sorted(shore, key=self.heights.__getitem__):
            if count and not is_pass(self.board, hex, self.land):
                del self.land[hex]
                count -= 1

    def _drain(self, shore: list[Hex], count: int) -> None:
        shallows = {near for hex in shore for near in self.board.neighbours(hex) if near not in self.land}
        for hex in sorted(shallows, key=lambda hex: (-self.heights[hex], hex)):
            if count and not self._is_edge(hex) and self._dry_sides(hex) and not is_pass(self.board, hex, self.land):
                self.land[hex] = None
                count -= 1

    def _dry_sides(self, hex: Hex) -> int:
        return sum(near in self.land for near in self.board.neighbours(hex))

    def _is_edge(self, hex: Hex) -> bool:
        return len(self.board.neighbours(hex)) < 6

    def _offshore(self, hex: Hex) -> float:
        """How far the ground sinks towards the edge of the map, which is the last to stay dry."""
        column, row = position(hex)
        x, y = (2 * column - 1) / self.board.columns - 1, (2 * row - 1) / self.board.rows - 1
        if self._is_edge(hex):
            return 5
        if self.inner_sea:
            off_the_ring = math.sqrt(x * x + y * y) - RING
            return 11 * off_the_ring * off_the_ring
        return 1.9 * (abs(x * x * x) + abs(y * y * y))

    def _downhill(self, start: Hex, free: Callable[[Hex], bool]) -> Iterator[Hex]:
        """Hexes in the order in which a falling sea would join them to `start`."""
        shore, met = [(0.0, start)], {start}
        while shore:
            here = heapq.heappop(shore)[1]
            yield here
            for hex in self.board.neighbours(here):
                if hex not in met and free(hex):
                    met.add(hex)
                    heapq.heappush(shore, (-self.heights[hex], hex))


def is_pass(board: Board, hex: Hex, ground: Container[Hex]) -> bool:
    """Whether the ground around a hex is in several pieces, which it alone may join."""
    ring = [board.towards(hex, direction) in ground for direction in DIRECTIONS]
    return sum(ring[side] and not ring[side - 1] for side in range(6)) > 1
