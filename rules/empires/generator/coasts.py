"""Where the land ends."""

import heapq
import math
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from rules.boards.hexes import Board, Hex, position
from rules.empires.generator.noise import noise


def raise_land(rng: Random, board: Board, size: int) -> tuple[list[Hex], list[Hex]]:
    """A mainland of about `size` hexes, all in one piece, and the islands off it."""
    span = math.sqrt(board.columns * board.rows)
    heights = noise(rng, board, max(4.5, span / 3.2), max(3, span / 7), 2.4)
    for hex in board:
        heights[hex] -= _offshore(board, hex)
    summit = max(board, key=heights.__getitem__)
    mainland = dict.fromkeys(islice(_downhill(board, heights, summit, lambda hex: True), size))
    ponds = [hex for hex in board if hex not in mainland and sum(n in mainland for n in board.neighbours(hex)) == 6]
    mainland |= dict.fromkeys(ponds)
    return list(mainland), _islands(rng, board, heights, list(mainland))


def _offshore(board: Board, hex: Hex) -> float:
    """How far the ground sinks towards the edge of the map, which is the last to stay dry."""
    column, row = position(hex)
    if column in (1, board.columns) or row in (1, board.rows):
        return 4
    x, y = (2 * column - 1) / board.columns - 1, (2 * row - 1) / board.rows - 1
    return 1.3 * (x * x * x * x + y * y * y * y)


def _downhill(board: Board, heights: dict[Hex, float], start: Hex, free: Callable[[Hex], bool]) -> Iterator[Hex]:
    """Hexes in the order in which a falling sea would join them to `start`."""
    shore, met = [(0.0, start)], {start}
    while shore:
        here = heapq.heappop(shore)[1]
        yield here
        for hex in board.neighbours(here):
            if hex not in met and free(hex):
                met.add(hex)
                heapq.heappush(shore, (-heights[hex], hex))


def _islands(rng: Random, board: Board, heights: dict[Hex, float], mainland: list[Hex]) -> list[Hex]:
    offing = {hex for hex in board if len(board.neighbours(hex)) == 6}
    offing -= {near for hex in mainland for near in (hex, *board.neighbours(hex))}
    islands: list[Hex] = []
    for summit in sorted(offing, key=lambda hex: (-heights[hex], hex)):
        if summit in offing and len(islands) < len(mainland) / 30:
            island = list(islice(_downhill(board, heights, summit, offing.__contains__), rng.randint(2, 7)))
            islands += island
            offing -= {near for hex in island for near in (hex, *board.neighbours(hex))}
    return islands
