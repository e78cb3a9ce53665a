import random

import pytest

from rules.empires.magic import bot
from rules.empires.magic.events import SpellCast, SpellSuffered
from rules.empires.magic.tables import AUTUMN, SPRING
from tests.dice import two
from tests.empires.magic.wizards import CAPITAL, WORKS, cast, chant, with_wizard
from tests.empires.positions import HERE
from tests.empires.winter.season import items

pytestmark = pytest.mark.rule("empires.magic.casting")
NEAR = "0302"


def outcomes(position):
    return [(event.spell, event.outcome) for event in position.happened(SpellCast)]


def test_the_spell_tables_have_the_printed_rows():
    printed = "blight deluge howling forge blood bounty prosperity madness heroes siegebreaker mists tornado"
    assert [AUTUMN[face] for face in range(1, 13)] == printed.split()
    assert [SPRING[face] for face in range(1, 13)] == [
        spell for spell in ("fair-skies", "far-sight", "mire", "valour") for _ in range(3)
    ]


@pytest.mark.parametrize("wizard", [{"level": 2}, {"hex": HERE}])
def test_only_a_high_wizard_in_the_capital_casts(wizard):
    position = with_wizard(**wizard)

    chant(position, "CAST BLOOD 0606")

    assert position.verdicts() == [("skipped", "no-wizard")]


@pytest.mark.parametrize(
    ("level", "hex", "needs"), [(3, "0203", 5), (3, "0204", 6), (3, "0205", 6), (3, "0208", 8), (4, "0208", 7)]
)
def test_2d6_and_the_level_must_reach_eight_and_half_the_distance(level, hex, needs):
    for total, outcome in (needs - 1, "failed"), (needs, "worked"):
        position = with_wizard(level=level)

        chant(position, f"CAST BLOOD {hex}", dice=[5, *two(total)])

        assert outcomes(position) == [("blood", outcome)]


def test_a_spell_without_a_target_is_rolled_again_and_every_line_has_its_verdict():
    position = with_wizard()

    chant(position, "CAST TORNADO 0606", "CAST BLOOD 0606", "CAST MIRE 0606", dice=[8, 5, *WORKS])

    assert position.verdicts() == [("skipped", "spring-spell"), ("done", "spell-worked"), ("skipped", "other-spell")]


def test_a_second_spell_without_a_target_fizzles():
    position = with_wizard()

    chant(position, dice=[8, 12])

    assert outcomes(position) == [("tornado", "fizzled")]


def test_a_spell_in_reroll_is_rolled_again_but_the_second_roll_stands():
    position = with_wizard()
    position.state.realms["S1"].policies["REROLL"] = "FORGE BOUNTY"

    chant(position, dice=[4, 6, 1])

    assert outcomes(position) == [("bounty", "worked")]


def test_victims_learn_the_caster_and_others_nothing():
    position = with_wizard(realms=3)
    position.land(HERE, owner="S2")

    cast(position, "blood", HERE)

    assert [event.caster for event in position.happened(SpellSuffered, "S2")] == ["S1"]
    assert not position.happened(object, "S3")
    assert any("Red brought down a flood of blood" in item.text for item in items(position, "What happened", "S2"))


def test_a_spell_against_a_pact_counts_as_unaimed_without_break():
    position = with_wizard()
    position.land(NEAR, owner="S2")
    position.pact("peace")

    chant(position, f"CAST BLOOD {NEAR}", dice=[5, 9, 1])

    assert position.verdicts() == [("skipped", "needs-break")]
    assert outcomes(position) == [("heroes", "worked")]


def test_with_break_a_spell_ends_the_pact():
    position = with_wizard()
    position.land(NEAR, owner="S2")
    position.pact("peace")

    cast(position, "blood", NEAR, suffix="BREAK")

    assert position.state.treaties.stance("S1", "S2") == "war"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("CAST DELUGE 0606", "must be aimed at a river"),
        ("CAST TORNADO 0808", "is a capital"),
        ("CAST MADNESS 0808", "is a capital"),
        (f"CAST BLIGHT {CAPITAL}", "no rival realm"),
        ("CAST PROSPERITY 0606", "not in ruins"),
        ("CAST FORGE", "takes no order"),
        ("CAST BLOOD", "Add the hex"),
    ],
)
def test_the_receipt_refuses_an_aim_that_cannot_work(line, cause):
    receipt = with_wizard().receipt(line)

    assert not receipt.lines
    assert cause in receipt.problems[0].cause


def test_the_receipt_gives_the_odds():
    receipt = with_wizard().receipt("CAST BLOOD 0208")

    assert any("8 or more on 2D6: 42%" in problem.cause for problem in receipt.problems)


def test_the_report_lists_every_spell_and_its_suggestions_are_the_bots_orders():
    position = with_wizard()
    position.land(NEAR, "city", "S2")

    listed = items(position, "Your spell")
    lines, _cost = bot.orders(position.view(), random.Random(0), 0)

    assert len(listed) == 12
    assert f"CAST TORNADO {NEAR}" in lines
    assert [item.suggestion for item in listed if item.suggestion] == lines == position.receipt(*lines).lines


def test_in_late_winter_the_report_says_how_to_bring_the_wizard_home():
    position = with_wizard("spring", hex=HERE)

    assert f"DEPLOY F1 {CAPITAL}" in [item.suggestion for item in items(position, "For you to decide")]
