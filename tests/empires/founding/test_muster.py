from itertools import combinations

import pytest

from rules.boards.hexes import distance
from rules.kernel.languages import speaking
from rules.kernel.report import Lines
from tests.empires.founding.starts import LORD, ORDERS, Start

CAPITAL = pytest.mark.rule("empires.setup.capital")
UNITS = pytest.mark.rule("empires.army.units")


def capitals(start):
    return [banner.capital for banner in start.state.banners.values()]


@CAPITAL
def test_two_deadlines_come_before_the_first_month():
    start = Start(ORDERS)

    assert (start.game.step.kind, capitals(start), start.realm.forces) == ("muster", ["", ""], {})
    assert start.play().game.step.kind == "deployment"
    assert start.play().game.step.name == "year 1 month 1"


@CAPITAL
def test_a_silent_seat_gets_a_fair_site_and_the_default_army():
    start, quick = Start(ORDERS).play().play(), Start()

    def army(realm):
        return [[(u.category, u.points, u.level, u.wizard) for u in f.units.values()] for f in realm.forces.values()]

    assert sorted(capitals(start)) == sorted(start.state.founding.sites)
    assert army(start.realm) == army(quick.realm)
    assert start.realm.forces["F1"].hex == capitals(start)[0]
    assert all(start.state.lands[force.hex].feeds for force in start.realm.forces.values())


@CAPITAL
def test_each_realm_in_turn_takes_its_best_site_four_hexes_from_the_others():
    start = Start(ORDERS).play("CAPITAL 0505", blue=["CAPITAL 0505 0805 0905"])

    assert capitals(start) == ["0505", "0905"]
    assert start.verdicts("S2") == [("done", "site-granted")]


@CAPITAL
def test_a_realm_whose_sites_are_all_taken_gets_one_by_lot():
    start = Start(ORDERS, realms=4).play("CAPITAL 0605", blue=["CAPITAL 0606"])

    assert start.verdicts("S2") == [("failed", "sites-taken")]
    assert min(distance(a, b) for a, b in combinations(capitals(start), 2)) >= 4


@CAPITAL
def test_a_site_that_leaves_no_room_for_a_rival_is_passed_over():
    start = Start(ORDERS, drawing=". . . . .\n").play("CAPITAL 0301 0501")

    assert capitals(start) == ["0501", "0101"]


@CAPITAL
def test_a_capital_is_on_land_and_cannot_replace_the_scenarios():
    wet, fixed = Start(ORDERS, drawing="~ . . . . .\n"), Start(ORDERS, map='capitals = ["0303", "0903"]')

    assert wet.problems("CAPITAL 0101") == [("error", "0101 is sea.")]
    assert fixed.play("CAPITAL 0505").verdicts() == [("skipped", "site-fixed")]
    assert capitals(fixed) == ["0303", "0903"]


@UNITS
def test_listed_units_are_raised_and_the_rest_is_made_up():
    start = Start(ORDERS).play(
        'RECRUIT CHARACTER "Bran" 80', 'RECRUIT CHARACTER "Ysa" 200 WIZARD LEVEL 3', 'RECRUIT RARE "Giants" 600 3'
    )
    forces = list(start.realm.forces.values())

    assert start.sizes() == [1000] * 4
    assert [(f.general.points, f.general.level, f.general.wizard) for f in forces] == [
        (200, 3, True),
        (80, 1, False),
        (100, 1, False),
        (100, 1, False),
    ]
    assert [(u.name, u.points, u.models) for f in forces for u in f.troops if u.category != "core"] == [
        ("Giants", 600, 3)
    ]


@pytest.mark.rule("empires.army.forces")
def test_an_army_with_no_points_for_generals_is_led_by_captains():
    start = Start(ORDERS).play(*["RECRUIT CORE 1000 50"] * 4)

    assert [(force.points, force.general.level) for force in start.realm.forces.values()] == [(1000, 0)] * 4


@pytest.mark.rule("empires.army.forces")
def test_large_units_make_fewer_forces_rather_than_illegal_ones():
    start = Start(ORDERS).play(*["RECRUIT CORE 1200 60"] * 3)

    assert start.sizes() == [1340, 1330, 1330]


@UNITS
@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("RECRUIT CHARACTER 100 LEVEL 3", "muster-level"),
        ("RECRUIT CHARACTER 100 LEVEL 2", "muster-level"),
        ("RECRUIT CHARACTER 24", "too-cheap"),
        ("RECRUIT CHARACTER 100 5", "muster-one-model"),
        ("RECRUIT CORE 100", "muster-models"),
        ("RECRUIT CORE 20 MODELS", "muster-price"),
        ("RECRUIT CORE 10 20", "muster-models"),
        ("RECRUIT CORE 100 10 WIZARD", "muster-not-character"),
        ("RECRUIT CORE 100 10 HIRED", "muster-new-only"),
        ("RECRUIT U1 100 10", "muster-new-only"),
        ("RECRUIT CORE 3910 10", "muster-points"),
        ("RECRUIT CORE 1510 10", "muster-split"),
    ],
)
def test_an_impossible_recruit_costs_nothing(line, why):
    start = Start(ORDERS).play("RECRUIT CHARACTER 100 LEVEL 3", line)

    assert start.verdicts() == [("done", "noted"), ("skipped", why)]
    assert start.sizes() == [1000] * 4


@UNITS
def test_with_free_lists_a_force_is_its_characters_and_one_unit_of_25_point_models():
    start = Start(ORDERS + 'lists = "free"').play("RECRUIT CHARACTER 150 LEVEL 3", "RECRUIT CORE 100 10")

    assert start.verdicts()[1] == ("skipped", "muster-free-lists")
    assert [[(u.points, u.models) for u in force.troops] for force in start.realm.forces.values()] == [
        [(850, 34)],
        *[[(900, 36)]] * 3,
    ]


def test_the_receipt_keeps_a_running_total_of_points():
    problems = Start(ORDERS).problems("recruter personnage Ysa 153 mage", "RECRUIT CORE Spears 200 20")

    assert [cause for _severity, cause in problems[:2]] == [
        "Spent so far: 153 of 4000 points.",
        "Spent so far: 353 of 4000 points.",
    ]
    assert "lost: 7 points" in problems[2][1]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("text", ["", LORD, 'lists = "free"', "army_points = 6000", "army_points = 500"])
def test_every_example_in_the_two_reports_can_be_sent_as_it_is(text, language):
    start = Start(ORDERS + text)
    for verb in "CAPITAL", "DEPLOY":
        with speaking(language):
            blocks = [block for section in start.report().sections for block in section.blocks]
            lines = [line for block in blocks if isinstance(block, Lines) for line in block.lines]
            sheet = start.game.desk("S1").amend([], lines).lines

        assert sheet[0].startswith(verb)
        assert [outcome for outcome, _why in start.play(*sheet).verdicts()] == ["done"] * len(lines)


@UNITS
def test_the_word_wizard_after_a_name_makes_a_wizard_as_it_does_in_winter():
    start = Start(ORDERS).play('RECRUIT CHARACTER "Ysolde wizard" 150')

    characters = [unit for force in start.realm.forces.values() for unit in force.characters]
    assert [unit.wizard for unit in characters if unit.points == 150] == [True]
