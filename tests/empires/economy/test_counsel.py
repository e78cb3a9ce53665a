import random

import pytest

from rules.empires.economy import bot
from rules.empires.economy.offers import offers
from rules.empires.world import Tile
from rules.kernel.report import Items
from tests.empires.economy.winters import CAPITAL, GENERAL, core, play, reserve, winter


def realm_with_everything(stage, **options):
    position, realm = winter(stage, crowns=30, tiles={"0201": "sea", "0203": Tile("plains", forest=True)}, **options)
    position.land("0203")
    position.land("0204", "village")
    for _force in range(3):
        position.force(CAPITAL, provisions=0, units=[GENERAL, core(36, 25)])
    position.fleet(CAPITAL)
    realm.hero_points, realm.provisions = 150, 2
    reserve(realm, core(8, 25), GENERAL)
    position.look()
    return position, realm


def test_a_receipt_keeps_a_running_total_and_tells_of_lost_change():
    position, _realm = winter(crowns=4)
    position.force()

    causes = [problem.cause for problem in position.receipt("BUY 2", "RECRUIT CORE 250").problems]

    assert "Your last crown would pay for 50 points more. The change is lost." in causes
    assert causes[-2:] == [
        "It costs 3 crowns, which leaves 1.",
        "It costs 2 crowns, and you would have only 1 by then.",
    ]


def test_a_receipt_refuses_what_the_rules_would_skip():
    position, _realm = winter()

    receipt = position.receipt("RECRUIT RARE 100", "RECRUIT RARE 200", f"BUILD {CAPITAL} CITY")

    assert receipt.lines == ["RECRUIT RARE 100"]


def test_a_receipt_says_where_recruits_left_in_the_reserve_would_go():
    position, _realm = realm_with_everything("spring")

    causes = [problem.cause for problem in position.receipt("DEPLOY F1 0204").problems]

    assert any(cause.startswith("Left in the reserve, U7") and cause.endswith("would join F2.") for cause in causes)


@pytest.mark.parametrize("lists", ["fixed", "free"])
@pytest.mark.parametrize("stage", ["midwinter", "spring"])
def test_every_line_that_the_report_offers_is_accepted(stage, lists):
    position, _realm = realm_with_everything(stage, lists=lists)
    (section,) = offers(position.view(), [])
    lines = [item.suggestion for block in section.blocks if isinstance(block, Items) for item in block.items]

    assert len(lines) >= 4
    assert all(position.receipt(line).lines for line in lines)


@pytest.mark.parametrize("lists", ["fixed", "free"])
@pytest.mark.parametrize("allowance", [0, 3, 25])
def test_the_bot_spends_its_allowance_and_says_what_it_cost(allowance, lists):
    position, realm = realm_with_everything("midwinter", lists=lists)

    lines, cost = bot.orders(position.view(), random.Random(1), allowance)
    play(position, *lines)

    assert {outcome for outcome, _reason in position.verdicts()} == {"done"}
    assert cost == 30 - realm.crowns == allowance


def test_the_bot_deploys_to_the_frontier_and_keeps_its_capital():
    position, realm = realm_with_everything("spring")

    play(position, *bot.orders(position.view(), random.Random(1), 0)[0])

    assert ({force.hex for force in realm.forces.values()}, realm.recruits) == ({CAPITAL, "0204"}, {})
