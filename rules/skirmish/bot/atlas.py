"""The places on a table where a bot thinks of standing, and roughly how far apart they are."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from rules.boards.table import CM, Point, Routes, Table, region, survey
from rules.skirmish.tables import UnitType

Numbers = NDArray[np.float64]
GRID_POSTS = 600  # whatever the size of the table, so that a turn costs the same
FAR = 100_000.0  # the walk to where there is no way
_FLANKS = np.array([(0, 0), (-25, 0), (25, 0), (0, -20), (0, 20)])  # about where a company's figures stand


def whole(x: float, y: float) -> Point:
    """The nearest point that an order can name."""
    return round(x / CM) * CM, round(y / CM) * CM


def apart(points: Sequence[Point] | NDArray[np.int64], other: Point) -> Numbers:
    offsets = np.asarray(points).reshape(-1, 2) - other
    return np.asarray(np.sqrt((offsets * offsets).sum(axis=1)))


class Country:
    """As one kind of mover finds it."""

    def __init__(self, routes: Routes, posts: Iterable[Point], step: int) -> None:
        self.routes, self.step = routes, step
        # Posts at the corners of barred ground find the gaps that the grid would miss.
        corners = shapely.get_coordinates(routes.barred.shape.buffer(CM, join_style="mitre").simplify(2 * CM))
        self.posts = sorted(filter(routes.allows, {*posts, *(whole(x, y) for x, y in corners.tolist())}))
        self.xy = np.array(self.posts, dtype=np.int64).reshape(-1, 2)
        self.walks_to = lru_cache(maxsize=256)(self._walks_to)

    def are_straight(self, start: Point, goals: NDArray[np.int64]) -> NDArray[np.bool_]:
        return self._are_open(np.broadcast_to(start, goals.shape), goals)

    def nearest(self, point: Point) -> Point:
        return self.posts[int(apart(self.xy, point).argmin())] if self.posts else point

    def walk(self, start: Point, goal: Point) -> float:
        """To the post nearest the goal."""
        away = apart(self.xy, start)
        near = away <= away.min(initial=FAR) + self.step / 2
        return float((self.walks_to(self.nearest(goal)) + away)[near].min(initial=FAR))

    def _are_open(self, starts: NDArray[np.int64], ends: NDArray[np.int64]) -> NDArray[np.bool_]:
        lines = shapely.linestrings(np.stack([starts, ends], axis=1).astype(float))
        return np.asarray(~shapely.intersects(self.routes.barred.shape, lines))

    @cached_property
    def _links(self) -> tuple[NDArray[np.int64], NDArray[np.int64], Numbers]:
        """Each straight run between two posts that are close, once from either end."""
        points = np.asarray(shapely.points(self.xy))
        a, b = shapely.STRtree(points).query(points, "dwithin", 2.3 * self.step)
        a, b = a[a < b], b[a < b]
        is_open = self._are_open(self.xy[a], self.xy[b])
        a, b = np.concatenate([a[is_open], b[is_open]]), np.concatenate([b[is_open], a[is_open]])
        return a, b, apart(self.xy[a] - self.xy[b], (0, 0))

    def _walks_to(self, goal: Point) -> Numbers:
        """From every post to one of them."""
        starts, ends, lengths = self._links
        walks = np.where(apart(self.xy, goal) == 0, 0.0, FAR)
        is_news = walks == 0
        while is_news.any():
            links, before = np.flatnonzero(is_news[starts]), walks.copy()
            np.minimum.at(walks, ends[links], before[starts[links]] + lengths[links])
            is_news = walks < before
        return walks


class Atlas:
    def __init__(self, table: Table) -> None:
        self.table, self.survey = table, survey(table)
        self.step = max(3, round(math.sqrt(table.width * table.depth / GRID_POSTS) / CM)) * CM
        self._cover = region(*(area.outline for area in table.areas if area.cover))
        self.hides = sorted({post for patch in shapely.get_parts(self._cover.shape) for post in self._hides_in(patch)})
        across, up = (range(2 * CM, side, self.step) for side in (table.width, table.depth))
        grid = ((x, y) for x in across for y in up)
        self._posts = [*grid, *self.hides, *(whole(*objective) for objective in table.objectives)]

    def country(self, kind: UnitType) -> Country:
        return self.on_foot if kind.gear == "foot" else self.by_vehicle

    @cached_property
    def on_foot(self) -> Country:
        return Country(self.survey.on_foot, self._posts, self.step)

    @cached_property
    def by_vehicle(self) -> Country:
        return Country(self.survey.by_vehicle, self._posts, self.step)

    def shelter(self, points: NDArray[np.int64], figures: int) -> Numbers:
        """At each point, the share of a unit that would be in cover."""
        spots = points[:, None, :] + _FLANKS[:figures]
        return np.asarray(shapely.intersects_xy(self._cover.shape, spots[..., 0], spots[..., 1]).mean(axis=1))

    def _hides_in(self, patch: BaseGeometry) -> list[Point]:
        """Its middle, and places just far enough inside its edge to be hidden and still see out."""
        spots = [patch.point_on_surface()]
        for ring in shapely.get_rings(shapely.get_parts(patch.buffer(-2 * CM))):
            count = int(ring.length / (1.5 * self.step))
            spots += (ring.interpolate(n / count, normalized=True) for n in range(count))
        return [whole(spot.x, spot.y) for spot in spots]


@lru_cache(maxsize=16)
def atlas(table: Table) -> Atlas:
    return Atlas(table)
