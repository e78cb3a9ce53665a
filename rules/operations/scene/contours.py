"""The shapes on the map: borders that wander, and rivers that take room between their banks."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, pairwise
from statistics import median
from typing import NamedTuple

import shapely
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry
from shapely.geometry.polygon import orient
from shapely.ops import polygonize, polylabel

from rules.boards.curves import jitter, rounded, towards
from rules.kernel.scene import Point

Path = tuple[Point, ...]
Pair = frozenset[str]

ROOM = 10.4  # square units of a middling region: enough for its name, its structures and two counters
GRID = 0.01  # neighbours' points are snapped to it, so that they are the same points
BEND = 0.62  # units between two bends of a border
INLAND, COAST = 0.23, 0.2  # how far a border strays
RIM = 0.25
SPRING, MOUTH = 0.05, 0.24  # half a river's width


class Plot(NamedTuple):
    """A region as the scenario draws it, at any scale."""

    id: str
    is_sea: bool
    at: Point
    outline: Path


@dataclass(frozen=True)
class Contours:
    shapes: Mapping[str, Polygon]
    outlines: Mapping[str, Path]
    centres: Mapping[str, Point]
    borders: Mapping[Pair, Path]  # the longest stretch that two regions share; in midstream, for a river
    rivers: tuple[Path, ...]
    rims: tuple[Path, ...]  # a little outside the edge of the map

    @cached_property
    def span(self) -> tuple[float, float]:
        """From the west edge to the east."""
        bounds = [shape.bounds for shape in self.shapes.values()]
        return min(each[0] for each in bounds), max(each[2] for each in bounds)

    def gate(self, one: str, other: str) -> Point:
        """Where the way from one to the other crosses their border."""
        if border := self.borders.get(frozenset((one, other))):
            line = LineString(border)
            if line.is_closed:  # an island's: the side that faces the middle of its sea
                sea = max(one, other, key=lambda id: self.shapes[id].envelope.area)
                middle = line.interpolate(line.project(shapely.Point(self.centres[sea])))
            else:
                middle = line.interpolate(0.5, normalized=True)
            return middle.x, middle.y
        return towards(self.centres[one], self.centres[other], 0.5)


@lru_cache(maxsize=32)
def contours(plots: tuple[Plot, ...], rivers: tuple[Pair, ...]) -> Contours:
    scale = math.sqrt(ROOM / median(Polygon(plot.outline).area for plot in plots))
    drafts = {plot.id: affinity.scale(Polygon(plot.outline), scale, scale, origin=(0, 0)) for plot in plots}
    seas = [plot.id for plot in plots if plot.is_sea]
    shapes = _reshaped(drafts, shapely.union_all([drafts[id].boundary for id in seas]))
    borders = dict(_borders(shapes))
    sea = shapely.union_all([shapes[id] for id in seas])
    water = _river([borders[pair] for pair in rivers if pair in borders], sea)
    around = shapely.union_all([shape.buffer(RIM, join_style="mitre", mitre_limit=1.5) for shape in shapes.values()])
    shapes, waters = _banked(shapes, water)
    return Contours(
        shapes,
        {id: _ring(shape) for id, shape in shapes.items()},
        {plot.id: _centre(shapes[plot.id], (plot.at[0] * scale, plot.at[1] * scale)) for plot in plots},
        borders,
        tuple(_ring(each) for each in waters),
        tuple(_points(part.exterior.simplify(0.02)) for part in _polygons(around) if seas or waters),
    )


def _polygons(shape: BaseGeometry) -> list[Polygon]:
    """The largest first."""
    found = (part for part in shapely.get_parts(shape) if isinstance(part, Polygon) and part.area)
    return sorted(found, key=lambda part: -part.area)


def _points(line: BaseGeometry) -> Path:
    return tuple((x, y) for x, y in shapely.get_coordinates(line).tolist())


def _noded(lines: Iterable[BaseGeometry]) -> BaseGeometry:
    return shapely.union_all(list(lines), grid_size=GRID)


def _faces(lines: Iterable[BaseGeometry]) -> list[Polygon]:
    return sorted(polygonize(_noded(lines)), key=lambda face: -face.area)


def _reshaped(drafts: Mapping[str, Polygon], coast: BaseGeometry) -> dict[str, Polygon]:
    """Each border is redrawn once, for both its regions."""
    whole = shapely.union_all([draft.buffer(3 * GRID) for draft in drafts.values()])
    frame = whole.envelope.boundary.buffer(5 * GRID)
    # A corner of one region may lie on a side of the next, or a hair away from it.
    corners = shapely.MultiPoint(shapely.get_coordinates(list(drafts.values())))
    network = _noded(shapely.snap(draft.boundary, corners, 3 * GRID) for draft in drafts.values())
    edges = [LineString(edge) for line in shapely.get_parts(network) for edge in pairwise(_points(line))]
    lines: list[BaseGeometry] = [edge for edge in edges if frame.contains(edge)]
    inner = shapely.line_merge(shapely.MultiLineString([edge for edge in edges if not frame.contains(edge)]))
    for line in shapely.get_parts(inner):
        is_coast = line.interpolate(0.5, normalized=True).distance(coast) < 5 * GRID
        lines.append(_wandering(line, COAST if is_coast else INLAND))
    return _claimed(_faces(lines), drafts)


def _wandering(line: LineString, stray: float) -> BaseGeometry:
    first, *between, last = _points(line.segmentize(BEND))
    moved = [
        (x + stray * jitter(round(x, 2), round(y, 2)), y + stray * jitter(round(y, 2), round(x, 2), "y"))
        for x, y in between
    ]
    return LineString(rounded([first, *moved, last])).simplify(0.012)


def _claimed(faces: Sequence[Polygon], drafts: Mapping[str, Polygon]) -> dict[str, Polygon]:
    """A face goes to the smallest region that covers most of it, so an island wins over its sea."""
    by_size = sorted(drafts, key=lambda id: drafts[id].area)
    tree = shapely.STRtree([drafts[id] for id in by_size])
    claims: dict[str, list[Polygon]] = {id: [] for id in drafts}
    for face in faces:
        near = (by_size[index] for index in sorted(tree.query(face)))
        if id := next((id for id in near if (drafts[id] & face).area > face.area / 2), None):
            claims[id].append(face)
    return {id: _polygons(shapely.union_all(won))[0] if won else drafts[id] for id, won in claims.items()}


def _borders(shapes: Mapping[str, Polygon]) -> Iterator[tuple[Pair, Path]]:
    for one, other in combinations(shapes, 2):
        if shapes[one].intersects(shapes[other]):
            shared = [part for part in shapely.get_parts(shapes[one].boundary & shapes[other].boundary) if part.length]
            if stretches := list(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(shared)))):
                yield frozenset((one, other)), _points(max(stretches, key=lambda stretch: stretch.length))


def _river(courses: Sequence[Path], sea: BaseGeometry) -> BaseGeometry:
    """It narrows as it leaves the sea."""
    spots = {point: shapely.Point(point) for course in courses for point in course}
    inland = {point: 0 if sea.is_empty else spot.distance(sea) for point, spot in spots.items()}
    furthest = max(inland.values(), default=0)

    def pool(point: Point) -> Polygon:
        share = (inland[point] / furthest) ** 2.5 if furthest else 0.4
        return spots[point].buffer(MOUTH + (SPRING - MOUTH) * share, quad_segs=3)

    reaches = [(pool(start) | pool(end)).convex_hull for course in courses for start, end in pairwise(course)]
    return shapely.union_all(reaches).simplify(0.012) - sea


def _banked(shapes: dict[str, Polygon], water: BaseGeometry) -> tuple[dict[str, Polygon], list[Polygon]]:
    if water.is_empty:
        return shapes, []
    faces = _faces([water.boundary, *(shape.boundary for shape in shapes.values())])
    wet = [water.contains(face.representative_point()) for face in faces]
    dry = [face for face, is_wet in zip(faces, wet, strict=True) if not is_wet]
    stream = shapely.union_all([face for face, is_wet in zip(faces, wet, strict=True) if is_wet])
    return _claimed(dry, shapes), _polygons(stream)


def _ring(shape: Polygon) -> Path:
    """Clockwise on a page. An area has one outline, so it goes out to each island, round it and back."""
    shape = orient(shape)
    ring = list(_points(shape.exterior)[:-1])
    for hole in (_points(interior)[:-1] for interior in shape.interiors):
        _gap, out, back = min((math.dist(a, b), i, j) for i, a in enumerate(ring) for j, b in enumerate(hole))
        ring[out:out] = [ring[out], *hole[back:], *hole[: back + 1]]
    return tuple((round(x, 2), round(y, 2)) for x, y in ring)


def _centre(shape: Polygon, wanted: Point) -> Point:
    """The author's point, unless there is far more room elsewhere."""
    roomiest, given = polylabel(shape, 0.05), shapely.Point(wanted)
    room = min(1.5, shape.boundary.distance(roomiest))
    best = given if shape.contains(given) and shape.boundary.distance(given) > 0.75 * room else roomiest
    return round(best.x, 2), round(best.y, 2)
