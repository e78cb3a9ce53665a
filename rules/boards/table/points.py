"""Points, in millimetres east and north of the south-west corner. People read and write centimetres."""

import math

Point = tuple[int, int]
CM = 10
OCTANTS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


def distance(a: Point, b: Point) -> int:
    return round(math.dist(a, b))


def bearing(origin: Point, goal: Point) -> int:
    """In whole degrees, clockwise from north."""
    return round(math.degrees(math.atan2(goal[0] - origin[0], goal[1] - origin[1]))) % 360


def octant(origin: Point, goal: Point) -> str:
    return OCTANTS[round(bearing(origin, goal) / 45) % 8]


def towards(origin: Point, degrees: int, reach: int) -> Point:
    # The sine of 30 degrees is a half, and which way that rounds must not hang on the last bit of a maths library.
    east, north = (round(ratio(math.radians(degrees)), 12) for ratio in (math.sin, math.cos))
    return origin[0] + round(reach * east), origin[1] + round(reach * north)


def read_point(text: str) -> Point:
    """From "40,25" or "40.5,25"."""
    x, y = text.split(",")
    return round(float(x) * CM), round(float(y) * CM)


def written(point: Point) -> str:
    """As an order gives it, to the nearest centimetre."""
    return f"{(point[0] + CM // 2) // CM},{(point[1] + CM // 2) // CM}"
