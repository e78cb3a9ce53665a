"""A map of regions: their shapes, their common borders, and the ways between them."""

import heapq
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from statistics import median

import shapely
from shapely import MultiPoint, Polygon, STRtree

Point = tuple[float, float]
Outline = tuple[Point, ...]
Steps = Callable[[str], Iterable[tuple[str, int]]]  # the regions one step from this one, each with its cost

_SLIVER = 0.02  # of the smaller region: outlines drawn by eye may overlap by this much
_SPRAWL = 60  # regions' widths from the middle of the map, and one more for each region
_REACH = 0.75  # of the usual gap between centres: how far a made shape extends where it has no neighbour


def cheapest(start: str, steps: Steps, limit: float = math.inf) -> dict[str, tuple[int, tuple[str, ...]]]:
    """Each region within the limit, nearest first, with its cost and its route from `start` on.

    Of two equal routes, that with fewer steps wins, and then that through the lower ids.
    """
    found: dict[str, tuple[int, tuple[str, ...]]] = {}
    queue: list[tuple[int, int, tuple[tuple[int, str], ...]]] = [(0, 1, ((len(start), start),))]
    while queue:
        cost, length, route = heapq.heappop(queue)
        if (here := route[-1][1]) not in found:
            found[here] = cost, tuple([id for _size, id in route])
            for there, more in steps(here):
                if there not in found and cost + more <= limit:
                    heapq.heappush(queue, (cost + more, length + 1, (*route, (len(there), there))))
    return found


def distances(starts: Iterable[str], neighbours: Callable[[str], Iterable[str]], limit: int = -1) -> dict[str, int]:
    """Steps from the nearest start, nearest first."""
    found = dict.fromkeys(starts, 0)
    edge = list(found)
    for distance in count(1):
        if not edge or distance == limit + 1:
            break
        edge = list(dict.fromkeys(there for here in edge for there in neighbours(here) if there not in found))
        found.update(dict.fromkeys(edge, distance))
    return found


def crossing(outline: Outline) -> Point | None:
    """Where an outline of three points or more crosses or touches itself, if it does."""
    reason = shapely.is_valid_reason(Polygon(outline))
    if "[" not in reason:
        return None
    x, y = reason[reason.index("[") + 1 : -1].split()
    return float(x), float(y)


def holds(outline: Outline, point: Point) -> bool:
    return Polygon(outline).covers(shapely.Point(point))


def middle(outline: Outline) -> Point:
    """A point well inside, whatever the shape."""
    shape = Polygon(outline)
    point = shape.centroid if shape.contains(shape.centroid) else shape.point_on_surface()
    return round(point.x, 3), round(point.y, 3)


def overlap(outlines: Mapping[str, Outline]) -> tuple[str, str] | None:
    """Two regions that partly cover each other. One that lies wholly inside another is an island."""
    ids, shapes = list(outlines), [Polygon(outline) for outline in outlines.values()]
    for one, other in sorted(STRtree(shapes).query(shapes, "intersects").T.tolist()) if shapes else ():
        small, large = sorted((shapes[one].area, shapes[other].area))
        share = shapes[one].intersection(shapes[other]).area / small if one < other else 0
        if share > _SLIVER and (share < 1 - _SLIVER or small > large * (1 - _SLIVER)):
            return ids[one], ids[other]
    return None


def stray(centres: Mapping[str, Point], drawn: Mapping[str, Outline]) -> str | None:
    """A region with a point so far from the rest, for their size, that the map could not be drawn."""
    gap = _gap(list(centres.values()))
    size = median(math.sqrt(Polygon(drawn[id]).area) if id in drawn else gap for id in centres)
    heart = median(x for x, _y in centres.values()), median(y for _x, y in centres.values())
    far = {id: max(math.dist(heart, point) for point in (at, *drawn.get(id, ()))) for id, at in centres.items()}
    furthest = max(far, key=far.__getitem__)
    return furthest if far[furthest] > (_SPRAWL + len(centres)) * size else None


def shapes(centres: Mapping[str, Point], drawn: Mapping[str, Outline]) -> dict[str, Outline]:
    """A clockwise outline for each region, where neighbours share the points of their border.

    One that is not drawn gets the ground that is nearer its centre than any other's, and that no drawn one takes.
    """
    made = {id: Polygon(outline) for id, outline in drawn.items()}
    if bare := {id: centre for id, centre in centres.items() if id not in drawn}:
        made |= _parcels(bare, list(made.values()), _gap(list(centres.values())))
    corners = MultiPoint([corner for shape in made.values() for corner in shape.exterior.coords])
    span = math.sqrt(median(shape.area for shape in made.values()))
    digits = 3 - math.floor(math.log10(span))
    return {id: _outline(shapely.snap(made[id], corners, span / 1e5), digits) for id in centres}


def neighbours(outlines: Mapping[str, Outline]) -> list[tuple[str, str]]:
    """The pairs that share more than a corner, and each island with what surrounds it."""
    ids, shapes = list(outlines), [Polygon(outline).buffer(0) for outline in outlines.values()]
    slack = math.sqrt(median(shape.area for shape in shapes)) / 200
    grown = [shape.buffer(slack, quad_segs=2) for shape in shapes]
    return [
        (ids[one], ids[other])
        for one, other in sorted(STRtree(grown).query(grown, "intersects").T.tolist())
        if one < other and grown[one].intersection(grown[other]).area > 30 * slack**2
    ]


def _gap(centres: Sequence[Point]) -> float:
    nearest = [min((math.dist(a, b) for b in centres if b != a), default=1) for a in centres]
    return median(nearest)


def _parcels(centres: Mapping[str, Point], taken: Sequence[Polygon], gap: float) -> dict[str, Polygon]:
    sites = MultiPoint(list(centres.values()))
    land = sites.convex_hull.buffer(gap * _REACH, quad_segs=3)
    cells = list(shapely.voronoi_polygons(sites, extend_to=land).geoms) if len(centres) > 1 else [land]
    # A drawn island does not make a hole in the sea around it: an outline has none.
    free = land.difference(shapely.union_all(taken))
    parcels = {}
    for id, centre in centres.items():
        site = shapely.Point(centre)
        cell = min(cells, key=site.distance)
        pieces = [
            part for part in shapely.get_parts(cell.intersection(free)) if isinstance(part, Polygon) and part.area
        ]
        is_on_free_ground = any(piece.covers(site) for piece in pieces)
        island = site.buffer(gap / 3, quad_segs=3)
        parcels[id] = Polygon(min(pieces, key=site.distance).exterior) if is_on_free_ground else island
    return parcels


def _outline(shape: Polygon, digits: int) -> Outline:
    # With y running downwards, what Shapely calls anticlockwise is clockwise.
    ring = shape.exterior if shape.exterior.is_ccw else shape.exterior.reverse()
    return tuple(dict.fromkeys((round(x, digits) + 0.0, round(y, digits) + 0.0) for x, y in ring.coords))
