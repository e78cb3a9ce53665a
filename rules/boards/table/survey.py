"""What can be seen from where on one table, worked out for many lines at a time."""

import threading
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from rules.boards.table.points import CM, Point
from rules.boards.table.routes import Routes
from rules.boards.table.shapes import Area, Outline, Table, region

SEEN_INTO = 3 * CM  # how much of an area that blocks sight a line may cross, if one of its ends is in that area
SHELTER = 2 * CM  # how far behind cover its shelter reaches
_HAIR = 1e-6  # what floats may add to a length of exactly nothing, or of exactly a limit
_AT_ONCE = 2000  # lines, each of which takes memory for every corner of the table

Points = tuple[Point, ...]


class Lines(NamedTuple):
    """From each of some points (the rows) to each of some others (the columns). Callers share them: change none."""

    distance: NDArray[np.int64]
    is_clear: NDArray[np.bool_]
    covers_start: NDArray[np.bool_]  # the row's point is in cover from the column's
    covers_end: NDArray[np.bool_]
    rise: NDArray[np.int64]  # how many levels higher the column's point stands

    def reversed(self) -> "Lines":
        return Lines(self.distance.T, self.is_clear.T, self.covers_end.T, self.covers_start.T, -self.rise.T)


def _stacked(parts: Sequence[Lines]) -> Lines:
    return Lines._make(np.concatenate(each) for each in zip(*parts, strict=True))


class _Polygons(threading.local):
    """Each thread has its own, for the same reason as with a `Region`."""

    def __init__(self, areas: tuple[Area, ...]) -> None:
        self.each = np.array([shapely.Polygon(area.outline) for area in areas], dtype=object)
        shapely.prepare(self.each)


class Survey:
    def __init__(self, table: Table) -> None:
        self.table = table
        areas = [area for area in table.areas if area.cover or area.blocks or area.height]
        self._polygons = _Polygons(tuple(areas))
        raised = list(_raised(areas))
        self._parent = np.array([*range(len(areas)), *(n for n, _part in raised)], dtype=np.int64)
        areas += [part for _n, part in raised]
        self._cover = np.array([area.cover for area in areas], dtype=bool)
        self._blocks = np.array([area.blocks for area in areas], dtype=bool)
        self._heights = np.array([area.height for area in areas], dtype=np.int64)
        rings = [(n, corner) for n, area in enumerate(areas) for corner in _ring(area.outline)]
        self._x, self._y = np.array([corner for _n, corner in rings], dtype=np.int32).reshape(-1, 2).T.copy()
        self._area = np.array([n for n, _corner in rings], dtype=np.int64)
        self._is_edge = self._area[:-1] == self._area[1:]
        self._twin = np.arange(len(rings))  # a ring's first corner is also its last
        firsts = np.flatnonzero(np.diff(self._area, prepend=-1))
        lasts = np.flatnonzero(np.diff(self._area, append=-1))
        self._twin[firsts], self._twin[lasts] = lasts, firsts
        self._within = lru_cache(maxsize=20_000)(self._find_within)
        self._lines = lru_cache(maxsize=256)(self._find_lines)
        self._latest: tuple[Points, Points, Lines] = (), (), self._find_lines((), ())

    @cached_property
    def on_foot(self) -> Routes:
        return Routes(self.table, region(*(area.outline for area in self.table.areas if area.impassable)))

    @cached_property
    def by_vehicle(self) -> Routes:
        barred = (area.outline for area in self.table.areas if area.impassable or area.novehicles)
        return Routes(self.table, region(*barred))

    def areas_at(self, point: Point) -> list[Area]:
        return [area for area in self.table.areas if point in region(area.outline)]

    def height(self, point: Point) -> int:
        return self._within(point)[1]

    def is_cover(self, point: Point) -> bool:
        return self._within(point)[2]

    def is_clear(self, a: Point, b: Point) -> bool:
        """For more than a few lines, `lines` is far cheaper."""
        return bool(self.lines((a,), (b,)).is_clear[0, 0])

    def lines(self, starts: Sequence[Point], ends: Sequence[Point]) -> Lines:
        return self._lines(tuple(starts), tuple(ends))

    def all_lines(self, starts: Sequence[Point], ends: Sequence[Point]) -> Lines:
        """The same for two whole armies, of which few figures have moved since it was last asked."""
        starts, ends = tuple(starts), tuple(ends)
        old_starts, old_ends, lines = self._latest
        if (starts, ends) != (old_starts, old_ends):
            lines = self._with_starts(lines, old_starts, starts, old_ends)
            lines = self._with_starts(lines.reversed(), old_ends, ends, starts).reversed()
            self._latest = starts, ends, lines
        return lines

    def _with_starts(self, lines: Lines, old: Points, starts: Points, ends: Points) -> Lines:
        if starts == old:
            return lines
        new = tuple(set(starts) - set(old))
        rows = {point: row for row, point in enumerate(old + new)}
        whole = _stacked([lines, self._find_lines(new, ends)]) if new else lines
        return Lines._make(each[[rows[point] for point in starts]] for each in whole)

    def _find_within(self, point: Point) -> tuple[bytes, int, bool]:
        """Which areas hold the point, a byte for each; its height; whether it is in cover."""
        within = shapely.intersects_xy(self._polygons.each, *point)
        held = np.flatnonzero(within)
        return within.tobytes(), int(self._heights[held].max(initial=0)), bool(self._cover[held].any())

    def _footing(self, points: Sequence[Point]) -> tuple[NDArray[np.bool_], NDArray[np.int64], NDArray[np.bool_]]:
        found = [self._within(point) for point in points]
        within = np.frombuffer(b"".join([each[0] for each in found]), dtype=bool)
        heights, cover = np.array([each[1] for each in found], np.int64), np.array([each[2] for each in found], bool)
        return within.reshape(len(points), len(self._polygons.each)), heights, cover

    def _find_lines(self, starts: Points, ends: Points) -> Lines:
        if len(starts) > (rows := max(1, _AT_ONCE // max(1, len(ends)))):
            return _stacked([self._find_lines(starts[n : n + rows], ends) for n in range(0, len(starts), rows)])
        shape = len(starts), len(ends)
        a = np.array(starts, dtype=np.int32).reshape(-1, 2).repeat(len(ends), axis=0)
        b = np.tile(np.array(ends, dtype=np.int32).reshape(-1, 2), (len(starts), 1))
        lengths = np.sqrt(((b - a) ** 2).sum(axis=1))
        (in_a, height_a, cover_a), (in_b, height_b, cover_b) = self._footing(starts), self._footing(ends)

        line, area, inside, near_a, near_b = self._crossings(a, b, lengths)
        row, column = np.divmod(line, max(1, len(ends)))
        highest, own = np.maximum(height_a[row], height_b[column]), self._heights[area]
        drawn = self._parent[area]
        peers_in = (in_a[row, drawn] | in_b[column, drawn]) & (inside <= SEEN_INTO + _HAIR)
        cuts = (own > highest) | (self._blocks[area] & (own == highest) & ~peers_in)

        def any_of(crossings: NDArray[np.bool_]) -> NDArray[np.bool_]:
            found = np.zeros(len(lengths), dtype=bool)
            found[line[crossings]] = True
            return found.reshape(shape)

        return Lines(
            distance=np.rint(lengths).astype(np.int64).reshape(shape),
            is_clear=~any_of(cuts),
            covers_start=cover_a[:, None] | any_of(self._cover[area] & near_a),
            covers_end=cover_b[None, :] | any_of(self._cover[area] & near_b),
            rise=height_b[None, :] - height_a[:, None],
        )

    def _crossings(
        self, a: NDArray[np.int32], b: NDArray[np.int32], lengths: NDArray[np.float64]
    ) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        """Each line and area that it runs through, how far, and whether it does so within SHELTER of either end.

        Shapely would build a geometry for each. It is enough to find where the endless line meets the outline: the
        places where it leaves, less those where it enters, each held to a stretch, add up to what of it is inside.
        """
        dx, dy = (b - a).T
        # A corner exactly on a line must count on the same side from either end, or sight would not be mutual.
        way = np.where((dx > 0) | ((dx == 0) & (dy > 0)), 1, -1).astype(np.int32)
        dx, dy = dx * way, dy * way
        side = dx[:, None] * self._y - dy[:, None] * self._x - (dx * a[:, 1] - dy * a[:, 0])[:, None]
        is_left = self._lefts(side, dx, dy)
        line, edge = np.nonzero((is_left[:, :-1] != is_left[:, 1:]) & self._is_edge)

        before, after = side[line, edge].astype(float), side[line, edge + 1].astype(float)
        share, whole = before / np.where(before == after, 1, before - after), lengths[line]
        x = self._x[edge] + share * (self._x[edge + 1] - self._x[edge]) - a[line, 0]
        y = self._y[edge] + share * (self._y[edge + 1] - self._y[edge]) - a[line, 1]
        met = ((x * dx[line] + y * dy[line]) * way[line] / whole).clip(0, whole)
        sign, area = np.where(is_left[line, edge], 1.0, -1.0), self._area[edge]
        first = np.flatnonzero(np.diff(line * len(self._parent) + area, prepend=-1))

        def inside(held: NDArray[np.float64]) -> NDArray[np.float64]:
            return np.abs(np.add.reduceat(sign * held, first)) if len(first) else held

        total, near_a, near_b = inside(met), inside(np.minimum(met, SHELTER)), inside(np.maximum(met, whole - SHELTER))
        runs = total > _HAIR
        return line[first][runs], area[first][runs], total[runs], near_a[runs] > _HAIR, near_b[runs] > _HAIR

    def _lefts(self, side: NDArray[np.int32], dx: NDArray[np.int32], dy: NDArray[np.int32]) -> NDArray[np.bool_]:
        """For each line, which corners count as on its left.

        An edge is part of its area, so one that lies along the line counts as on the side away from that area.
        """
        is_left, is_on = side > 0, side == 0
        line, edge = np.nonzero(is_on[:, :-1] & is_on[:, 1:] & self._is_edge)
        is_against = dx[line] * (self._x[edge + 1] - self._x[edge]) + dy[line] * (self._y[edge + 1] - self._y[edge]) < 0
        for corner in edge[is_against], edge[is_against] + 1:
            is_left[line[is_against], corner] = is_left[line[is_against], self._twin[corner]] = True
        return is_left


def _ring(outline: Outline) -> Outline:
    """Anticlockwise, and closed by its first corner again, so that an edge runs from any corner to the next."""
    ring = *outline, outline[0]
    return ring if sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise(ring)) > 0 else ring[::-1]


def _raised(areas: Sequence[Area]) -> Iterator[tuple[int, Area]]:
    """A wood on a hill is as high as the hill. Each such part is an area of its own, given with the wood's number."""
    for (n, wood), hill in product(enumerate(areas), areas):
        if wood.blocks and hill.height > wood.height:
            overlap = shapely.Polygon(wood.outline).intersection(shapely.Polygon(hill.outline))
            for part in (part for part in shapely.get_parts(overlap) if part.area):
                outline = tuple((round(x), round(y)) for x, y in part.exterior.coords[:-1])
                yield n, Area(name=wood.name, outline=outline, blocks=True, height=hill.height)


@lru_cache(maxsize=16)
def survey(table: Table) -> Survey:
    return Survey(table)
