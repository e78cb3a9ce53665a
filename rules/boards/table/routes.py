"""Shortest routes round barred areas. One bends only at their corners, so only those are searched."""

import heapq
import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from rules.boards.table.points import Point, distance
from rules.boards.table.shapes import Region, Table

T = TypeVar("T")
Route = tuple[Point, ...]  # from its start to its goal
Disc = tuple[Point, int]  # a centre and a radius
BERTH = 2  # that a route gives a corner, since an area's edge is part of it


def length(route: Sequence[Point]) -> int:
    return round(sum(math.dist(a, b) for a, b in pairwise(route)))


def along(route: Sequence[Point], reach: int) -> Route:
    """The start of a route, cut at that length."""
    left = float(reach)
    for n, (a, b) in enumerate(pairwise(route), 1):
        leg = math.dist(a, b)
        if left < leg - 0.5:
            end = round(a[0] + (b[0] - a[0]) * left / leg), round(a[1] + (b[1] - a[1]) * left / leg)
            return (*route[:n], end) if left > 0 and end != a else tuple(route[:n])
        left -= leg
    return tuple(route)


class Routes:
    """For one kind of mover on one table."""

    def __init__(self, table: Table, barred: Region) -> None:
        self.table, self.barred = table, barred
        self._in_reach = lru_cache(maxsize=4096)(self._corners_in_reach)
        self._plain = lru_cache(maxsize=4096)(self._search)

    def allows(self, point: Point) -> bool:
        return self.table.holds(point) and point not in self.barred

    def is_straight(self, a: Point, b: Point) -> bool:
        """Whether nothing bars the straight run between them."""
        return not shapely.intersects(self.barred.shape, shapely.linestrings((a, b)))

    def route(self, start: Point, goal: Point, avoiding: Sequence[Disc] = ()) -> Route | None:
        """It goes round the discs if it can, except those in which it starts or ends."""
        plain = self._plain(start, goal) if self.allows(goal) else None
        discs = [(at, radius) for at, radius in avoiding if min(distance(at, start), distance(at, goal)) >= radius]
        route, met = plain, list[Disc]()
        # Most discs are nowhere near, so a clump is taken into account only once a route has run into it.
        while route and discs:
            if not (meetings := _meets(route[:-1], route[1:], discs)).any():
                break
            are_met = _clumped(discs, np.asarray(meetings.any(axis=0)))
            met, discs = met + _without(discs, ~are_met), _without(discs, are_met)
            route = self._search(start, goal, tuple(met))
        return route or plain

    @cached_property
    def _corners(self) -> list[Point]:
        return self._corners_of(self.barred.shape)

    def _corners_of(self, shape: BaseGeometry) -> list[Point]:
        """Those that jut out, moved just clear of the shape."""
        grown = shapely.orient_polygons(shape.buffer(BERTH, join_style="mitre"))
        corners = set()
        for ring in shapely.get_rings(shapely.get_parts(grown)):
            points = ring.coords[:-1]
            for a, b, c in zip([points[-1], *points], points, [*points[1:], points[0]], strict=False):
                if (b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0]):
                    corners.add((round(b[0]), round(b[1])))
        return sorted(filter(self.allows, corners))

    def _corners_in_reach(self, point: Point) -> list[Point]:
        return self._unbarred(point, self._corners)

    def _unbarred(self, start: Point, goals: Sequence[Point]) -> list[Point]:
        return _without(goals, shapely.intersects(self.barred.shape, _runs(start, goals)))

    def _search(self, start: Point, goal: Point, discs: tuple[Disc, ...] = ()) -> Route | None:
        if not discs and self.is_straight(start, goal):
            return start, goal
        # The corners of an octagon whose sides just clear the disc.
        octagons = [shapely.Point(at).buffer(radius * 1.09, quad_segs=2) for at, radius in discs]
        extra = [goal, *self._corners_of(shapely.union_all(octagons))] if discs else []
        last_corners = set(self._in_reach(goal))
        best, done = {start: 0.0}, set[Point]()
        queue: list[tuple[float, Route]] = [(0.0, (start,))]
        while queue:
            route = heapq.heappop(queue)[1]
            if (here := route[-1]) == goal:
                return route
            if here in done:
                continue
            done.add(here)
            onward = self._in_reach(here)
            if discs:
                onward = _clear_of(discs, here, onward) + self._unbarred(here, _clear_of(discs, here, extra))
            elif here in last_corners:
                onward = [goal]
            for there in onward:
                if (walked := best[here] + math.dist(here, there)) < best.get(there, math.inf):
                    best[there] = walked
                    heapq.heappush(queue, (walked + math.dist(there, goal), (*route, there)))
        return None


def _runs(start: Point, goals: Sequence[Point]) -> NDArray[Any]:
    ends = np.empty((len(goals), 2, 2))
    ends[:, 0], ends[:, 1] = start, np.reshape(goals, (-1, 2))
    return np.asarray(shapely.linestrings(ends))


def _meets(starts: Sequence[Point], goals: Sequence[Point], discs: Sequence[Disc]) -> NDArray[np.bool_]:
    """A row for each straight run, and a column for each disc. One start serves every goal."""
    (ax, ay), (bx, by) = (np.array(ends, dtype=float).reshape(-1, 2).T[:, :, None] for ends in (starts, goals))
    x, y, radius = np.array([(*at, radius) for at, radius in discs], dtype=float).T
    dx, dy, x, y = bx - ax, by - ay, x - ax, y - ay
    share = ((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, 1)).clip(0, 1)
    return np.asarray((x - share * dx) ** 2 + (y - share * dy) ** 2 < (radius - 0.5) ** 2)


def _clear_of(discs: Sequence[Disc], start: Point, goals: Sequence[Point]) -> list[Point]:
    return _without(goals, np.asarray(_meets([start], goals, discs).any(axis=1)))


def _clumped(discs: Sequence[Disc], chosen: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Those chosen, and all that overlap them, however indirectly."""
    x, y, radius = np.array([(*at, radius) for at, radius in discs]).T
    overlaps = (x[:, None] - x) ** 2 + (y[:, None] - y) ** 2 <= (radius[:, None] + radius) ** 2
    while ((grown := np.asarray(overlaps[chosen].any(axis=0))) != chosen).any():
        chosen = grown
    return chosen


def _without(items: Sequence[T], are_out: NDArray[np.bool_]) -> list[T]:
    return [item for item, is_out in zip(items, are_out.tolist(), strict=True) if not is_out]
