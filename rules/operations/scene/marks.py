"""What is drawn over the ground and the counters: supply lines, the last battles, and a sheet's orders."""

import math
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

import shapely
from shapely import LineString
from shapely.ops import substring

from rules.boards.curves import rounded
from rules.boards.regions import cheapest
from rules.kernel.events import Verdict
from rules.kernel.scene import Arrow, Pen, Point, Symbol, Token
from rules.kernel.verbs import Order
from rules.operations import words
from rules.operations.reasons import explain
from rules.operations.rehearsal import rehearse
from rules.operations.routes import Route
from rules.operations.scene import counters
from rules.operations.scene.board import COUNTERS, ROADS, course, spot
from rules.operations.scene.contours import Contours
from rules.operations.state import Clash, Side
from rules.operations.texts import _
from rules.operations.view import View
from rules.operations.world import RegionId

CLOSE, SWING, CLEARANCE = 3.4, 2.0, 0.98  # units; the last is half the side of the square that a stack hides

_PENS = {
    "MOVE": counters.MOVE,
    "SHIP": counters.VOYAGE,
    "STRIKE": counters.FLIGHT,
    "REBASE": counters.FLIGHT,
    "EXPLOIT": counters.EXPLOIT,
}


def supply(view: View, land: Contours) -> Iterator[Arrow]:
    """From a source to each stack that it feeds overland."""
    kinds = view.world.link_kinds

    def steps(here: RegionId) -> list[tuple[RegionId, int]]:
        if not here:
            return [(id, 0) for id in view.supply if view.world.regions[id].source == view.viewer]
        near = (id for id, kind in view.links[here].items() if kinds[kind].carries == "land" and id in view.supply)
        return [(id, 1 + view.supply[id]) for id in near]

    ways = cheapest("", steps)
    routes = (ways[unit.region][1][1:] for unit in view.units.values() if unit.region in ways)
    for leg in dict.fromkeys(leg for route in routes for leg in pairwise(route)):
        yield Arrow("", course(land, leg, ROADS), counters.SUPPLY)


def battles(view: View) -> Iterator[Token]:
    """The last in each region, of those on the ground if there were any. Like all signs, they are placed later."""
    clashes = [clash for clash in view.battles if clash.action != "flak"]
    last = {clash.region: clash for clash in sorted(clashes, key=lambda clash: not _is_in_the_air(clash))}
    for region, clash in last.items():
        if _is_in_the_air(clash):
            yield _sign(counters.RAID, region, _("Air raid"))
        elif clash.winner:
            title = _("Battle won by {side}", side=words.side_name(view, clash.winner))
            yield _sign(counters.BATTLE, region, title, clash.winner)


def _sign(symbol: Symbol, region: RegionId, title: str, owner: str | None = None) -> Token:
    return Token("", symbol, (0, 0), region, owner, title=title, size=0.9)


def _is_in_the_air(clash: Clash) -> bool:
    return clash.action in ("strike", "interception")


def orders(
    view: View, land: Contours, sheet: Sequence[Order], occupied: Container[RegionId]
) -> tuple[list[Arrow], list[Token]]:
    """As they would be played if nothing were hidden, with the standing orders."""
    if not view.own or view.outcome:
        return [], []
    played = rehearse(view, sheet) if sheet and view.is_to_play else None
    own = played.state.sides[view.viewer] if played else view.own
    ways: dict[tuple[Route, Pen], tuple[str, str]] = {
        (way, counters.FALLBACK): ("", "") for way in own.fallbacks.items()
    }
    assaults: dict[RegionId, str] = {}
    for order, verdicts in played.details.items() if played else ():
        for verdict in verdicts:
            route, title = _route(view, verdict), explain(view.world, verdict)
            if order.verb in _PENS and len(route) > 1:
                is_attack = order.verb == "MOVE" and verdict.reason in ("attacked", "met_enemy")
                ways[route, counters.ATTACK if is_attack else _PENS[order.verb]] = (
                    order["unit"] or order["stack"],
                    title,
                )
            elif verdict.reason in ("assaulted", "sallied"):
                assaults[str(verdict.facts["region"])] = title
    arrows = [
        Arrow(token, _drawn(land, route, pen, stops_short=route[-1] in occupied), pen, title=title)
        for (route, pen), (token, title) in ways.items()
    ]
    return arrows, [*_covers(own), *(_sign(counters.ASSAULT, region, title) for region, title in assaults.items())]


def _route(view: View, verdict: Verdict) -> Route:
    if verdict.reason == "rebased" and (unit := view.units.get(str(verdict.facts["unit"]).split()[0])):
        return unit.region, str(verdict.facts["region"])
    return tuple(str(verdict.facts.get("route", "")).split())


def _drawn(land: Contours, route: Route, pen: Pen, *, stops_short: bool) -> tuple[Point, ...]:
    """Short of a counter, which would hide its head."""
    start, end = spot(land, route[0], 0, COUNTERS), spot(land, route[-1], 0, COUNTERS)
    if pen is counters.FLIGHT:
        line = LineString(_arc(start, end))
    elif stops_short and len(route) == 2 and math.dist(start, end) < CLOSE:
        line = LineString(_hook(start, end))
    else:
        line = LineString(course(land, route))
    hidden = (line & shapely.Point(end).buffer(CLEARANCE, cap_style="square")).length if stops_short else 0.1
    drawn = substring(line, 0, max(line.length / 2, line.length - hidden)).simplify(0.01)
    return tuple((round(x, 2), round(y, 2)) for x, y in drawn.coords)


def _arc(start: Point, end: Point) -> tuple[Point, ...]:
    (x0, y0), (x1, y1) = start, end
    return rounded([start, ((x0 + x1) / 2 + (y1 - y0) / 4, (y0 + y1) / 2 - (x1 - x0) / 4), end])


def _hook(start: Point, end: Point) -> tuple[Point, ...]:
    """Between two close counters, a straight arrow would be all head. This one swings out, clear of the names."""
    (x0, y0), (x1, y1) = start, end
    swing = SWING / math.dist(start, end) * (1 if x1 >= x0 else -1)
    return rounded([start, ((x0 + x1) / 2 - (y1 - y0) * swing, (y0 + y1) / 2 + (x1 - x0) * swing), end])


def _covers(own: Side) -> Iterator[Token]:
    covered: dict[RegionId, list[str]] = {}
    for unit in own.units.values():
        if unit.cover:
            covered.setdefault(unit.cover, []).append(unit.id)
    for region, ids in covered.items():
        yield _sign(counters.COVER, region, _("Air cover: {units}", units=", ".join(ids)), own.id)
