import pytest

from rules.kernel.languages import speaking
from rules.kernel.report import Items, describe
from tests.dice import two
from tests.empires.positions import EVENT, HERE, NORTH, QUIET, Position


def items(report, title):
    section = next(section for section in report.sections if section.title == title)
    return [item for block in section.blocks if isinstance(block, Items) for item in block.items]


def test_a_forces_month_is_told_as_one_story_with_its_dice_under_the_order():
    position = Position()
    position.force(name="Van")

    position.play("MOVE F1 N", dice=[*EVENT, *two(5), 3, 1, 4])

    report = position.report()
    [story], [verdict] = items(report, "What happened"), items(report, "How your orders went")
    assert (story.title, report.headline) == ("F1 Van", "Tonafae (0504) joins your realm")
    assert story.text == (
        "Disease cost it 30 points. Its scouts found a village, Tonafae (0504), which joins your realm. "
        "It marched to Tonafae."
    )
    assert (verdict.order, verdict.badge, verdict.rule) == ("MOVE F1 N", "Done", "empires.move.routes")
    assert [describe(roll) for roll in verdict.rolls][:2] == ["Scouting 2D6: 1 + 2 = 3", "Event 2D6: 1 + 4 = 5"]


def test_a_lost_hex_leads_the_report_and_the_invader_is_a_dated_sighting():
    position = Position()
    position.land(HERE, "village")
    position.force(NORTH, "S2")

    position.play(blue=["MOVE F1 S"], dice=QUIET)

    report = position.report()
    assert report.headline == "Blue took Tonafaf (0505) from you"
    assert items(report, "Sightings")[0].text == "Blue: 1 force. Last seen on turn 1."


@pytest.mark.parametrize(
    ("provisions", "orders", "dice", "advice"),
    [(1, ["HALT F1"], [], "no food"), (6, ["MOVE F1 N"], [*QUIET, 3], "perilous"), (6, [], [], "waits for orders")],
)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_force_that_needs_a_decision_comes_with_an_order_that_is_accepted(provisions, orders, dice, advice, language):
    position = Position({NORTH: "mountain"})
    position.force(provisions=provisions)
    position.land("0506", "village")
    position.play(*orders, dice=dice)

    assert advice in items(position.report(), "For you to decide")[0].text
    with speaking(language):
        suggestion = position.report().sections[1].blocks[0].items[0].suggestion
    assert len(position.receipt(suggestion).accepted) == 1
