from itertools import combinations

import pytest

from campaign.reports.maps import as_png, as_svg
from rules.kernel.seats import PUBLIC, REFEREE
from rules.skirmish.scene.table import SCALE
from rules.skirmish.tables import UNITS
from tests.skirmish.tabletop import Tabletop


def rings(scene, id):
    """By label: the point of its centre, and its radius in centimetres."""
    found = (ring for token in scene.tokens if token.id == id for ring in token.rings)
    return {ring.label: (scene.ruler.id_of(ring.centre), round(ring.radius / SCALE / 10, 1)) for ring in found}


def tags(scene):
    return {token.label: token for token in scene.tokens if token.pin and token.label}


def test_ranges_follow_the_weather_and_the_sheet():
    table = Tabletop("TANK 50,20", "MG 50,90", weather="rain", light="night")

    assert rings(table.scene("MOVE U1 50,30"), "U1") == {
        "1 AP": ("50,30", 15),
        "cannon 21": ("50,30", 21),
        "min. 7": ("50,30", 7),
        "heavy MG 16": ("50,30", 16),
    }


def test_a_hill_adds_the_range_downhill():
    table = Tabletop("RIFLES 50,20", "MG 50,90", "area hill height=1 40,10 60,10 60,30 40,30")

    assert rings(table.scene(), "U1")["downhill 37.5"] == ("50,20", 37.5)


def test_a_sheet_is_drawn_as_arrows():
    scene = Tabletop("RIFLES 50,30", "MG 50,65").scene("MOVE U1 50,40", "FIRE U1 X2")

    assert [(arrow.pen.id, scene.ruler.id_of(arrow.points[0])) for arrow in scene.arrows] == [
        ("route", "50,30"),
        ("aim", "50,40"),
    ]


def test_the_last_round_leaves_its_shots_its_dead_and_its_lost_contacts():
    table = Tabletop("HMG 50,45", "MG 50,65", "area wood cover blocks 60,60 80,60 80,80 60,80")

    scene = table.play("FIRE U1 X2", dice=[6]).play("MOVE U1 70,70").scene()

    assert [arrow.pen.id for arrow in scene.arrows] == ["shot"]
    assert [token.symbol.id for token in scene.tokens].count("fallen") == 1
    assert tags(scene)["X2?"].id == ""


def test_the_tags_of_a_crowd_keep_apart():
    scene = Tabletop("HMG 50,30; MORTAR 53,30; SNIPER 56,30; TANK 53,26", "MG 50,90").scene()

    centres = [(tag.at[0] / tag.size + tag.pin[0], tag.at[1] / tag.size + tag.pin[1]) for tag in tags(scene).values()]

    assert all(abs(a[0] - b[0]) > 1.5 or abs(a[1] - b[1]) > 0.6 for a, b in combinations(centres, 2))


@pytest.mark.parametrize(
    ("area", "ground", "title"),
    [
        ("Bois2 cover blocks", "wood", "Wood (cover, blocks sight)"),
        ("old-walls cover", "wall", "Wall (cover)"),
        ("tarn impassable", "water", "Water (impassable)"),
        ("knoll height=2", "hill-2", "Hill (height 2)"),
    ],
)
def test_terrain_looks_as_its_name_or_its_flags_say(area, ground, title):
    scene = Tabletop(terrain=f"area {area} 10,10 20,10 20,20").scene()

    assert (ground, title) in [(patch.ground.id, patch.title) for patch in scene.patches]


def test_the_public_sees_no_unit_and_the_referee_all():
    table = Tabletop("TANK 50,20", "MG 50,90")

    def named(viewer):
        return {token.id for token in table.scene(viewer=viewer).tokens} - {""}

    assert (named(PUBLIC), named(REFEREE)) == (set(), {"S1U1", "S1U2", "S2U1", "S2U2"})


def test_every_type_of_unit_is_drawn_and_in_the_legend():
    army = "; ".join(type for type in UNITS if type != "LEADER")
    scene = Tabletop(army, "MG 50,90", weather="blizzard").scene()

    svg = as_svg(scene)

    assert as_png(scene).startswith(b"\x89PNG")
    assert all(f"symbol-badge-{type}" in svg for type in UNITS)
    assert {f"badge-{type}" for type in UNITS} <= {key.sample.id for key in scene.legend}
