"""Close combat."""

import pytest

from rules.skirmish.events import Fought
from tests.skirmish.positions import BLUE, RED, box, position

ARMED = {"BAYONET": "RIFLES", "KNIFE": "SMG", "THROWING": "SMG THROWING", "PISTOL": "SMG PISTOL"}


def duo(attacker, defender, gap=4, table="", **rules):
    return position(f"{ARMED[attacker]} 50,40 figures=1", f"{ARMED[defender]} 50,{40 + gap} figures=1", table, **rules)


def alive(game):
    return game.strength("U1", RED), game.strength("U1", BLUE)


@pytest.mark.rule("skirmish.melee.weapons")
@pytest.mark.parametrize(
    ("weapon", "reach", "need"), [("BAYONET", 8, 1), ("KNIFE", 9, 2), ("THROWING", 5, 2), ("PISTOL", 10, 4)]
)
def test_reach_and_roll(weapon, reach, need):
    game = duo(weapon, "THROWING", reach)
    game.turn("MELEE U1 X1", dice=[need])

    assert alive(game) == (1, 0)
    assert game.of(Fought)[0].bouts[0].blows[0].need == need
    assert duo(weapon, "THROWING", reach + 0.1).turn("MELEE U1 X1") == ["out_of_range"]


@pytest.mark.rule("skirmish.melee.weapons")
def test_vehicles_neither_make_nor_suffer_melee():
    game = position("TANK 40,40; RIFLES 60,40", "RIFLES 40,45; JEEP 60,45")

    assert game.turn("MELEE U1 X1; MELEE U2 X2") == ["no_melee", "cannot_harm"]


@pytest.mark.rule("skirmish.melee.attack")
def test_each_figure_fights_the_nearest_living_one_then_falls_back_and_nobody_moves():
    game = position("RIFLES 50,40", "MG 50,45 figures=2; SNIPER 55,45")
    before = game.unit("U1").figures
    game.turn("MELEE U1 X1 ANY", dice=[1, 1, 1])

    assert [(event.enemy, event.kills) for event in game.of(Fought, RED)] == [("X1", 2), ("X2", 1)]
    assert game.unit("U1").figures == before


@pytest.mark.rule("skirmish.melee.attack")
@pytest.mark.parametrize(
    ("weapon", "flags", "reason"),
    [
        ("BAYONET", "impassable", "no_run"),
        ("KNIFE", "impassable", "no_run"),
        ("THROWING", "impassable", "fought"),
        ("PISTOL", "impassable", "fought"),
        ("PISTOL", "blocks", "no_line_of_sight"),
    ],
)
def test_all_need_sight_and_a_blade_in_hand_needs_a_run(weapon, flags, reason):
    game = duo(weapon, "KNIFE", table=box(f"ditch {flags}", 40, 42, 60, 43), fog=False)

    assert game.turn("MELEE U1 X1") == [reason]


@pytest.mark.rule("skirmish.melee.attack")
def test_no_modifier_applies():
    table = box("hill cover height=1", 40, 43, 60, 50)
    game = duo("KNIFE", "KNIFE", table=table, weather="blizzard", light="night")
    game.turn("MELEE U1 X1", dice=[2])

    assert alive(game) == (1, 0)


@pytest.mark.rule("skirmish.melee.priority")
@pytest.mark.parametrize(
    ("attacker", "precede"),
    [
        ("BAYONET", {"THROWING", "PISTOL"}),
        ("KNIFE", {"BAYONET", "THROWING", "PISTOL"}),
        ("THROWING", set()),
        ("PISTOL", set()),
    ],
)
def test_who_strikes_first(attacker, precede):
    for defender in ARMED.keys() - ({"BAYONET"} if attacker == "BAYONET" else set()):
        game = duo(attacker, defender)
        game.turn("MELEE U1 X1", dice=[6])

        assert alive(game) == ((0, 1) if defender in precede else (1, 0)), defender


@pytest.mark.rule("skirmish.melee.counter")
@pytest.mark.parametrize(
    ("defender", "gap", "dice", "left"),
    [
        ("KNIFE", 9, [3, 2], (0, 1)),
        ("KNIFE", 9, [3, 1], (1, 1)),
        ("KNIFE", 10, [3], (1, 1)),
        ("THROWING", 5, [3, 2], (0, 1)),
        ("THROWING", 6, [3], (1, 1)),
    ],
)
def test_a_defender_who_lives_strikes_back_if_he_can_reach(defender, gap, dice, left):
    game = duo("PISTOL", defender, gap)
    game.turn("MELEE U1 X1", dice=dice)

    assert alive(game) == left


@pytest.mark.rule("skirmish.melee.counter")
def test_a_defender_strikes_any_number_of_times():
    game = position("SMG 50,40", "RIFLES 50,45 figures=1")
    game.turn("MELEE U1 X1", dice=[1] * 5)

    assert alive(game) == (0, 1)


@pytest.mark.rule("skirmish.melee.duel")
@pytest.mark.parametrize(("dice", "left"), [([2, 1], (1, 0)), ([4, 4, 5, 6], (0, 1))])
def test_between_bayonets_the_higher_die_kills_and_ties_are_rolled_again(dice, left):
    game = duo("BAYONET", "BAYONET")
    game.turn("MELEE U1 X1", dice=dice)

    assert alive(game) == left


@pytest.mark.rule("skirmish.melee.counter")
def test_a_knife_cannot_strike_back_across_impassable_ground():
    game = position("SMG 50,40 figures=1 PISTOL", "SNIPER 50,46", box("canal impassable", 30, 42, 70, 44))
    game.turn("MELEE U1 X1", dice=[3])

    assert alive(game) == (1, 1)
