from io import BytesIO

import pytest
from PIL import Image

from campaign.reports.maps import as_png
from campaign.reports.maps.legend import shown
from rules.kernel.seats import PUBLIC, REFEREE
from rules.tactics.scene import scene
from rules.tactics.scene.board import at
from rules.tactics.scene.landscape import BUILDINGS, GROUNDS
from rules.tactics.scene.silhouettes import ghost, silhouette
from rules.tactics.tables import TERRAINS, UNITS
from tests.tactics.positions import BLUE, RED, lines, position


def drawn(game, orders="", viewer=RED):
    return scene(game.view(viewer), game.orders(lines(orders)))


def signs(picture, cell):
    """The label of each symbol on the cell."""
    return {token.symbol.id: token.label for token in picture.tokens if token.area == cell}


def area(picture, cell):
    return next(area for area in picture.areas if area.id == cell)


def test_every_unit_and_terrain_has_a_drawing_of_its_own():
    assert len({silhouette(type).shapes for type in UNITS}) == len({ghost(type).shapes for type in UNITS}) == 20
    assert GROUNDS.keys() | BUILDINGS.keys() == TERRAINS.keys()


def test_a_unit_shows_its_id_and_hp_and_an_enemy_in_fog_only_its_label():
    picture = drawn(position("", "TANK A1 7", "RECON B1 4"))

    assert signs(picture, "A1") == {"tank": "", "own-tag": "U1", "wounded": "7"}
    assert signs(picture, "B1") == {"recon-west": "", "enemy-tag": "X1"}


def test_without_fog_an_enemy_shows_its_hp():
    assert signs(drawn(position("", "TANK A1", "RECON J9 3", fog=False)), "J9")["crippled"] == "3"


def test_cells_out_of_sight_are_dark_and_empty():
    picture = drawn(position("..f", "TANK A1", "RECON E1, INFANTRY C1"))

    assert [area(picture, cell).fog for cell in ("B1", "C1", "D1", "E1")] == ["sight", "unknown", "sight", "unknown"]
    assert signs(picture, "C1") == signs(picture, "E1") == {}


def test_a_lost_contact_stays_as_a_ghost_and_then_fades():
    game = position("", "TANK E1", "RECON H1")
    game.round("MOVE U1 A1")
    assert signs(drawn(game), "H1") == {"recon-ghost": "", "lost-tag": "X1?"}

    game.round()
    assert signs(drawn(game), "H1") == {}


def test_badges_mark_cargo_a_dive_a_capture_and_low_stores():
    game = position("C... ...~", "INFANTRY A1, INFANTRY B1, APC C1, SUB D2, TANK A3", "TANK J9", fuel=True)
    game.round("CAPTURE U1; LOAD U2 U3; DIVE U4")
    game.unit("U5").ammo, game.unit("U5").fuel = 1, 4
    picture = drawn(game)

    assert signs(picture, "A1")["capture"] == "10"
    assert "cargo" in signs(picture, "C1")
    assert "dived" in signs(picture, "D2")
    assert {"low-ammo", "low-fuel"} <= signs(picture, "A3").keys()
    assert {"Loaded", "Dived", "Low ammo", "Low fuel"} <= {key.text for key in shown(picture)}


def test_a_route_goes_round_the_mountain_and_the_shot_starts_where_it_ends():
    route, shot = drawn(position(".m.", "TANK A1", "RECON D1"), "FIRE U1 X1; MOVE U1 C1").arrows

    assert route.points[:-1] == tuple(map(at, ["A1", "A2", "B2", "C2"]))
    assert (shot.pen.id, shot.points[0]) == ("shot", at("C1"))


def test_a_purchase_is_drawn_and_an_order_that_will_fail_is_not():
    game = position("W", "TANK B1", "RECON E1", owners=["A1"])
    picture = drawn(game, "BUY RECON A1; FIRE U1 X1")

    assert signs(picture, "A1").items() >= {"recon-ghost": "", "new-tag": "+U2"}.items()
    assert picture.arrows == ()


def test_roads_meet_at_the_edge_of_their_cells():
    roads = [line.points for line in drawn(position("== .=", "TANK E5", "TANK J9")).lines if line.pen.id == "road"]

    assert sorted(edge for edge, _middle in roads) == sorted([at("A1", 50, 0), at("B1", 0, 50)] * 2)


def test_a_zone_is_outlined_only_while_armies_deploy():
    game = position("H", owners=["A1"], zones=["B1 C1", "J9"], mode="war")
    assert (area(drawn(game), "B1").owner, area(drawn(game), "J9").owner) == (RED, BLUE)

    game.turn(S1="BUY TANK B1", S2="BUY TANK J9")
    assert area(drawn(game), "C1").owner is None


def test_the_public_sees_no_unit_in_fog_and_the_referee_can_name_each():
    game = position("", "TANK A1", "RECON B1")

    assert [token for token in drawn(game, viewer=PUBLIC).tokens if token.area] == []
    assert {token.id for token in drawn(game, viewer=REFEREE).tokens if token.area} == {"S1U1", "S2U1"}


@pytest.mark.pictures
def test_the_largest_map_is_mailed_whole_and_sharp_with_eighty_units():
    rows = " ".join(("f.m=C~r.bW" * 3)[row % 7 :][:20] for row in range(20))
    armies = [
        ", ".join(f"{type} {'ABCDEFGHIJKLMNOPQRST'[n]}{row}" for n, type in enumerate(UNITS)) for row in (1, 6, 12, 19)
    ]

    png = as_png(drawn(position(rows, *armies, size=20, fog=False)))

    assert len(png) < 250_000
    assert Image.open(BytesIO(png)).width >= 20 * 45


def test_the_funds_on_the_map_allow_for_the_sheets_purchases():
    game = position("WW", owners=["A1 B1"])

    assert drawn(game).subtitle == "Funds 7"
    assert drawn(game, "BUY RECON A1; BUY INFANTRY B1").subtitle == "Funds 2 of 7"
