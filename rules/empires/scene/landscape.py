"""The shapes of the land: a coast that is not ruled with a straight edge, and rivers that wind."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache

from rules.boards.curves import jitter, towards
from rules.boards.hexes import DIRECTIONS, Board, Hex, centre, corners, snapped
from rules.empires.scene.grounds import DEEP_RIVER, RIVER, STREAM
from rules.empires.world import World
from rules.kernel.scene import Line, Point


def outlines(world: World) -> Mapping[Hex, tuple[Point, ...]]:
    """Hexagons, but for their shores. Both hexes of an edge work out the same points for it."""
    return _outlines(world.board, frozenset(hex for hex, tile in world.tiles.items() if tile.terrain == "sea"))


@lru_cache(maxsize=8)  # every seat's map has the same coast
def _outlines(board: Board, sea: frozenset[Hex]) -> Mapping[Hex, tuple[Point, ...]]:
    found = {}
    for hex in board:
        wet, ring = hex in sea, tuple(board.towards(hex, direction) for direction in DIRECTIONS)
        found[hex] = _outline(hex, wet, ring, tuple(near if (near in sea) != wet else None for near in ring))
    return found


@lru_cache(maxsize=8192)  # away from the coast, every world has the same
def _outline(hex: Hex, wet: bool, ring: tuple[Hex | None, ...], across: tuple[Hex | None, ...]) -> tuple[Point, ...]:
    points = []
    for side, corner in enumerate(corners(hex)):
        before, after = across[side - 1], across[side]
        odd_one_out = hex if before and after else before or after
        if odd_one_out and ring[side - 1] and ring[side]:
            corner = towards(corner, centre(odd_one_out), 0.11)
        points.append(snapped(corner))
        if after:
            points += _shore(after, hex)[::-1] if wet else _shore(hex, after)
    return tuple(points)


def _is_sea(world: World, hex: Hex) -> bool:
    return world.tiles[hex].terrain == "sea"


def _shore(land: Hex, sea: Hex) -> list[Point]:
    (x0, y0), (x1, y1) = centre(land), centre(sea)
    out_x, out_y = (x1 - x0) / math.sqrt(3), (y1 - y0) / math.sqrt(3)
    swell, ripple = 0.02 + 0.09 * jitter(land, sea), 0.07 * jitter(sea, land)
    points = []
    for step in range(1, 7):
        along = step / 7
        out = swell * math.sin(math.pi * along) + ripple * math.sin(2 * math.pi * along) + jitter(land, step) / 60
        x, y = (x0 + x1) / 2 + out * out_x, (y0 + y1) / 2 + out * out_y
        points.append(snapped((x - (along - 0.5) * out_y, y + (along - 0.5) * out_x)))
    return points


def rivers(world: World) -> Iterator[Line]:
    """A stretch for each way through a hex, so that a river is deep in exactly the hexes that are."""
    upstream: dict[Hex, list[Hex]] = {}
    for hex, tile in world.tiles.items():
        if tile.flows_to:
            upstream.setdefault(tile.flows_to, []).append(hex)
    for hex, tile in world.tiles.items():
        if not tile.flows_to and tile.terrain != "river":
            continue
        x, y = centre(hex)
        end = _crossing(hex, tile.flows_to) if tile.flows_to else ((x + 0.5, y + 0.2), (1.0, 0.0))
        mouth = (
            (towards(end[0], centre(tile.flows_to), 0.05),) if tile.flows_to and _is_sea(world, tile.flows_to) else ()
        )
        if tile.terrain == "mountain" and hex not in upstream:
            spring = towards((x, y), end[0], 0.5)
            yield Line(_bend((spring, end[1]), end, 0.1) + mouth, STREAM)
            continue
        spring = towards((x, y), end[0], -0.6)
        for start in [_crossing(source, hex) for source in upstream.get(hex, ())] or [(spring, end[1])]:
            yield Line(_bend(start, end, 0.72) + mouth, DEEP_RIVER if tile.deep else RIVER)


@lru_cache(maxsize=2048)
def _crossing(above: Hex, below: Hex) -> tuple[Point, Point]:
    """Where a river passes from one hex to the next, and its heading there."""
    (x0, y0), (x1, y1) = centre(above), centre(below)
    bearing, aside = math.atan2(y1 - y0, x1 - x0), 0.1 * jitter(above, below)
    bearing += math.copysign(0.3, aside) + 0.4 * jitter(below, above)
    at = (x0 + x1) / 2 - aside * (y1 - y0), (y0 + y1) / 2 + aside * (x1 - x0)
    return at, (math.cos(bearing), math.sin(bearing))


@lru_cache(maxsize=2048)
def _bend(start: tuple[Point, Point], end: tuple[Point, Point], pull: float) -> tuple[Point, ...]:
    (a, leaving), (d, arriving) = start, end
    b = a[0] + pull * leaving[0], a[1] + pull * leaving[1]
    c = d[0] - pull * arriving[0], d[1] - pull * arriving[1]

    def point(t: float) -> Point:
        middle = towards(b, c, t)
        return towards(towards(towards(a, b, t), middle, t), towards(middle, towards(c, d, t), t), t)

    return tuple(point(step / 12) for step in range(13))
