"""Measuring, bases, and what areas do."""

import pytest

from rules.skirmish.events import Fired
from tests.skirmish.positions import box, position

WOOD = box("wood cover blocks novehicles", 40, 60, 60, 80)
HILL = box("hill height=1", 40, 30, 60, 45)


def shot(game):
    return game.of(Fired)[0].shots[0]


@pytest.mark.rule("skirmish.table.measure")
@pytest.mark.parametrize(("target", "reason"), [("68,64", "fired"), ("68,64.1", "out_of_range"), ("50,41", "fired")])
def test_a_range_runs_from_centre_to_centre_and_takes_in_its_limits(target, reason):
    game = position("HMG 50,40", f"SNIPER {target}")

    assert game.turn("FIRE U1 X1") == [reason]


@pytest.mark.rule("skirmish.table.bases")
def test_bases_never_overlap():
    game = position("SNIPER 50,40; TANK 50,50; HMG 70,40; MORTAR 70,50; GUN 90,45; JEEP 90,50", "RIFLES 140,115")
    game.turn("MOVE U1 50,50; MOVE U3 70,50; MOVE U5 90,50")

    assert [game.at(id) for id in ("U1", "U3", "U5")] == [(50, 47.5), (70, 49), (90, 46)]


@pytest.mark.rule("skirmish.table.bases", "skirmish.fire.volley")
def test_no_base_blocks_a_shot_and_the_dead_are_removed():
    game = position("SNIPER 50,40; TANK 50,45", "TANK 50,55; HMG 50,60")
    game.turn("FIRE U1 X2", dice=[2])

    assert list(game.side("S2").units) == ["U1"]


@pytest.mark.rule("skirmish.terrain.cover")
@pytest.mark.parametrize(
    ("target", "in_cover"), [("50,50.5", True), ("50,52.9", True), ("50,53", False), ("50,49.5", False)]
)
def test_infantry_is_in_cover_in_an_area_or_within_two_centimetres_behind_it(target, in_cover):
    game = position("HMG 50,40", f"SNIPER {target}", box("hedge cover", 40, 50, 60, 51))
    game.turn("FIRE U1 X1", dice=[1])

    assert (shot(game).in_cover, shot(game).kills) == (in_cover, not in_cover)


@pytest.mark.rule("skirmish.terrain.cover")
def test_a_vehicle_is_never_in_cover():
    game = position("HMG 50,40", "JEEP 50,65", box("field cover", 40, 60, 60, 80))
    game.turn("FIRE U1 X1", dice=[4])

    assert (shot(game).in_cover, shot(game).kills) == (False, True)


@pytest.mark.rule("skirmish.terrain.sight")
@pytest.mark.parametrize(
    ("red", "blue", "table", "reason"),
    [
        ("50,40", "50,90", WOOD, "no_line_of_sight"),
        ("50,40", "50,63", WOOD, "fired"),
        ("50,40", "50,63.1", WOOD, "no_line_of_sight"),
        ("50,63", "50,40", WOOD, "fired"),
        ("50,40", "50,90", box("field cover", 40, 60, 60, 80), "fired"),
        # From a hill, over the wood and into it.
        ("50,40", "50,90", WOOD + HILL, "fired"),
        ("50,70", "50,40", WOOD + HILL, "fired"),
        # A hill hides those on either side of it, and nobody who is as high.
        ("50,20", "50,55", HILL, "no_line_of_sight"),
        ("50,31", "50,55", HILL, "fired"),
        ("50,40", "50,90", HILL + box("knoll height=1", 40, 60, 60, 80), "fired"),
        ("50,40", "50,90", HILL + box("peak height=2", 40, 60, 60, 80), "no_line_of_sight"),
        # A wood on a hill is as high as the hill.
        ("50,40", "50,90", WOOD + box("hill height=1", 30, 30, 70, 95), "no_line_of_sight"),
        ("50,40", "50,63", WOOD + box("hill height=1", 30, 30, 70, 95), "fired"),
    ],
)
def test_what_cuts_a_line_of_sight(red, blue, table, reason):
    assert position(f"SNIPER {red}", f"HMG {blue}", table, fog=False).turn("FIRE U1 X1") == [reason]


@pytest.mark.rule("skirmish.terrain.impassable")
def test_nobody_enters_impassable_ground_and_only_those_on_foot_enter_a_wood():
    table = WOOD + box("pond impassable", 80, 60, 90, 70)
    game = position("RIFLES 50,50; TANK 30,50; GUN 38,58; BIKES 66,50", "RIFLES 140,115", table)

    assert game.turn("MOVE U1 85,65; MOVE U2 50,70; MOVE U3 41,61; MOVE U4 50,70; MOVE U1 50,119") == [
        *["barred"] * 4,
        "moved_short",
    ]
    assert game.at("U1") == (50, 83)  # 3 AP of 11 cm: the wood does not slow it


@pytest.mark.rule("skirmish.terrain.height")
@pytest.mark.parametrize("height", [1, 3])
@pytest.mark.parametrize(("target", "reason"), [("50,77.5", "fired"), ("50,77.6", "out_of_range")])
def test_firing_down_adds_a_quarter_to_the_range_however_many_levels(height, target, reason):
    game = position("HMG 50,40", f"SNIPER {target}", box(f"hill height={height}", 40, 30, 60, 45))

    assert game.turn("FIRE U1 X1") == [reason]


@pytest.mark.rule("skirmish.terrain.height")
@pytest.mark.parametrize(("face", "left"), [(1, 1), (2, 0)])
def test_firing_up_takes_one_off_the_roll_however_many_levels(face, left):
    game = position("HMG 50,60", "SNIPER 50,40", box("hill height=3", 40, 30, 60, 45))
    game.turn("FIRE U1 X1", dice=[face])

    assert game.strength("U1") == left
