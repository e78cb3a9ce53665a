"""Volleys and blasts."""

import pytest

from rules.skirmish.events import Fired
from tests.skirmish.positions import BLUE, box, points, position


def fired(game):
    return [(event.target, len(event.shots)) for event in game.of(Fired)]


@pytest.mark.rule("skirmish.fire.volley", "skirmish.fire.table")
def test_each_figure_in_turn_shoots_at_the_nearest_living_figure():
    game = position("MG 50,40", "RIFLES 50,55")
    game.turn("FIRE U1 X1", dice=[2, 1, 6])
    (volley,) = game.of(Fired)

    assert tuple(shot.at for shot in volley.shots) == points("50,55 51.5,55 48.5,55")
    assert [shot.kills for shot in volley.shots] == [True, False, True]
    assert game.strength("U1") == 3


@pytest.mark.rule("skirmish.fire.volley")
def test_a_figure_shoots_only_within_its_own_range_and_sight():
    game = position("RIFLES 50,40 50,38.5 51.5,40", "HMG 50,69.5", box("post blocks", 51, 42, 52, 43))
    game.turn("FIRE U1 X1", dice=[1])

    assert fired(game) == [("X1", 1)]


@pytest.mark.rule("skirmish.fire.table")
def test_a_class_that_a_weapon_does_not_list_cannot_be_attacked():
    game = position("RIFLES 50,40; HMG 60,40", "JEEP 50,55; APC 60,55")

    assert game.turn("FIRE U1 X1; FIRE U2 X2; FIRE U2 X1", dice=[3]) == ["cannot_harm", "cannot_harm", "fired"]


@pytest.mark.rule("skirmish.fire.smg")
def test_an_smg_shoots_twice_and_the_second_shot_may_take_the_next_figure():
    game = position("SMG 50,40 figures=1", "MG 50,55")
    game.turn("FIRE U1 X1", dice=[4, 4])

    assert game.strength("U1") == 1


@pytest.mark.rule("skirmish.fire.fallback")
def test_each_shot_goes_to_the_first_listed_target_that_it_can_attack():
    game = position("RIFLES 50,40", "TANK 30,55; HMG 40,55; SNIPER 50,100; MG 60,55")
    game.turn("FIRE U1 X1 X3 X2 X4", dice=[1, 3, 1, 1, 3])

    assert fired(game) == [("X2", 2), ("X4", 3)]


@pytest.mark.rule("skirmish.fire.fallback")
def test_any_is_the_nearest_enemy_that_can_be_attacked_and_then_the_lowest_label():
    game = position("SNIPER 50,40", "HMG 60,60; HMG 40,60; TANK 50,50; HMG 20,60")
    game.turn("FIRE U1 ANY; FIRE U1 ANY", dice=[2, 2])

    assert fired(game) == [("X2", 1), ("X4", 1)]


@pytest.mark.rule("skirmish.fire.fallback")
def test_no_ap_is_spent_if_nobody_shoots():
    game = position("HMG 50,40", "RIFLES 50,75")

    assert game.turn("FIRE U1 ANY; FIRE U1 X1; MOVE U1 50,47; FIRE U1 X1", dice=[1]) == [
        *("no_target", "out_of_range", "moved", "fired")
    ]


@pytest.mark.rule("skirmish.fire.weapon", "skirmish.unit.tank")
@pytest.mark.parametrize(
    ("target", "named", "weapon"),
    [
        ("RIFLES 50,60", "", "tank_cannon"),  # five figures at 2+, against one for sure
        ("SNIPER 50,60", "", "hmg"),
        ("JEEP 50,60", "", "tank_cannon"),
        ("RIFLES 50,45", "", "hmg"),  # too close for the cannon
        ("RIFLES 50,60", "MG", "hmg"),
        ("SNIPER 50,60", "CANNON", "tank_cannon"),
    ],
)
def test_a_vehicle_uses_one_weapon_and_the_better_unless_told(target, named, weapon):
    game = position("TANK 50,40", target)
    game.turn(f"FIRE U1 X1 {named}")

    assert [event.weapon for event in game.of(Fired)] == [weapon]


@pytest.mark.rule("skirmish.fire.weapon")
def test_the_cannon_is_used_on_a_tie_and_a_unit_has_only_its_own_weapons():
    game = position("SPG 50,40; RIFLES 60,40", "SNIPER 50,60")

    assert game.turn("FIRE U2 X1 CANNON; FIRE U1 X1", dice=[1]) == ["no_such_weapon", "fired"]
    assert game.of(Fired)[0].weapon == "spg_cannon"


@pytest.mark.rule("skirmish.fire.modifiers")
@pytest.mark.parametrize(
    ("shooter", "target", "rules", "faces", "dies"),
    [
        ("HMG", "SNIPER", {"weather": "snow"}, [1], False),
        ("HMG", "SNIPER", {"weather": "snow"}, [2], True),
        ("HMG", "SNIPER", {"weather": "snow", "light": "night"}, [2], False),
        ("MG", "JEEP", {"weather": "snow"}, [4, 5], False),
        ("MG", "JEEP", {"weather": "snow"}, [5, 5], True),
        ("BAZOOKAS", "TANK", {"weather": "snow"}, [6], True),
        ("GRENADIERS", "JEEP", {"weather": "snow", "light": "night"}, [6, 5], False),
        ("GRENADIERS", "JEEP", {"weather": "snow", "light": "night"}, [6, 6], True),
    ],
)
def test_modifiers_add_up_and_the_highest_natural_roll_always_kills(shooter, target, rules, faces, dies):
    game = position(f"{shooter} 50,40 figures=1", f"{target} 50,44", **rules)
    game.turn("FIRE U1 X1", dice=faces)

    assert game.strength("U1") == (not dies)


@pytest.mark.rule("skirmish.unit.leader")
@pytest.mark.parametrize(
    ("shooter", "leader", "face", "dies"),
    [
        ("RIFLES", "60,40", 2, True),
        ("RIFLES", "60.1,40", 2, False),
        ("BIKES", "55,40", 3, False),
    ],
)
def test_the_leader_adds_one_for_figures_on_foot_within_ten_centimetres(shooter, leader, face, dies):
    game = position(f"{shooter} 50,40 figures=1; LEADER {leader}", "SNIPER 50,55")
    game.turn("FIRE U1 X1", dice=[face])

    assert game.strength("U1") == (not dies)


@pytest.mark.rule("skirmish.unit.leader")
def test_the_leader_has_one_smg_shot_and_does_not_help_himself():
    game = position("LEADER 50,40", "MG 50,55")
    game.turn("FIRE U1 X1; FIRE U1 X1", dice=[3, 4])

    assert game.strength("U1") == 2


@pytest.mark.rule("skirmish.fire.flamer")
@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("TANK 50,44 facing=0", "fired"),
        ("APC 50,44 facing=45", "fired"),
        ("TANK 50,44 facing=315", "fired"),
        ("TANK 50,44 facing=46", "not_astern"),
        ("APC 50,44 facing=180", "not_astern"),
        ("JEEP 50,44 facing=180", "fired"),
    ],
)
def test_flamers_harm_armour_only_from_astern(target, reason):
    assert position("FLAMERS 50,40 figures=1", target).turn("FIRE U1 X1") == [reason]


@pytest.mark.rule("skirmish.fire.flamer")
def test_a_flamer_has_no_blast():
    game = position("FLAMERS 50,40 figures=1", "RIFLES 50,43")
    game.turn("FIRE U1 X1", dice=[1])

    assert game.strength("U1") == 4


@pytest.mark.rule("skirmish.fire.indirect")
@pytest.mark.parametrize(("shooter", "reason"), [("MORTAR", "fired"), ("SPG", "fired"), ("GUN", "no_line_of_sight")])
def test_indirect_fire_needs_only_that_its_side_sees(shooter, reason):
    wall = box("wall blocks", 40, 50, 60, 51)

    assert position(f"{shooter} 50,40; SNIPER 90,70", "HMG 50,70", wall).turn("FIRE U1 ANY X1") == [reason]
    assert position(f"{shooter} 50,40", "HMG 50,70", wall).turn("FIRE U1 ANY") == ["no_target"]


@pytest.mark.rule("skirmish.blast.place", "skirmish.blast.size")
def test_a_blast_is_centred_where_it_covers_most_and_nearest_on_a_tie():
    game = position("MORTAR 30,60", "RIFLES 50,60")
    game.turn("FIRE U1 X1", dice=[1, 1, 1])

    # The nearest figure is at 47, but a blast there would cover only two.
    assert game.of(Fired)[0].centres == points("48.5,60")


@pytest.mark.rule("skirmish.blast.place")
def test_each_shooter_has_its_own_template():
    game = position("BAZOOKAS 50,40 figures=2", "RIFLES 50,60")
    game.turn("FIRE U1 X1", dice=[3, 1, 1, 1, 1, *(3, 3, 1)])

    # The first covers all five and kills the middle one. None of the other four is then within reach of more than two.
    assert (game.of(Fired)[0].centres, game.strength("U1")) == (points("50,60 51.5,60"), 2)


@pytest.mark.rule("skirmish.blast.effect")
def test_a_blast_rolls_for_each_figure_of_one_unit_by_its_own_cover_even_if_unseen_or_out_of_range():
    # Only the first is in range, and the last is hidden in the field.
    game = position("TANK 50,25", "MG 50,60 50,61.5 50,63; HMG 51.5,60", box("field cover", 40, 62, 60, 70))
    game.turn("FIRE U1 X1 CANNON", dice=[1, 3, 3])

    assert [(shot.at, shot.need, shot.kills) for shot in game.of(Fired)[0].shots] == [
        *(((500, 600), 2, False), ((500, 615), 2, True), (None, 4, False))
    ]
    assert (game.strength("U1", BLUE), game.strength("U2", BLUE)) == (2, 1)


@pytest.mark.rule("skirmish.blast.effect")
def test_a_vehicle_takes_one_roll_and_those_beside_it_none():
    game = position("GUN 50,40", "TANK 50,70; RIFLES 53,70 facing=90")
    game.turn("FIRE U1 X1", dice=[4])

    assert (game.strength("U1"), game.strength("U2")) == (0, 5)


@pytest.mark.rule("skirmish.unit.leader")
def test_a_leader_aboard_a_transport_helps_nobody():
    game = position("RIFLES 50,40 figures=1; LEADER 55,40; JEEP 58,40", "SNIPER 50,55")
    game.turn("LOAD U2 U3; FIRE U1 X1", dice=[2])

    assert game.strength("U1") == 1
