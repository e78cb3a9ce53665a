"""Marches that the report, the map's shortcuts and the bot propose."""

import heapq
from collections.abc import Sequence

from rules.boards.hexes import Hex
from rules.warmachine.game.country import Country
from rules.warmachine.game.state import Army
from rules.warmachine.game.view import View

Route = tuple[Hex, ...]  # without the hex that it starts from


def open_routes(view: View, start: Hex) -> dict[Hex, Route]:
    """The quickest to each hex that can be reached without meeting an enemy in sight, the nearest first."""
    routes: dict[Hex, Route] = {}
    queue: list[tuple[int, Hex, Route]] = [(0, start, ())]
    while queue:
        spent, here, route = heapq.heappop(queue)
        if here not in routes:
            routes[here] = route
            for near, cost in view.country.exits[here].items():
                if near not in routes and near not in view.enemies:
                    heapq.heappush(queue, (spent + cost, near, (*route, near)))
    return routes


def way_home(view: View, army: Army) -> Route | None:
    """To the nearest town where it can eat."""
    homes = {hex for hex, town in view.towns.items() if town.owner == army.seat}
    return next((route for hex, route in open_routes(view, army.hex).items() if hex in homes), None)


def move_line(country: Country, army: Army, route: Sequence[Hex]) -> str:
    """A MOVE along that route, with only the waypoints that it needs."""
    waypoints, here, left = [], army.hex, list(route)
    while left:
        leg = next((n for n in range(len(left), 1, -1) if country.way(here, left[n - 1]) == left[:n]), 1)
        here, left = left[leg - 1], left[leg:]
        waypoints.append(here)
    return f"MOVE {army.id} {' '.join(waypoints)}"
