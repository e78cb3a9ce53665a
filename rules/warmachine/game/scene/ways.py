"""Rivers, roads and bridges, and the arrows of armies on the march."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.boards.curves import rounded, towards
from rules.boards.hexes import Hex, centre, corners, snapped
from rules.kernel.scene import Arrow, Line, Point, Token
from rules.warmachine.game.country import Country, Edge
from rules.warmachine.game.forecast import Forecast
from rules.warmachine.game.scene import grounds, symbols
from rules.warmachine.game.state import Army
from rules.warmachine.game.things import place
from rules.warmachine.game.view import View
from rules.warmachine.texts import _


def lines(country: Country) -> Iterator[Line]:
    for course in _courses(country.rivers):
        yield Line(rounded(_halved(course)), grounds.RIVER)
    uses = Counter(hex for road in country.roads for hex in road)
    for road in country.roads:
        # A road cuts its corners, but must run through the middle of a junction to meet the other.
        stops = [0, *(n for n in range(1, len(road) - 1) if uses[road[n]] > 1), len(road) - 1]
        for start, end in pairwise(stops):
            yield Line(rounded([centre(hex) for hex in road[start : end + 1]]), grounds.ROAD)


def bridges(country: Country) -> Iterator[Token]:
    for one, other in country.bridges:
        (x0, y0), (x1, y1) = centre(one), centre(other)
        symbol = symbols.BRIDGES[round(math.degrees(math.atan2(y1 - y0, x1 - x0))) % 180]
        title = _("Bridge between {one} and {other}", one=one, other=other)
        yield Token("", symbol, towards((x0, y0), (x1, y1), 0.5), one, title=title, fixed=True)


def _courses(rivers: Sequence[Edge]) -> Iterator[list[Point]]:
    """The sides of hexes joined end to end, so that a river can bend."""
    joins: dict[Point, list[Point]] = {}
    for one, other in rivers:
        start, end = sorted(set(map(snapped, corners(one))) & set(map(snapped, corners(other))))
        joins.setdefault(start, []).append(end)
        joins.setdefault(end, []).append(start)
    forks = {corner for corner, onward in joins.items() if len(onward) != 2}
    for corner in sorted(joins, key=lambda corner: corner not in forks):  # a ring has no fork to start from
        while joins[corner]:
            course = [corner]
            while joins[course[-1]] and (len(course) == 1 or course[-1] not in forks):
                course.append(joins[course[-1]].pop())
                joins[course[-1]].remove(course[-2])
            yield course


def _halved(points: Sequence[Point]) -> list[Point]:
    """With a point midway along each stretch, rounding keeps closer to the corners."""
    return [points[0], *(point for a, b in pairwise(points) for point in (towards(a, b, 0.5), b))]


def trail(army: Army) -> Iterator[Arrow]:
    if army.track:
        title = _("{army} came from {hex}", army=army.id, hex=army.track[0])
        yield Arrow("", _through([*army.track, army.hex]), symbols.TRAIL, army.seat, title)


def march(view: View, army: Army, plan: Forecast, plate: Point) -> Iterator[Arrow]:
    """Bold as far as it should get this week, and dashed beyond."""
    reached = len(plan.this_week)
    if reached < len(plan.route):
        title = _("{army} heads for {place}", army=army.id, place=place(view, plan.route[-1]))
        onward = [army.hex, *plan.route][reached:]
        yield Arrow(army.id, _through(onward, None if reached else plate), symbols.LATER, army.seat, title)
    if reached:
        where, day = place(view, plan.this_week[-1]), plan.days[reached - 1]
        title = _("{army} reaches {place} on day {day}", army=army.id, place=where, day=day)
        way = [army.hex, *plan.this_week]
        is_taken = (
            way[-1] in view.towns or way[-1] in view.enemies or any(a.hex == way[-1] for a in view.armies.values())
        )
        is_southward = centre(way[-1])[0] == centre(way[-2])[0] and way[-1] > way[-2]  # its head must clear the number
        reach = 0.9 if not is_taken else 0.84 if is_southward else 0.66
        yield Arrow(army.id, _through(way, plate, reach), symbols.MARCH, army.seat, title)


def _through(hexes: Sequence[Hex], start: Point | None = None, reach: float = 0.8) -> tuple[Point, ...]:
    """It stops short of the last hex's middle, where a piece would hide its head."""
    points = [centre(hex) for hex in hexes]
    return rounded([start or points[0], *points[1:-1], towards(points[-2], points[-1], reach)])
