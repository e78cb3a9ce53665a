"""An open table with no grid: points, shaped areas, lines of sight and shortest routes.

Every length is in whole millimetres, so that a limit is met or missed alike in every process.
"""

from rules.boards.table.points import CM, Point, bearing, distance, octant, read_point, towards, written
from rules.boards.table.routes import Routes, along, length
from rules.boards.table.shapes import Area, Outline, Region, Table, region
from rules.boards.table.survey import Lines, Survey, survey

__all__ = [
    "CM",
    "Area",
    "Lines",
    "Outline",
    "Point",
    "Region",
    "Routes",
    "Survey",
    "Table",
    "along",
    "bearing",
    "distance",
    "length",
    "octant",
    "read_point",
    "region",
    "survey",
    "towards",
    "written",
]
