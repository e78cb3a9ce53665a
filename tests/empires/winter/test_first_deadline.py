import random

import pytest

from rules.empires.state import Calendar
from rules.empires.territory import annex
from rules.empires.winter import bot
from tests.empires.positions import HERE, UNSCRIPTED
from tests.empires.winter.season import HARVEST, autumn, besiege, items, rows, winter

CAPITAL, NEAR = "0202", "0203"
revenue, supply = pytest.mark.rule("empires.winter.revenue"), pytest.mark.rule("empires.winter.supply")
victory = pytest.mark.rule("empires.victory.end")


def crowns(position):
    return position.state.realms["S1"].crowns


@pytest.mark.rule("empires.winter.sequence")
def test_winter_is_three_deadlines_and_the_first_brings_crowns_that_carry_over():
    position = autumn()
    seen = [(position.state.now.stage, crowns(position))]

    for _deadline in range(3):
        position.play(unscripted=UNSCRIPTED | HARVEST)
        seen.append((position.state.now.stage, crowns(position)))

    assert seen == [("autumn", 0), ("midwinter", 4), ("spring", 4), ("month", 4)]


@revenue
@pytest.mark.parametrize(("settlement", "paid"), [("barren", 0), ("village", 1), ("fortress", 1), ("city", 2)])
def test_a_capital_pays_four_and_each_settlement_joined_to_it_its_worth(settlement, paid):
    position = autumn()
    position.land(NEAR)
    position.land("0204", settlement)

    winter(position)

    assert crowns(position) == 4 + paid


@revenue
@pytest.mark.parametrize(("ships", "total"), [(0, 4), (2, 4 + 2 + 1 + 2)])
def test_ships_pay_a_crown_each_and_link_the_ports(ships, total):
    position = autumn(tiles={"0106": "sea"})
    position.land("0206", "city")
    position.land("0306", "village")
    if ships:
        position.fleet("0206", ships)

    winter(position)

    assert crowns(position) == total


@revenue
def test_the_account_is_itemised_as_it_was_foretold():
    position = autumn()
    position.land(HERE, "city")
    position.land("0302", "village")
    besieger, _garrison = besiege(position, NEAR, "S2", "S1")
    besieger.policies["WINTER"] = "YES"
    expected = rows(position, "Revenue expected")

    winter(position, dice=[1])

    assert expected == rows(position, "Your revenue")
    assert expected == (
        ("Capital", 4),
        ("Villages: 1", 1),
        ("Tonacad (0203), besieged", 0),
        ("Tonafaf (0505), cut off from your capital", 0),
        ("Total", 5),
    )


@supply
@pytest.mark.parametrize(("policy", "lines"), [("NO", ()), (101, ()), ("YES", (f"DEPLOY F1 {CAPITAL}",))])
def test_a_siege_that_no_force_stays_for_is_lifted(policy, lines):
    position = autumn()
    besieger, garrison = besiege(position, HERE)
    besieger.policies["WINTER"] = policy

    winter(position, *lines)

    assert (position.state.sieges, besieger.hex, garrison.hex, garrison.inside) == ({}, CAPITAL, HERE, False)


@supply
@pytest.mark.parametrize(("cost", "is_kept"), [(4, True), (5, False)])
def test_a_winter_siege_costs_a_die_of_the_new_revenue_or_is_lifted(cost, is_kept):
    position = autumn()
    besieger, _garrison = besiege(position, HERE)
    other = position.force()
    besieger.policies["WINTER"] = 200  # the whole camp is weighed

    winter(position, dice=[cost])

    assert (HERE in position.state.sieges, crowns(position)) == (is_kept, 0 if is_kept else 4)
    assert (besieger.hex, other.hex) == (HERE if is_kept else CAPITAL, CAPITAL)


@pytest.mark.parametrize(
    ("now", "title"), [(Calendar(month=6), "For you to decide"), (Calendar(stage="autumn"), "Winter quarters")]
)
def test_reports_list_each_siege_that_winter_will_lift_with_the_order_that_keeps_it(now, title):
    position = autumn()
    besiege(position, HERE)
    position.state.now = now

    assert "POLICY F1 WINTER YES" in [item.suggestion for item in items(position, title)]


def test_the_receipt_reckons_with_the_sheets_own_policy():
    position = autumn()
    besiege(position, HERE)

    assert "goes on, kept by F1" in position.receipt("POLICY F1 WINTER YES").problems[0].cause


@pytest.mark.parametrize(("purse", "answer"), [(0, "NO"), (8, "YES")])
def test_a_bot_keeps_a_siege_that_it_can_afford(purse, answer):
    position = autumn()
    besiege(position, HERE)
    position.look()

    assert bot.orders(position.view(), random.Random(0), purse) == ([f"POLICY F1 WINTER {answer}"], 0)


@victory
def test_over_half_the_first_capitals_wins_at_once():
    position = autumn(realms=3)
    position.land("0808", "city")
    position.force()

    winter(position, f"DEPLOY F1 {CAPITAL}")

    assert (position.state.winners, position.verdicts()) == (("S1",), [("skipped", "campaign-over")])


@victory
def test_half_is_not_enough_and_the_best_settlement_replaces_a_lost_capital():
    position = autumn()
    position.land(CAPITAL, "city", "independent")
    for hex, settlement in ("0504", "village"), (HERE, "fortress"):
        position.land(hex, settlement)
    expected = rows(position, "Revenue expected")[-1]

    winter(position)

    assert (position.state.winners, position.state.banners["S1"].capital) == (None, HERE)
    assert expected == ("Total", crowns(position)) == ("Total", 5)


@victory
def test_a_realm_with_no_settlement_is_out_with_all_that_it_had():
    position = autumn(realms=3, tiles={"0909": "sea"})
    position.land(CAPITAL, "city", "independent")
    position.force()
    position.fleet("0909")

    winter(position, f"DEPLOY F1 {HERE}")

    state = position.state
    assert (state.banners["S1"].is_out, state.occupants, state.holdings()["S1"]) == (True, {}, [])
    assert (state.winners, position.verdicts()) == (None, [("skipped", "out")])


@victory
def test_the_last_realm_left_wins():
    position = autumn()
    position.land(CAPITAL, "city", "independent")

    winter(position)

    assert position.state.winners == ("S2",)


@victory
def test_a_coastal_village_made_capital_gives_its_conqueror_no_ships():
    position = autumn(tiles={"0504": "sea"}, realms=3)
    position.land(CAPITAL, "city", "independent")
    position.land(HERE, "village")
    winter(position)
    assert position.state.banners["S1"].capital == HERE

    position.run(lambda dice: annex(position.state, HERE, "S2", dice))

    assert not position.state.realms["S2"].fleets
