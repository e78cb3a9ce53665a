"""The ground: regions, the links between them, and what is built there."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import shapely

from rules.boards.curves import jitter, rounded
from rules.kernel.scene import Area, Caption, Ground, Line, Point, Symbol, Token
from rules.operations import words
from rules.operations.scene import details, landscape
from rules.operations.scene.contours import Contours, Pair, Plot, contours
from rules.operations.stacks import is_cut_off
from rules.operations.texts import _
from rules.operations.view import View
from rules.operations.world import RegionId

# Below a region's centre.
BADGES, NAME, ROADS, COUNTERS = -1.08, -0.48, 0.2, 0.68
BADGE_PITCH, ROW = 0.6, 5  # more badges than that are made smaller
EDGE = 0.15  # kept clear inside the rim of the map

STRUCTURES = {"city": landscape.CITY, "port": landscape.PORT, "airfield": landscape.AIRFIELD}
_WAYS = {"road": landscape.ROAD, "bridge": landscape.ROAD, "rail": landscape.RAIL}


def contoured(view: View) -> Contours:
    world = view.world
    plots = (Plot(id, world.is_sea(id), region.centre, region.outline) for id, region in world.regions.items())
    rivers = (Pair(ends) for ends, look in _links(view).items() if look in ("river", "bridge"))
    return contours(tuple(plots), tuple(rivers))


def spot(land: Contours, region: RegionId, right: float = 0, down: float = 0) -> Point:
    x, y = land.centres[region]
    return round(x + right, 2), round(y + down, 2)


def spread(land: Contours, region: RegionId, count: int, pitch: float) -> list[float]:
    """How far right of the centre each of a row stands. The row is pushed in from the edge of the map."""
    x, reach = land.centres[region][0], count * pitch / 2 + EDGE
    left, right = land.span
    shift = max(left + reach - x, 0) + min(right - reach - x, 0)
    return [shift + (place - (count - 1) / 2) * pitch for place in range(count)]


def _links(view: View) -> dict[tuple[RegionId, RegionId], str]:
    """Each once, with the built-in kind that it is drawn as."""
    kinds = view.world.link_kinds
    return {(a, b): kinds[kind].like for a, near in view.links.items() for b, kind in near.items() if a < b}


def areas(view: View, land: Contours) -> Iterator[Area]:
    """The largest first, so that an island is drawn over its sea."""
    for id in sorted(view.world.regions, key=lambda id: -land.shapes[id].area):
        is_hidden = view.own is not None and id not in view.own.in_sight
        owner = view.owners.get(id) or None
        yield Area(
            id,
            land.outlines[id],
            land.centres[id],
            _ground(land.shapes[id], land.centres[id], id, view.world.terrain(id).like),
            cover=landscape.MIST if is_hidden and not view.world.is_sea(id) else None,
            title=details.title(view, id),
            owner=owner,
            fog="remembered" if owner == view.viewer and is_cut_off(view, id) else "sight",
            details=tuple(details.region(view, id)),
        )
    for number, bank in enumerate(land.rivers):
        yield Area(f"river-{number}", bank, bank[0], landscape.STREAM, title=_("River"))


@lru_cache(maxsize=1024)
def _ground(shape: shapely.Polygon, centre: Point, id: str, look: str) -> Ground:
    """With motifs strewn all over it, but for the place of its name."""
    left, top, right, bottom = shape.bounds
    step = max(landscape.LOOKS[look].spacing, math.sqrt(shape.area / 60))
    inner, spots = shape.buffer(-0.3), []
    for row in range(math.ceil((bottom - top) / (step * 0.85))):
        for column in range(math.ceil((right - left) / step)):
            x = left + (column + row % 2 / 2 + 0.2 * jitter(id, row, column)) * step
            y = top + (row + 0.5 + 0.2 * jitter(column, row, id)) * step * 0.85
            across, down = x - centre[0], y - centre[1]
            if shapely.contains_xy(inner, x, y) and (abs(down - NAME) > 0.3 or abs(across) > 0.95):
                spots.append((round(across * 100), round(down * 100)))
    return landscape.ground(look, f"{look}-{id}", spots)


def lines(view: View, land: Contours) -> Iterator[Line]:
    links, is_sea = _links(view), view.world.is_sea
    for pair, border in land.borders.items():
        one, other = sorted(pair)
        look = links.get((one, other))
        if look == "beach":
            yield Line(border if border[0] == border[-1] else _middle(border), landscape.BEACH)
        elif is_sea(one) and is_sea(other):
            yield Line(border, landscape.SEA_BORDER if look not in (None, "blocked") else landscape.CLIFF)
        elif not is_sea(one) and not is_sea(other) and look not in ("river", "bridge"):
            yield Line(border, landscape.CLIFF if look in (None, "blocked") else landscape.BORDER)
    for (one, other), look in links.items():
        if look in _WAYS:
            yield Line(course(land, (one, other), ROADS), _WAYS[look])
        elif Pair((one, other)) not in land.borders and look != "blocked":
            yield Line(
                course(land, (one, other), ROADS), landscape.LANE if is_sea(one) or is_sea(other) else landscape.TRACK
            )


def frame(land: Contours) -> Iterator[Line]:
    """It hides the surf of a shore that runs off the map."""
    return (Line(rim, landscape.FRAME) for rim in land.rims)


def _middle(border: Sequence[Point]) -> tuple[Point, ...]:
    margin = len(border) // 8
    return tuple(border[margin : len(border) - margin])


def course(land: Contours, route: Sequence[RegionId], down: float = COUNTERS) -> tuple[Point, ...]:
    """A curve that crosses each border at its gate."""
    points = [spot(land, route[0], 0, down)]
    for step, region in enumerate(route[1:]):
        gate, end = land.gate(route[step], region), spot(land, region, 0, down)
        (x0, y0), (x1, y1) = points[-1], end
        lean = (x1 - x0) / 8, (y1 - y0) / 8
        points += [(gate[0] - lean[0], gate[1] - lean[1]), (gate[0] + lean[0], gate[1] + lean[1]), end]
    return tuple((round(x, 2), round(y, 2)) for x, y in rounded(points))


def bridges(view: View, land: Contours) -> Iterator[Token]:
    for (one, other), look in _links(view).items():
        if look == "bridge":
            (x0, y0), (x1, y1) = land.centres[one], land.centres[other]
            bearing = round(math.degrees(math.atan2(y1 - y0, x1 - x0)))
            yield Token("", landscape.BRIDGE, land.gate(one, other), size=1.15, fixed=True, bearing=bearing)


def badges(view: View, land: Contours, news: Sequence[Token]) -> Iterator[Token]:
    """A row above each name: what is built there, what it is worth, then those of the `news` that are about it."""
    for id, region in view.world.regions.items():
        signs: list[tuple[Symbol, str]] = [(landscape.SOURCE, "")] if region.source else []
        signs += [(STRUCTURES[structure], "") for structure in region.structures]
        signs += [(landscape.FORTRESS, str(region.fortress))] if region.fortress is not None else []
        signs += [(landscape.FLAK, str(region.flak))] if region.flak else []
        signs += [(landscape.POINTS, str(region.points))] if region.points else []
        row = [Token("", symbol, (0, 0), id, view.holder(id) or None, label) for symbol, label in signs]
        row += [token for token in news if token.area == id]
        size = min(1, ROW / max(1, len(row)))
        for token, right in zip(row, spread(land, id, len(row), BADGE_PITCH * size), strict=True):
            yield replace(token, at=spot(land, id, right, BADGES), size=round(token.size * size, 2))


def names(view: View, land: Contours) -> Iterator[Caption]:
    for id, region in view.world.regions.items():
        width = 4 if view.world.is_sea(id) else 2.75
        yield Caption(words.region_name(view, id), spot(land, id, 0, NAME), id, width, bool(region.points), size=1.3)
