"""Flat-topped hexes named CCRR (column, then row), from 0101 at the top left. Even columns sit half a hex lower.

As on percentile dice, 00 stands for 100, so the largest board is 100 by 100.
"""

import heapq
import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache

Hex = str

MAX_SIDE = 100
DIRECTIONS = ("N", "NE", "SE", "S", "SW", "NW")
_STEPS_FROM_ODD = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1))
_STEPS_FROM_EVEN = ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))


def name(column: int, row: int) -> Hex:
    return f"{column % 100:02}{row % 100:02}"


@cache
def position(hex: Hex) -> tuple[int, int]:
    return int(hex[:2]) or 100, int(hex[2:]) or 100


def distance(a: Hex, b: Hex) -> int:
    (column_a, row_a), (column_b, row_b) = position(a), position(b)
    across = column_a - column_b
    down = (row_a - (column_a + 1) // 2) - (row_b - (column_b + 1) // 2)
    return max(abs(across), abs(down), abs(across + down))


@cache
def centre(hex: Hex) -> tuple[float, float]:
    """Where a hex lies on paper, y downwards, when its sides are 1 long."""
    column, row = position(hex)
    return 1.5 * column - 0.5, math.sqrt(3) * (row - 0.5 * (column % 2))


def corners(hex: Hex) -> tuple[tuple[float, float], ...]:
    """Clockwise from the top left, so that side n faces DIRECTIONS[n]."""
    x, y = centre(hex)
    half = math.sqrt(3) / 2
    return (x - 0.5, y - half), (x + 0.5, y - half), (x + 1, y), (x + 0.5, y + half), (x - 0.5, y + half), (x - 1, y)


def snapped(point: tuple[float, float]) -> tuple[float, float]:
    """Rounded, so that two hexes work out the very same point for a corner that they share."""
    # The nudge keeps a value off the exact half, where two ways of working it out could round apart.
    return round(point[0] + 1e-6, 3), round(point[1] + 1e-6, 3)


class Board:
    """A rectangle of hexes. Wherever order matters, it is north first, then clockwise."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self._around = {
            name(column, row): dict(self._steps(column, row))
            for column in range(1, columns + 1)
            for row in range(1, rows + 1)
        }
        self._neighbours = {hex: tuple(around.values()) for hex, around in self._around.items()}

    def _steps(self, column: int, row: int) -> Iterator[tuple[str, Hex]]:
        for direction, (across, down) in zip(
            DIRECTIONS, _STEPS_FROM_ODD if column % 2 else _STEPS_FROM_EVEN, strict=True
        ):
            if 1 <= column + across <= self.columns and 1 <= row + down <= self.rows:
                yield direction, name(column + across, row + down)

    def __iter__(self) -> Iterator[Hex]:
        return iter(self._around)

    def __contains__(self, hex: object) -> bool:
        return hex in self._around

    def neighbours(self, hex: Hex) -> tuple[Hex, ...]:
        return self._neighbours[hex]

    def towards(self, hex: Hex, direction: str) -> Hex | None:
        """The next hex that way, or None off the board."""
        return self._around[hex].get(direction)

    def direction(self, start: Hex, neighbour: Hex) -> str:
        return next(direction for direction, hex in self._around[start].items() if hex == neighbour)

    def spread(
        self, starts: Iterable[Hex], passable: Callable[[Hex], bool] = lambda hex: True
    ) -> Iterator[tuple[Hex, int]]:
        """Each hex that can be reached, with the steps it takes, nearest first."""
        steps = dict.fromkeys(starts, 0)
        queue = deque(steps)
        while queue:
            here = queue.popleft()
            yield here, steps[here]
            for hex in self._neighbours[here]:
                if hex not in steps and passable(hex):
                    steps[hex] = steps[here] + 1
                    queue.append(hex)

    def path(self, start: Hex, is_goal: Callable[[Hex], bool], cost: Callable[[Hex], int | None]) -> list[Hex] | None:
        """The cheapest way to the nearest goal, without `start`. `cost` is that of entering a hex; None bars it."""
        came_from: dict[Hex, Hex] = {start: start}
        queue = [(0, 0, start)]
        while queue:
            spent, _, here = heapq.heappop(queue)
            if is_goal(here):
                way = []
                while here != start:
                    way.append(here)
                    here = came_from[here]
                return way[::-1]
            # A hex costs the same from every side, so the first way found into it is a cheapest one.
            for hex in self._neighbours[here]:
                if hex not in came_from and (price := cost(hex)) is not None:
                    came_from[hex] = here
                    heapq.heappush(queue, (spent + price, len(came_from), hex))
        return None


@lru_cache(maxsize=32)  # the largest takes megabytes, and a host may try any number of sizes
def board(columns: int, rows: int) -> Board:
    return Board(columns, rows)
