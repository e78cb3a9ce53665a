import pytest

from rules.warmachine.rating import Muster
from tests.warmachine.armies import army


def factor(name, **keys):
    return Muster(size=1000, **keys).factors()[name]


@pytest.mark.rule("warmachine.rating.leadership")
@pytest.mark.parametrize(("heads", "expected"), [(0, 7), (1, 9), (10, 9), (11, 11)])
def test_leadership_counts_two_for_each_per_cent_of_name_level_begun(heads, expected):
    assert factor("leadership", leader_level=8, leader_bonus=-1, name_level=heads) == expected


@pytest.mark.rule("warmachine.rating.experience")
@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"officers": 25, "officer_level": 3.1, "troop_level": 1.1}, 10 + 3),
        ({"officers": 24, "officer_level": 3.1, "troop_level": 1.5}, 3),
        ({"victories": 14, "routs": 3}, 7),
        ({"victories": 2, "routs": 14}, -8),
    ],
)
def test_experience_comes_from_levels_and_the_record(keys, expected):
    assert factor("experience", **keys) == expected


@pytest.mark.rule("warmachine.rating.training")
def test_training_counts_up_to_its_limits():
    assert factor("training", weeks=3, leader_weeks=2, months=4) == 9
    assert factor("training", weeks=21, leader_weeks=21, months=13) == 52


@pytest.mark.rule("warmachine.rating.equipment")
def test_equipment_is_weapons_a_second_weapon_and_armour():
    assert [factor("equipment", weapons=kind) for kind in ("average", "good", "excellent")] == [5, 10, 15]
    assert factor("equipment", second_weapon=True) == 10
    assert [factor("equipment", armour_class=armour) for armour in (6, 5, -1)] == [5, 10, 10]


@pytest.mark.rule("warmachine.rating.special")
def test_demihumans_are_worth_fifteen_in_place_of_monsters():
    assert factor("special", monsters=31) == 8
    assert factor("special", monsters=500, demihuman=True) == 15


@pytest.mark.rule("warmachine.rating.class")
def test_the_factors_add_up_to_a_rating_that_is_never_negative():
    assert Muster(size=20, leader_level=1, victories=2, weeks=4, demihuman=True).basic_rating() == 27
    assert Muster(size=20, routs=10).basic_rating() == 0


@pytest.mark.rule("warmachine.rating.class")
@pytest.mark.parametrize(
    ("name", "least", "most"),
    [
        ("untrained", 0, 20),
        ("poor", 21, 35),
        ("below_average", 36, 55),
        ("fair", 56, 70),
        ("average", 71, 80),
        ("good", 81, 100),
        ("excellent", 101, 125),
        ("elite", 126, 400),
    ],
)
def test_the_rating_gives_the_class(name, least, most):
    assert army(bfr=least).troop_class == army(bfr=most).troop_class == name


@pytest.mark.rule("warmachine.rating.battle")
@pytest.mark.parametrize(
    ("key", "thresholds"),
    [
        ("mounted", [200, 500]),
        ("missile", [200]),
        ("long_missile", [200]),
        ("magical", [10, 200, 1000]),
        ("casters", [50, 300]),
        ("flying", [10, 200]),
        ("speed", [100]),
    ],
)
def test_each_threshold_reached_adds_a_tenth_rounded_up(key, thresholds):
    for earned, threshold in enumerate(thresholds):
        assert army(bfr=61, **{key: threshold - 1}).br == 61 + 7 * earned
        assert army(bfr=61, **{key: threshold}).br == 68 + 7 * earned
    assert army(bfr=61, **{key: 1000}).br == 61 + 7 * len(thresholds)
