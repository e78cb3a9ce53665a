"""What is laid out on a table."""

import threading
from functools import lru_cache

import msgspec
import shapely

from rules.boards.table.points import Point

Outline = tuple[Point, ...]  # of a polygon that does not cross itself; the first corner is not repeated


class Area(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    outline: Outline
    cover: bool = False
    blocks: bool = False  # sight
    height: int = 0  # in levels
    impassable: bool = False
    novehicles: bool = False


class Table(msgspec.Struct, frozen=True, kw_only=True, cache_hash=True):
    name: str = ""
    width: int = 0  # west to east
    depth: int = 0  # south to north
    areas: tuple[Area, ...] = ()
    zones: tuple[Outline, ...] = ()  # where each side sets up
    objectives: tuple[Point, ...] = ()

    @property
    def centre(self) -> Point:
        return self.width // 2, self.depth // 2

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.depth


class Region(threading.local):
    """Some polygons taken together, edges included.

    GEOS writes to a prepared shape as it tests it, and two threads in one would crash the process. So each thread
    builds its own: keep the region, never its `shape`.
    """

    def __init__(self, outlines: tuple[Outline, ...]) -> None:
        self.shape = shapely.union_all([shapely.Polygon(outline) for outline in outlines])
        shapely.prepare(self.shape)

    def __contains__(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self.shape, *point))

    def nearest(self, point: Point, margin: int = 0) -> Point:
        """Its nearest point, that far from its edge if it is wide enough."""
        inner = self.shape.buffer(-margin)
        x, y = shapely.shortest_line(self.shape if inner.is_empty else inner, shapely.Point(point)).coords[0]
        return round(x), round(y)


@lru_cache(maxsize=1024)
def region(*outlines: Outline) -> Region:
    return Region(outlines)
