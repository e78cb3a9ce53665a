"""What the ground alone says of distances. It is worked out once for a map."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from rules.boards.squares import Cell
from rules.tactics.ground import Ground
from rules.tactics.tables import LANDINGS, Gear

FAR = 999  # out of reach


@lru_cache(maxsize=4096)
def ways_to(ground: Ground, gear: Gear, goal: Cell) -> Mapping[Cell, int]:
    """About what it costs to get from each cell to the goal, or next to it if the gear cannot enter it."""
    return {cell: spent for cell, spent, _before in ground.board.spread(goal, ground.costs(gear))}


def way(ground: Ground, gear: Gear, start: Cell, goal: Cell) -> int:
    return ways_to(ground, gear, goal).get(start, FAR)


def nearest(ground: Ground, gear: Gear, start: Cell, goals: Iterable[Cell]) -> Cell | None:
    """Of those that can be reached."""
    ways = ways_to(ground, gear, start)
    return min((goal for goal in goals if goal in ways), key=ways.__getitem__, default=None)


@lru_cache(maxsize=32)
def landings(ground: Ground) -> tuple[Cell, ...]:
    return tuple(cell for cell, terrain in ground.cells.items() if terrain.name in LANDINGS)
