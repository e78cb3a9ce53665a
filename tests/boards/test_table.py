"""The open table's geometry, against Shapely's own answers."""

import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product

import pytest
import shapely

from rules.boards.table import Area, Table, along, bearing, length, octant, read_point, region, survey, towards, written

HORSESHOE = (200, 200), (600, 200), (600, 600), (500, 600), (500, 300), (300, 300), (300, 600), (200, 600)
SPIKE = (700, 100), (900, 450), (650, 800), (780, 440)


def table(**flags):
    areas = tuple(Area(name="area", outline=outline, **flags) for outline in (HORSESHOE, SPIKE))
    return Table(width=1000, depth=1000, areas=areas)


def scattered(count, seed):
    rng = random.Random(seed)
    return [(rng.randint(150, 950), rng.randint(50, 850)) for _point in range(count)]


def test_points_are_read_and_written_in_centimetres():
    assert (read_point("40.5,25"), written((405, 254))) == ((405, 250), "41,25")
    assert (bearing((0, 0), (5, 0)), bearing((0, 0), (-5, 5))) == (90, 315)
    assert [octant((0, 0), goal) for goal in ((1, 9), (9, -9), (-1, 9), (-9, 0))] == ["N", "SE", "N", "W"]


def test_a_route_is_cut_at_a_length():
    route = (0, 0), (30, 40), (30, 100)

    assert length(route) == 110
    assert [along(route, reach) for reach in (0, 25, 50, 60, 200)] == [
        *(route[:1], ((0, 0), (15, 20)), route[:2], (*route[:2], (30, 50)), route)
    ]


def test_sight_and_cover_agree_with_shapely():
    starts, ends, shapes = scattered(40, 1), scattered(40, 2), [shapely.Polygon(HORSESHOE), shapely.Polygon(SPIKE)]
    lines = survey(table(blocks=True, cover=True)).lines(starts, ends)

    for (row, a), (column, b) in product(enumerate(starts), enumerate(ends)):
        line = shapely.LineString([a, b])
        last = shapely.LineString([line.interpolate(max(0, line.length - 20)), b])
        allowed = [30 if shape.intersects(shapely.MultiPoint([a, b])) else 0 for shape in shapes]
        is_clear = all(line.intersection(shape).length <= most for shape, most in zip(shapes, allowed, strict=True))
        assert lines.is_clear[row, column] == is_clear
        assert lines.covers_end[row, column] == any(last.intersects(shape) for shape in shapes)
    assert 0 < lines.is_clear.sum() < lines.is_clear.size


def test_sight_is_mutual_even_along_edges_and_through_corners():
    points = list(product(range(100, 800, 100), repeat=2))
    lines = survey(table(blocks=True, cover=True)).lines(points, points)

    assert all((ours == theirs).all() for ours, theirs in zip(lines, lines.reversed(), strict=True))


@pytest.mark.parametrize("outline", [HORSESHOE, HORSESHOE[::-1], HORSESHOE[3:] + HORSESHOE[:3]])
def test_an_edge_is_part_of_its_area_whichever_way_it_faces(outline):
    points, shape = list(product(range(100, 800, 100), repeat=2)), shapely.Polygon(outline)
    ground = survey(Table(width=1000, depth=1000, areas=(Area(name="wood", outline=outline, blocks=True),)))
    lines = ground.lines(points, points)

    for (row, a), (column, b) in product(enumerate(points), repeat=2):
        assert lines.is_clear[row, column] == (shapely.LineString([a, b]).intersection(shape).length == 0), (a, b)


def test_half_a_millimetre_rounds_alike_in_every_direction():
    offsets = [towards((0, 0), degrees, 15) for degrees in (30, 60, 120, 150, 210, 240, 300, 330)]

    assert {tuple(sorted(map(abs, offset))) for offset in offsets} == {(8, 13)}


def test_threads_share_a_region_but_not_its_prepared_shape():
    shared = region(HORSESHOE)
    with ThreadPoolExecutor(1) as pool:
        theirs = pool.submit(lambda: shared.shape).result()

    assert theirs is not shared.shape
    assert theirs.equals(shared.shape)


def test_lines_kept_up_to_date_as_figures_come_and_go_equal_fresh_ones():
    ground, starts, ends = survey(table(blocks=True, cover=True, height=1)), scattered(70, 4), scattered(60, 5)

    for asked in (starts, ends), (starts[5:] + ends[:2], ends[:50]), (starts[::-1], starts[:3] + ends), ([], ends):
        kept, fresh = ground.all_lines(*asked), ground.lines(*asked)
        assert [each.tolist() for each in kept] == [each.tolist() for each in fresh]


def test_a_bare_table_hides_nothing_and_no_points_make_no_lines():
    bare = survey(Table(width=1000, depth=1000))

    assert bare.is_clear((0, 0), (900, 900))
    assert bare.lines([], [(1, 1)]).is_clear.shape == (0, 1)
    assert bare.on_foot.route((0, 0), (900, 900)) == ((0, 0), (900, 900))


def test_a_route_leaves_a_dead_end_by_the_nearer_side():
    route = survey(table(impassable=True)).on_foot.route((350, 400), (350, 100))

    assert route == ((350, 400), (302, 602), (198, 602), (198, 198), (350, 100))


@pytest.mark.parametrize("discs", [[], [((400, 700), 45), ((640, 400), 30), ((150, 400), 45)]])
def test_no_route_touches_what_is_barred_and_each_is_as_long_both_ways(discs):
    routes = survey(table(novehicles=True)).by_vehicle
    free = [at for at in scattered(60, 3) if routes.allows(at) and all(length((at, c)) > r for c, r in discs)]

    for a, b in pairwise(free):
        line = shapely.LineString(route := routes.route(a, b, discs))
        assert not line.intersects(shapely.MultiPolygon([(HORSESHOE, []), (SPIKE, [])]))
        assert all(line.distance(shapely.Point(centre)) >= radius - 0.5 for centre, radius in discs)
        assert abs(length(route) - length(routes.route(b, a, discs))) <= 1


def test_discs_that_leave_no_way_are_ignored():
    routes = survey(table(impassable=True)).on_foot

    assert routes.route((400, 350), (400, 900), [((400, 550), 150)]) == ((400, 350), (400, 900))
