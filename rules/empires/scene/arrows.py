"""Orders as arrows. They keep to the side of a hex, clear of its number and name."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from rules.boards.curves import rounded, towards
from rules.boards.hexes import Hex, centre
from rules.empires import symbols
from rules.empires.pieces import Fleet, Force
from rules.empires.plans import Plan
from rules.empires.sea.tables import HEXES_A_MONTH
from rules.empires.sea.voyages import Voyage
from rules.empires.texts import _
from rules.kernel.scene import Arrow, Pen, Point


def arrows(plan: Plan, banner: Point) -> Iterator[Arrow]:
    force = plan.force

    def step(hex: Hex, pen: Pen, title: str) -> Arrow:
        return Arrow(force.id, rounded([banner, *_crossing(force.hex, hex, pen)]), pen, force.realm, title)

    if plan.scouts:
        yield step(plan.scouts, symbols.SCOUTING, _("{force} scouts {hex}", force=force.id, hex=plan.scouts))
    if plan.otherwise:
        title = _("{force} otherwise marches on {hex}", force=force.id, hex=plan.otherwise)
        yield step(plan.otherwise, symbols.OTHERWISE, title)
    if len(plan.route) > 1:
        title = _("{force} goes on to {hex}", force=force.id, hex=plan.route[-1])
        yield Arrow(force.id, rounded(_way((force.hex, *plan.route))[1:]), symbols.LATER, force.realm, title)
    if plan.route:
        yield step(plan.route[0], symbols.MARCH, _("{force} marches on {hex}", force=force.id, hex=plan.route[0]))


def sea_arrows(voyage: Voyage, stands: Mapping[str, Point]) -> Iterator[Arrow]:
    """The fleet's course, the forces that board it, and those that land from it."""
    fleet, way = voyage.fleet, _way((voyage.fleet.hex, *voyage.route))
    this_month = 2 * HEXES_A_MONTH  # two points to a hex
    if len(way) > this_month:
        title = _("{fleet} sails on to {hex}", fleet=fleet.id, hex=voyage.route[-1])
        yield Arrow(fleet.id, rounded(way[this_month - 1 :]), symbols.SAIL_LATER, fleet.realm, title)
    if way:
        title = _("{fleet} sails to {hex}", fleet=fleet.id, hex=voyage.stops[0])
        yield Arrow(fleet.id, rounded([stands[fleet.id], *way[:this_month]]), symbols.SAIL, fleet.realm, title)
    for force in voyage.boarding:
        title = _("{force} boards {fleet}", force=force.id, fleet=fleet.id)
        yield Arrow(force.id, _leap(stands[force.id], stands[fleet.id]), symbols.MARCH, fleet.realm, title)
    for id, landing in voyage.landings.items():
        if stop := voyage.stop_beside(landing.hexes[0]):
            yield from _landing(voyage, id, stop, landing.hexes, centre(stop) if voyage.route else stands[id])


def _landing(voyage: Voyage, id: str, stop: Hex, route: Sequence[Hex], start: Point) -> Iterator[Arrow]:
    realm, shore, way = voyage.fleet.realm, route[0], _way((stop, *route))
    if len(route) > 1:
        title = _("{force} goes on to {hex}", force=id, hex=route[-1])
        yield Arrow(id, rounded(way[1:]), symbols.LATER, realm, title)
    points = _leap(start, centre(shore)) if stop == shore else rounded([start, *way[:2]])
    pen = symbols.MARCH if stop == voyage.stops[0] else symbols.LATER
    yield Arrow(id, points, pen, realm, _("{force} lands at {hex}", force=id, hex=shore))


def deployment(piece: Force | Fleet, start: Point, hex: Hex) -> Arrow:
    title = _("{force} deploys to {hex}", force=piece.id, hex=hex)
    return Arrow(piece.id, _leap(start, centre(hex)), symbols.DEPLOY, piece.realm, title)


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


def _way(hexes: Sequence[Hex]) -> list[Point]:
    return [point for start, end in pairwise(hexes) for point in _crossing(start, end)]


def _leap(start: Point, end: Point) -> tuple[Point, ...]:
    """A bow that stops short of whatever stands at its end. Between close neighbours it arches over them."""
    length, bearing = math.dist(start, end), math.atan2(end[1] - start[1], end[0] - start[0])
    across, down = math.cos(bearing), math.sin(bearing)
    rise = math.copysign(max(0.35, 1.1 - length / 2), across)
    x, y = towards(start, end, 0.5)
    top = x + down * rise, y - across * rise
    return rounded([start, top, towards(end, top, min(0.5, 0.38 / math.dist(end, top)))])
