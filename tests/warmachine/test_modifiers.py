import pytest

from rules.kernel.languages import speaking
from rules.warmachine.battle import term_name
from tests.warmachine.armies import battle


def worth(*flags):
    return [battle(b={"flags": (flag,)}).total("b") - 60 for flag in flags]


@pytest.mark.rule("warmachine.modifiers.ratio")
def test_the_heavier_side_has_the_last_step_that_it_reaches():
    sizes = [150, 200, 300, 400, 500, 600, 700, 800, 1100, 1600, 2100, 3100, 4100, 5100]
    bonuses = [15, 30, 45, 60, 70, 80, 90, 100, 110, 120, 130, 140, 150, 160]

    assert [battle({"size": size}, {"size": 100}).total("a") - 60 for size in sizes] == bonuses
    assert [battle({"size": 100}, {"size": size - 1}).total("b") - 60 for size in sizes] == [0, *bonuses[:-1]]
    assert battle({"size": 5100}, {"size": 100}).total("b") == 60


@pytest.mark.rule("warmachine.modifiers.morale")
def test_morale_comes_from_flags_and_from_being_two_classes_better():
    assert worth("home", "beat_foe", "enemy_marching", "ally_routed") == [10, 10, 30, -10]
    assert battle({"bfr": 71}, {"bfr": 55}).total("a") == 81
    assert battle({"bfr": 71}, {"bfr": 55}).total("b") == 55
    assert battle({"bfr": 80}, {"bfr": 56}).total("a") == 80


@pytest.mark.rule("warmachine.modifiers.environment")
def test_the_environment_helps_or_hinders():
    assert worth("favourable", "unfavourable", "night_vision") == [25, -25, 20]


@pytest.mark.rule("warmachine.modifiers.terrain")
def test_the_ground_helps_or_hinders():
    assert worth("high_ground", "halfling_ground", "elf_woods", "dwarf_hills") == [20, 20, 10, 20]
    assert worth("mounts_hampered", "mire", "shifting") == [-20, -20, -10]


@pytest.mark.rule("warmachine.modifiers.defence")
def test_a_defender_gains_from_its_position():
    assert worth("in_place", "defile", "deep_water", "rough") == [10, 50, 40, 20]


@pytest.mark.rule("warmachine.modifiers.defence")
@pytest.mark.parametrize(("flying", "defences"), [(49, 55), (50, 28), (999, 28), (1000, 0)])
def test_flyers_halve_or_cancel_defences_and_walls_but_nothing_else(flying, defences):
    fight = battle({"flying": flying}, {"size": 250, "flags": ("in_place", "home")}, siege_weeks=1)

    assert fight.total("b") == 60 + 10 + defences


@pytest.mark.rule("warmachine.modifiers.immunity")
def test_immunity_is_whole_or_partial():
    assert worth("immune", "partly_immune") == [150, 50]


@pytest.mark.rule("warmachine.modifiers.characters")
def test_the_deeds_of_characters_count():
    assert worth("spy", "recon", "partial_recon", "misled", "ambush", "camp") == [50, 20, 10, -25, 40, 20]
    assert worth("foe_leader_down", "foe_officer_down") == [30, 10]
    assert worth("leader_feat", "officer_feat", "leader_fails", "officer_fails") == [20, 10, -20, -10]
    assert battle({"deus": -37}).total("a") == 23


def test_the_working_names_each_term_that_counts_in_either_language():
    fight = battle({"size": 1500, "tactic": "trap", "morale_lost": 2}, {"tactic": "attack"})

    assert fight.working("a") == [("rating", 60), ("numbers", 15), ("morale_lost", -2), ("tactics", 10)]
    assert fight.working("b") == [("rating", 60)]
    with speaking("fr"):
        assert [term_name(code) for code, _ in fight.working("a")] == ["indice", "nombre", "moral perdu", "tactique"]
