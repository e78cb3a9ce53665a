"""Orders as arrows. They keep to the side of a hex, clear of its number and name."""

from collections.abc import Iterator
from itertools import pairwise

from rules.boards.hexes import Hex, centre
from rules.empires import symbols
from rules.empires.plans import Plan
from rules.empires.scene.landscape import towards
from rules.empires.texts import _
from rules.kernel.scene import Arrow, Pen, Point


def arrows(plan: Plan, banner: Point) -> Iterator[Arrow]:
    force = plan.force

    def step(hex: Hex, pen: Pen, title: str) -> Arrow:
        return Arrow(force.id, _curve([banner, *_crossing(force.hex, hex, pen)]), pen, force.realm, title)

    if plan.scouts:
        yield step(plan.scouts, symbols.SCOUTING, _("{force} scouts {hex}", force=force.id, hex=plan.scouts))
    if plan.otherwise:
        title = _("{force} otherwise marches on {hex}", force=force.id, hex=plan.otherwise)
        yield step(plan.otherwise, symbols.OTHERWISE, title)
    if len(plan.route) > 1:
        way = [point for start, end in pairwise((force.hex, *plan.route)) for point in _crossing(start, end)]
        title = _("{force} goes on to {hex}", force=force.id, hex=plan.route[-1])
        yield Arrow(force.id, _curve(way[1:]), symbols.LATER, force.realm, title)
    if plan.route:
        yield step(plan.route[0], symbols.MARCH, _("{force} marches on {hex}", force=force.id, hex=plan.route[0]))


def heads_west(plan: Plan) -> bool:
    goal = plan.route[0] if plan.route else plan.scouts or plan.force.hex
    return centre(goal)[0] < centre(plan.force.hex)[0]


def _crossing(start: Hex, end: Hex, pen: Pen = symbols.MARCH) -> list[Point]:
    """A point short of the edge between two hexes, and one well past it. Scouts keep out of the march's way."""
    a, b = centre(start), centre(end)
    aside = pen is symbols.SCOUTING
    if a[0] == b[0]:
        right, down, shares = -0.5 if aside else 0.5, 0.0, (0.3, 0.78)
    else:
        right, down, shares = 0.0, 0.24 if aside else 0.0, (0.42, 0.74)
    return [(x + right, y + down) for x, y in (towards(a, b, share) for share in shares)]


def _curve(points: list[Point]) -> tuple[Point, ...]:
    for _pass in range(3):
        cut = [towards(a, b, share) for a, b in pairwise(points) for share in (0.25, 0.75)]
        points = [points[0], *cut[1:-1], points[-1]]
    return tuple(points)
