"""The ground, which never changes, and the ways across it."""

import heapq
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from rules.boards import hexes
from rules.boards.hexes import Board, Hex
from rules.warmachine.game.tables import COSTS, FORD_COST, ROAD_COST, Terrain

Edge = tuple[Hex, Hex]  # the side that two hexes share, the lower name first


def edge(one: Hex, other: Hex) -> Edge:
    return (one, other) if one < other else (other, one)


class Country(Struct, frozen=True, kw_only=True, dict=True):
    columns: int = 1
    rows: int = 1
    terrain: dict[Hex, Terrain] = {}
    roads: tuple[tuple[Hex, ...], ...] = ()  # each from hex to neighbouring hex
    rivers: tuple[Edge, ...] = ()
    bridges: tuple[Edge, ...] = ()  # those of the roads too

    @property
    def board(self) -> Board:
        return hexes.board(self.columns, self.rows)

    def is_land(self, hex: Hex) -> bool:
        return self.terrain.get(hex) in COSTS

    def crossing(self, start: Hex, end: Hex) -> Literal["river", "bridge"] | None:
        between = edge(start, end)
        return "bridge" if between in self.bridges else "river" if between in self.rivers else None

    @cached_property
    def exits(self) -> dict[Hex, dict[Hex, int]]:
        """From each hex of land: its neighbours on land, and what it costs to enter them."""
        paved = {edge(*step) for road in self.roads for step in pairwise(road)}
        fords = set(self.rivers) - set(self.bridges)
        return {
            hex: {
                near: (ROAD_COST if edge(hex, near) in paved else COSTS[self.terrain[near]])
                + FORD_COST * (edge(hex, near) in fords)
                for near in self.board.neighbours(hex)
                if self.is_land(near)
            }
            for hex in self.board
            if self.is_land(hex)
        }

    def cost(self, start: Hex, route: Iterable[Hex]) -> int:
        return sum(self.exits[here][there] for here, there in pairwise([start, *route]))

    def route(self, start: Hex, waypoints: Iterable[Hex]) -> list[Hex] | None:
        """The cheapest way through the waypoints, without `start`. It heeds no enemy, so it gives none away."""
        route: list[Hex] = []
        for here, there in pairwise([start, *waypoints]):
            if (leg := self.way(here, there)) is None:
                return None
            route += leg
        return route

    def way(self, start: Hex, goal: Hex, barred: Collection[Hex] = ()) -> list[Hex] | None:
        """The cheapest, then the straightest: a tie settled by the compass would favour one end of the map."""
        came_from: dict[Hex, Hex] = {}
        queue = [(0, 0, 0, start, start)]
        while queue and goal not in came_from:
            spent, strayed, _last, here, before = heapq.heappop(queue)
            if here not in came_from:
                came_from[here] = before
                last = _stray(start, goal, here)
                for near, cost in self.exits[here].items():
                    if near not in came_from and near not in barred:
                        heapq.heappush(queue, (spent + cost, strayed + last, last, near, here))
        if goal not in came_from:
            return None
        way = [goal]
        while way[-1] != start:
            way.append(came_from[way[-1]])
        return way[-2::-1]


def _stray(start: Hex, goal: Hex, hex: Hex) -> int:
    """How far a hex lies off the straight line. One on the left counts for a little more than one on the right."""
    (x0, y0), (x1, y1), (x, y) = map(_grid, (start, goal, hex))
    cross = (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)
    return 2 * abs(cross) + (cross < 0)


def _grid(hex: Hex) -> tuple[int, int]:
    column, row = hexes.position(hex)
    return column, 2 * row - column % 2
