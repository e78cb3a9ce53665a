"""What is drawn over the ground and the counters: supply lines, the last battles, and a sheet's orders."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from shapely import LineString
from shapely.ops import substring

from rules.boards.curves import rounded
from rules.boards.regions import cheapest
from rules.kernel.scene import Arrow, Pen, Point, Token
from rules.kernel.verbs import Order
from rules.operations import words
from rules.operations.reasons import explain
from rules.operations.rehearsal import rehearse
from rules.operations.scene import counters
from rules.operations.scene.board import COUNTERS, ROADS, course, spot
from rules.operations.scene.contours import Contours
from rules.operations.state import Clash, Side
from rules.operations.texts import _
from rules.operations.view import View
from rules.operations.world import RegionId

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


def battles(view: View, land: Contours) -> Iterator[Token]:
    """The last in each region, unless it was only in the air."""
    last: dict[RegionId, Clash] = {}
    for clash in sorted(view.battles, key=lambda clash: not _is_in_the_air(clash)):
        last[clash.region] = clash
    for region, clash in last.items():
        at = spot(land, region, 1.08, COUNTERS + 0.62)
        if _is_in_the_air(clash):
            yield Token("", counters.RAID, at, region, title=_("Air raid"), size=0.85)
        else:
            title = _("Battle won by {side}", side=words.side_name(view, clash.winner)) if clash.winner else _("Battle")
            yield Token("", counters.BATTLE, at, region, clash.winner or None, title=title, size=0.95)


def _is_in_the_air(clash: Clash) -> bool:
    return clash.action in ("strike", "interception")


def orders(view: View, land: Contours, sheet: Sequence[Order]) -> tuple[list[Arrow], list[Token]]:
    """As they would be played if nothing were hidden, with the standing orders."""
    if not view.own or view.outcome:
        return [], []
    if not (sheet and view.is_to_play):
        return list(_fallbacks(land, view.own)), list(_covers(view, land, view.own))
    played = rehearse(view, sheet)
    own, arrows, signs = played.state.sides[view.viewer], {}, {}
    for order, verdict in ((order, each) for order, verdicts in played.details.items() for each in verdicts):
        facts, title = verdict.facts, explain(view.world, verdict)
        route = tuple(str(facts.get("route", "")).split())
        if verdict.reason == "rebased":
            route = view.units[str(facts["unit"]).split()[0]].region, str(facts["region"])
        if order.verb in _PENS and len(route) > 1:
            is_attack = order.verb == "MOVE" and verdict.reason in ("attacked", "met_enemy")
            pen = counters.ATTACK if is_attack else _PENS[order.verb]
            arrows[route, pen] = _arrow(land, order["unit"] or order["stack"], route, pen, title)
        elif verdict.reason in ("assaulted", "sallied"):
            region = str(facts["region"])
            signs[region] = Token("", counters.ASSAULT, spot(land, region, 1.1, -0.1), region, title=title)
    return [*_fallbacks(land, own), *arrows.values()], [*_covers(view, land, own), *signs.values()]


def _arrow(land: Contours, token: str, route: Sequence[RegionId], pen: Pen, title: str = "") -> Arrow:
    points = _arc(spot(land, route[0], 0, COUNTERS), spot(land, route[-1], 0, COUNTERS))
    line = LineString(points if pen is counters.FLIGHT else course(land, route))
    # It stops short, so that its head is not hidden under a counter.
    drawn = substring(line, 0, max(line.length / 2, line.length - 0.85)).simplify(0.01)
    return Arrow(token, tuple((round(x, 2), round(y, 2)) for x, y in drawn.coords), pen, title=title)


def _arc(start: Point, end: Point) -> tuple[Point, ...]:
    (x0, y0), (x1, y1) = start, end
    return rounded([start, ((x0 + x1) / 2 + (y1 - y0) / 4, (y0 + y1) / 2 - (x1 - x0) / 4), end])


def _fallbacks(land: Contours, own: Side) -> Iterator[Arrow]:
    return (_arrow(land, "", route, counters.FALLBACK) for route in own.fallbacks.items())


def _covers(view: View, land: Contours, own: Side) -> Iterator[Token]:
    covered: dict[RegionId, list[str]] = {}
    for unit in own.units.values():
        if unit.cover:
            covered.setdefault(unit.cover, []).append(unit.id)
    for region, ids in covered.items():
        title = _("Air cover: {units}", units=", ".join(ids))
        yield Token("", counters.COVER, spot(land, region, -1.08, COUNTERS + 0.62), region, own.id, title=title)
