"""The map."""

from itertools import combinations

import pytest
from shapely import LineString, Point, Polygon

from rules.kernel.seats import PUBLIC, REFEREE
from tests.operations.valley import BANK, DEPOT, FORD, KEEP, PEAK, SARN, VALLEY, opened


def drawn(game, *lines, viewer="S1"):
    return game.ruleset.scene(game.view(viewer), game.orders(lines))


def counters(scene, region):
    return [token for token in scene.tokens if token.area == region and token.symbol.id.startswith("counter")]


@pytest.mark.parametrize("text", [VALLEY, SARN], ids=["points", "outlines"])
def test_regions_run_clockwise_hold_their_counters_and_do_not_overlap(text):
    game, _events = opened(text)
    areas = drawn(game).areas
    shapes = {area.id: Polygon(area.outline).buffer(0) for area in areas}

    assert all(Polygon(area.outline).exterior.is_ccw for area in areas)  # y runs downwards
    assert all(shapes[area.id].contains(Point(area.centre)) for area in areas if area.id in game.state.links)
    assert max((one & other).area for one, other in combinations(shapes.values(), 2)) < 0.01


def test_the_land_of_the_sarn_touches_where_it_is_linked_and_a_river_parts_its_banks():
    game, _events = opened(SARN)
    shapes = {area.id: Polygon(area.outline) for area in drawn(game).areas if area.id in game.state.owners}

    touching = {(a, b) for a, b in combinations(sorted(shapes), 2) if (shapes[a] & shapes[b]).length > 0.3}

    links = game.state.links
    assert touching == {
        (a, b)
        for a in shapes
        for b, kind in links[a].items()
        if a < b and b in shapes and kind not in ("river", "bridge")
    }


def test_a_stack_shows_its_totals_and_an_enemy_only_what_is_known_of_it():
    game, _events = opened()
    scene = drawn(game)

    assert [(token.id, token.label) for token in counters(scene, BANK)] == [
        *(("U1", "3-4"), ("U2", "3-4"), ("U3", "5-3")),
        (BANK, "11-11"),
    ]
    assert [(token.id, token.label, token.title) for token in counters(scene, FORD)] == [
        ("", "2×?", "South: 2 land units")
    ]
    assert counters(scene, KEEP) == []
    assert [token.id for token in counters(drawn(game, viewer=REFEREE), KEEP)] == ["S2U3"]
    assert counters(drawn(game, viewer=PUBLIC), BANK) == []


def test_supply_is_traced_to_the_stacks_and_a_mountain_is_hatched():
    scene = drawn(opened()[0])

    assert [arrow.pen.id for arrow in scene.arrows] == ["supply"]
    assert [area.id for area in scene.areas if area.fog == "remembered"] == [PEAK]


def test_orders_are_drawn_and_then_the_battle():
    game, _events = opened()
    lines = f"MOVE U1 {DEPOT}", f"MOVE U3 {FORD}", f"EXPLOIT U3 {KEEP}", f"STRIKE U4 {FORD}", f"COVER U4 {DEPOT}"

    scene = drawn(game, *lines)
    game.resolve({"S1": lines})

    arrows = [(arrow.token, arrow.pen.id) for arrow in scene.arrows if arrow.token]
    assert arrows == [("U1", "move"), ("U3", "attack"), ("U3", "exploit"), ("U4", "flight")]
    assert [token.area for token in scene.tokens if token.symbol.id == "cover"] == [DEPOT]
    assert FORD in [token.area for token in drawn(game, viewer="S2").tokens if token.symbol.id == "battle"]


@pytest.mark.parametrize("viewer", ["S1", "S2"])
def test_a_phone_opens_on_the_sides_own_edge_of_the_sarn_and_no_sign_runs_off_it(viewer):
    scene = drawn(opened(SARN)[0], viewer=viewer)
    xs = [x for area in scene.areas for x, _y in area.outline]

    assert scene.focus.width * 24 <= 390, "a screen opens at 24 px to the unit"
    assert scene.focus.holds((min(xs) if viewer == "S1" else max(xs), scene.focus.top))
    assert all(min(xs) + 0.3 < token.at[0] < max(xs) - 0.3 for token in scene.tokens)


def test_an_attack_on_the_next_region_shows_a_shaft_between_the_two_counters():
    game, _events = opened(SARN)

    [arrow] = [arrow for arrow in drawn(game, "MOVE R9 R10").arrows if arrow.token]

    start = counters(drawn(game), "R9")[-1].at
    assert (LineString(arrow.points) - Point(start).buffer(0.71, cap_style="square")).length > 1
