import math
from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest

from rules.boards.hexes import board, centre
from rules.empires import symbols
from rules.empires.events.calendar import RealmFounded
from rules.empires.generator import generate
from rules.empires.lands import INDEPENDENT, Intel, Siege
from rules.empires.pieces import Route
from rules.empires.scene import grounds, scene
from rules.empires.scene.heraldry import sides
from rules.empires.scene.landscape import outlines, rivers
from rules.empires.state import Banner, Calendar
from rules.empires.war.state import Battle, Party
from rules.kernel.languages import speaking
from rules.kernel.seats import PUBLIC, REFEREE, lay_seats
from tests.empires.positions import HERE, NORTH, SOUTH, Position
from tests.empires.sea.straits import RED_PORT, laden, strait


def drawn(position, *orders, viewer="S1"):
    position.look()
    return scene(position.view(viewer), position.game.orders(orders))


def area(map, hex):
    return next(area for area in map.areas if area.id == hex)


def tokens(map, hex):
    return [(token.symbol.id, token.label) for token in map.tokens if token.area == hex]


def hex_at(point):
    return min(board(9, 9), key=lambda hex: math.dist(point, centre(hex)))


def test_a_hex_is_in_sight_or_remembered_with_its_turn_or_unknown():
    position = Position()
    force = position.force()
    position.land(HERE, owner="")
    position.look()
    position.state.lift(force)
    position.state.place(force, "0202")
    position.state.now = Calendar(turn=2)
    map = drawn(position)
    states = [(area(map, hex).fog, area(map, hex).seen) for hex in ("0202", HERE, "0901")]
    assert states == [("sight", ""), ("remembered", "T1"), ("unknown", "")]


@pytest.mark.rule("empires.fog.public")
@pytest.mark.parametrize("viewer", ["S1", PUBLIC])
def test_terrain_and_capitals_show_where_nothing_has_been_seen(viewer):
    position = Position({"0901": "mountain"})
    position.force("0808", "S2")
    position.land("0807", "city", "S2")
    map = drawn(position, viewer=viewer)
    assert area(map, "0901").ground.id == "mountain"
    assert tokens(map, "0808") == [("capital", ""), ("roundel", "Bl")]
    assert (tokens(map, "0807"), area(map, "0807").owner) == ([], None)


def test_own_forces_show_their_ids_and_foreign_ones_only_their_count():
    position = Position()
    position.force()
    position.force(NORTH, "S2"), position.force(NORTH, "S2")
    map = drawn(position)
    assert ("banner", "F1") in tokens(map, HERE)
    assert tokens(map, NORTH) == [("barren", ""), ("foreign-banners", "Bl×2")]
    assert [token.id for token in map.tokens if token.id] == ["F1"]


def test_the_referee_sees_every_force_by_realm_and_id():
    position = Position()
    position.force(), position.force("0808", "S2")
    map = drawn(position, viewer=REFEREE)
    assert [(token.id, token.label) for token in map.tokens if token.id] == [("S1F1", "Re F1"), ("S2F1", "Bl F1")]
    assert map.focus is None


@pytest.mark.parametrize("count", [2, 4, 7, 20])
def test_banners_in_one_hex_stay_inside_it_and_never_cover_each_other(count):
    position = Position()
    for _ in range(count):
        position.force()
    banners = [token for token in drawn(position).tokens if token.id]
    assert [hex_at(banner.at) for banner in banners] == [HERE] * count
    for a, b in combinations(banners, 2):
        assert abs(a.at[0] - b.at[0]) >= 0.52 * a.size or abs(a.at[1] - b.at[1]) >= 0.43 * a.size


def test_an_independent_shows_its_garrison_only_once_that_is_known():
    position = Position()
    position.force()
    position.land(NORTH, "fortress", INDEPENDENT, garrison=900)
    assert tokens(drawn(position), NORTH) == [("fortress", ""), ("independent", "")]
    intel = Intel(turn=1, owner=INDEPENDENT, hex=NORTH, points=(900,))
    position.state.knowledge["S1"].intel[NORTH] = {INDEPENDENT: intel}
    assert tokens(drawn(position), NORTH) == [("fortress", ""), ("garrison", "900")]


def test_a_razed_settlement_is_drawn_as_ruins():
    position = Position()
    position.force()
    position.land(SOUTH, "city", "", razed=True)
    assert tokens(drawn(position), SOUTH) == [("ruins", "")]


@pytest.mark.parametrize("goal", board(9, 9).neighbours(HERE))
def test_an_arrow_runs_from_its_banner_into_the_hex_ordered(goal):
    position = Position()
    position.force()
    map = drawn(position, f"MOVE F1 {goal}", f"SCOUT F1 {goal}")
    banner = next(token for token in map.tokens if token.id == "F1")
    assert [arrow.pen for arrow in map.arrows] == [symbols.SCOUTING, symbols.MARCH]
    assert {(arrow.points[0], hex_at(arrow.points[-1])) for arrow in map.arrows} == {(banner.at, goal)}


def test_a_standing_route_is_drawn_until_a_halt_replaces_it():
    position = Position()
    position.force(route=Route(hexes=(NORTH, "0503", "0502"), order="MOVE F1 0502", turn=0))
    ends = {arrow.pen: hex_at(arrow.points[-1]) for arrow in drawn(position).arrows}
    assert ends == {symbols.MARCH: NORTH, symbols.LATER: "0502"}
    assert drawn(position, "HALT F1").arrows == ()


def test_the_focus_holds_all_that_the_seat_has_and_leaves_out_the_far_side_of_the_world():
    position = Position()
    position.force("0203")
    assert not drawn(position).focus.holds(centre("0909"))
    position.force("0909")
    focus = drawn(position).focus
    assert all(focus.holds(centre(hex), -1) for hex in ("0202", "0203", "0909"))


def test_the_compass_gives_the_directions_as_orders_spell_them():
    with speaking("fr"):
        assert drawn(Position()).compass == ("N", "NE", "SE", "S", "SO", "NO")


def test_the_legend_explains_every_sign_on_the_map():
    position = Position({"0101": "sea", "0901": "swamp"})
    position.force(), position.fleet("0101"), position.force(NORTH, "S2")
    position.land(SOUTH, "village", INDEPENDENT)
    map = drawn(position, "MOVE F1 0508 UNDER 500 ELSE 0405", "SCOUT F1 0405")
    signs = {*(token.symbol for token in map.tokens), *(a.ground for a in map.areas), *(a.pen for a in map.arrows)}
    assert signs <= {getattr(key.sample, "emblem", key.sample) for key in map.legend}


def test_a_hundred_realms_all_differ_in_initials_and_in_colour_or_shape():
    view = Position().view()
    seats = lay_seats(["Anna", "Anne", "An", "A", "王", "李"], 94)
    view.banners = {seat.id: Banner(seat=seat.name, capital=HERE, capital_name="") for seat in seats}
    realms = [side for side in sides(view).values() if side.id != INDEPENDENT]
    assert len({side.initials for side in realms}) == len({(side.colour, side.emblem) for side in realms}) == 100
    assert all(side.initials.isascii() for side in realms)


def test_neighbours_share_their_edges_exactly_even_on_the_coast():
    world = generate(Random(1), 3).world
    shapes = outlines(world)
    edges = {hex: list(pairwise((*points, points[0]))) for hex, points in shapes.items()}
    walked = Counter(edge for found in edges.values() for edge in found)
    inland = [edge for hex, found in edges.items() if len(world.board.neighbours(hex)) == 6 for edge in found]
    assert all(walked[end, start] == 1 for start, end in inland)
    assert max(map(len, shapes.values())) > 6


def test_a_river_is_drawn_deep_in_exactly_the_hexes_where_it_is():
    world = generate(Random(4), 6).world
    middles = [line.points[6] for line in rivers(world) if line.pen is grounds.DEEP_RIVER]
    deep = {min(world.board, key=lambda hex: math.dist(point, centre(hex))) for point in middles}
    assert deep
    assert deep == {hex for hex, tile in world.tiles.items() if tile.deep}


def arrow_ends(map):
    return [(arrow.token, arrow.pen.id, hex_at(arrow.points[-1])) for arrow in map.arrows]


def test_a_course_is_drawn_month_by_month_with_the_landing_at_its_end():
    position = strait()
    laden(position, "0601")
    map = drawn(position, "MOVE V1 0608", "MOVE F1 0709")
    assert tokens(map, "0601") == [("fleet", "V1"), ("passenger", "F1")]
    assert arrow_ends(map) == [("V1", "sail-later", "0608"), ("V1", "sail", "0605"), ("F1", "later", "0709")]


def test_boarding_and_landing_this_month_are_drawn_as_marches():
    position = strait()
    laden(position, "0603"), position.force(RED_PORT), position.fleet("0405", ships=2)
    map = drawn(position, "MOVE F1 NE", "EMBARK F2 V2")
    assert arrow_ends(map) == [("F1", "march", "0703"), ("F2", "march", "0405")]


def test_a_siege_is_marked_for_all_who_see_it_and_an_assault_only_for_who_orders_it():
    position = Position()
    position.land(HERE, "city", "S2")
    position.force(), position.force(HERE, "S2", inside=True)
    position.state.sieges[HERE] = Siege(besieger="S1", since=0)
    assert tokens(drawn(position, "ASSAULT F1"), HERE)[-2:] == [("siege", ""), ("assault", "")]
    assert tokens(drawn(position, viewer="S2"), HERE)[-1] == ("siege", "")


def test_an_allied_independent_is_marked_for_its_ally_alone():
    position = Position()
    position.force(), position.force("0503", "S2")
    position.land(NORTH, "village", INDEPENDENT, ally="S1")
    assert [("ally", "") in tokens(drawn(position, viewer=seat), NORTH) for seat in ("S1", "S2")] == [True, False]


@pytest.mark.parametrize("line", ["BUILD 0909 CITY", "PLOT 0909 SPY", "CAST MIRE 0909", "EMBASSY 0909"])
def test_an_order_aimed_at_a_hex_is_marked_there_and_brought_into_the_picture(line):
    map = drawn(Position(), line)
    assert tokens(map, "0909") == [(line.split()[0].lower(), "")]
    assert map.focus.holds(centre("0909"))
    assert {token.symbol for token in map.tokens if token.area == "0909"} <= {key.sample for key in map.legend}


def test_a_deployment_is_an_arrow_from_the_force():
    position = Position(stage="spring")
    position.force()
    assert arrow_ends(drawn(position, "DEPLOY F1 0202")) == [("F1", "deploy", "0202")]


def test_before_capitals_are_chosen_the_whole_world_is_shown_unveiled():
    position = Position(realms=0, stage="muster")
    position.game.replay([RealmFounded(realm="S1", seat="Red"), RealmFounded(realm="S2", seat="Blue")])
    map = drawn(position)
    assert (map.focus, map.tokens, {area.fog for area in map.areas}) == (None, (), {"sight"})


def test_a_realm_that_is_out_gets_the_whole_world_and_no_capital_on_it():
    position = Position()
    position.land("0202", "city", "S2")
    position.state.banners["S1"].is_out = True
    map = drawn(position)
    assert (map.focus, area(map, "0202").owner) == (None, None)


def test_the_last_map_shows_the_whole_world_and_every_force():
    position = Position()
    position.force(route=Route(hexes=(NORTH,), order="MOVE F1 N", turn=0)), position.force("0808", "S2")
    position.state.winners = ("S1",)
    map = drawn(position)
    assert (map.focus, map.arrows, {area.fog for area in map.areas}) == (None, (), {"sight"})
    assert [token.label for token in map.tokens if token.id] == ["F1", "Bl F1"]


@pytest.mark.rule("empires.fog.public")
def test_battles_fought_and_still_to_fight_are_marked_even_out_of_sight():
    position = Position(realms=3)
    position.state.war.fought = ["0901"]
    position.state.war.battles = [Battle(hex="0905", kind="field", sides=(Party(owner="S2"), Party(owner="S3")))]
    map = drawn(position)
    assert (tokens(map, "0901"), tokens(map, "0905")) == ([("battle", "")], [("battle-due", "")])


def test_stepping_ashore_in_the_port_that_the_fleet_sails_to_is_drawn_there():
    position = strait()
    laden(position, "0403")
    map = drawn(position, f"MOVE V1 {RED_PORT}", f"MOVE F1 {RED_PORT}")
    assert arrow_ends(map) == [("V1", "sail", RED_PORT), ("F1", "march", RED_PORT)]
