from itertools import combinations

import pytest
from shapely import Point, Polygon

from rules.boards.regions import cheapest, crossing, distances, neighbours, overlap, shapes

ROADS = {"a": {"b": 1, "c": 1, "d": 5}, "b": {"d": 1}, "c": {"d": 1}, "d": {"e": 1}, "e": {}}


def square(x, y, side=1):
    return (x, y), (x + side, y), (x + side, y + side), (x, y + side)


def test_the_cheapest_route_wins_and_a_tie_goes_to_the_lower_id():
    ways = cheapest("a", lambda here: reversed(ROADS[here].items()), limit=2)

    assert (ways["d"], "e" in ways) == ((2, ("a", "b", "d")), False)


def test_distances_count_steps_from_the_nearest_start():
    assert distances(["b", "c"], ROADS.__getitem__) == {"b": 0, "c": 0, "d": 1, "e": 2}
    assert distances(["a"], ROADS.__getitem__, limit=0) == {"a": 0}


def test_a_bow_tie_crosses_itself():
    assert (crossing(((0, 0), (2, 2), (2, 0), (0, 2))), crossing(square(0, 0))) == ((1, 1), None)


def test_an_island_is_a_neighbour_and_no_overlap_and_a_corner_is_neither():
    outlines = {"sea": square(0, 0, 3), "isle": square(1, 1), "coast": square(3, 0), "corner": square(4, 1)}

    assert (overlap(outlines), neighbours(outlines)) == (None, [("sea", "isle"), ("sea", "coast")])
    assert overlap({"a": square(0, 0), "b": square(0.5, 0)}) == ("a", "b")


@pytest.mark.parametrize("points", [[(0, 0)], [(0, 0), (1, 0), (2, 0)], [(0, 0), (900, 40), (300, 700), (410, 300)]])
def test_made_shapes_hold_their_centres_run_clockwise_and_do_not_overlap(points):
    outlines = shapes({str(n): point for n, point in enumerate(points)}, {})
    polygons = [Polygon(outline) for outline in outlines.values()]

    assert all(polygon.contains(Point(point)) for polygon, point in zip(polygons, points, strict=True))
    assert all(polygon.exterior.is_ccw for polygon in polygons)  # y runs downwards
    assert all(one.intersection(other).area < one.area / 1000 for one, other in combinations(polygons, 2))


def test_neighbours_share_the_points_of_their_border():
    drawn = {"long": square(0, 0, 2), "short": square(2, 0)}

    assert (2, 1) in shapes({"long": (1, 1), "short": (2.5, 0.5)}, drawn)["long"]
