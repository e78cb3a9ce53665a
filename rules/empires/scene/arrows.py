"""Orders as arrows. They keep to the side of a hex, clear of its number and name."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.boards.hexes import Hex, centre
from rules.empires import symbols
from rules.empires.plans import Plan
from rules.empires.scene.landscape import towards
from rules.empires.texts import _
from rules.kernel.scene import Arrow, Pen, Point


def arrows(plan: Plan) -> Iterator[Arrow]:
    force = plan.force

    def arrow(hexes: Sequence[Hex], pen: Pen, title: str, lane: int = 0) -> Arrow:
        return Arrow(force.id, _course(hexes, lane), pen, force.realm, title)

    if plan.scouts:
        title = _("{force} scouts {hex}", force=force.id, hex=plan.scouts)
        yield arrow((force.hex, plan.scouts), symbols.SCOUTING, title, lane=-1)
    if plan.otherwise:
        title = _("{force} otherwise marches on {hex}", force=force.id, hex=plan.otherwise)
        yield arrow((force.hex, plan.otherwise), symbols.OTHERWISE, title, lane=1)
    if len(plan.route) > 1:
        yield arrow(plan.route, symbols.LATER, _("{force} goes on to {hex}", force=force.id, hex=plan.route[-1]))
    if plan.route:
        title = _("{force} marches on {hex}", force=force.id, hex=plan.route[0])
        yield arrow((force.hex, plan.route[0]), symbols.MARCH, title)


def _course(hexes: Sequence[Hex], lane: int) -> tuple[Point, ...]:
    points: list[Point] = []
    for start, end in pairwise(map(centre, hexes)):
        if start[0] == end[0]:
            right, down, leaves, stops = (-0.47 if lane < 0 else 0.47), 0.0, 0.12, 0.76
        else:
            right, down, leaves, stops = 0.0, 0.16 * abs(lane), 0.2, 0.72
        points += [(x + right, y + down) for x, y in (towards(start, end, leaves), towards(start, end, stops))]
    for _pass in range(2):
        cut = [towards(a, b, share) for a, b in pairwise(points) for share in (0.25, 0.75)]
        points = [points[0], *cut, points[-1]]
    return tuple(points)
