"""People playing each other through the service."""

import pytest

from campaign.archive.verify import verify_campaign
from campaign.turns.selectors import current_opening, game_now, winners_at
from rules.kernel.scenarios import parse_scenario
from tests.mail.post import BLUE, RED, answer, only, sheet, words, work
from tests.visiting import start_loaded

pytestmark = pytest.mark.django_db

GREEN, GOLD = "green@example.org", "gold@example.org"
CORNERS = '''
ruleset = "tactics"
order = "seats"
map = """
HW..WH
......
......
......
HW..WH

owner 1 A1 B1
owner 2 E1 F1
owner 3 A5 B5
owner 4 E5 F5
unit 1 TANK A2
unit 2 TANK F2
"""
'''


def started(*names):
    return start_loaded(parse_scenario(CORNERS), *names, early_close=True), work()


def resigned(report):
    """The mails that follow."""
    return answer(only(answer(report, "Resign"), report["To"], "notice"), "Confirm") + work()


def test_a_resignation_ends_a_duel():
    campaign, first = started("Red", "Blue")

    mails = resigned(only(first, BLUE))

    assert only(mails, RED, "report")["Subject"].endswith("Final report · You have won")
    assert winners_at(current_opening(campaign)) == ("S1",)
    assert verify_campaign(campaign.id).faults == []


@pytest.mark.rule("tactics.victory.rout")
def test_four_sides_resign_in_and_out_of_turn_until_one_is_left():
    campaign, first = started("Red", "Blue", "Green", "Gold")

    resigned(only(first, BLUE))
    state = game_now(campaign).state
    assert (state.active, state.sides["S2"].units, state.owned("S2"), state.ground["F1"].name) == ("S1", {}, [], "city")

    mails = resigned(only(first, RED))
    assert only(mails, GREEN, "report")["Subject"].endswith("Your move. Red has resigned")

    mails = resigned(only(mails, GREEN, "report"))
    assert only(mails, GOLD, "report")["Subject"].endswith("You have won")
    assert verify_campaign(campaign.id).faults == []


@pytest.mark.parametrize("slip", ["mvoe u1 a3", "u1 to a3"])
def test_a_slip_sent_with_ready_does_not_cost_the_turn(slip):
    campaign, first = started("Red", "Blue")

    [receipt] = answer(only(first, RED), f"buy recon b1\n{slip}\nready") + work()
    assert "Your turn has not been played yet" in words(receipt)
    assert sheet(campaign) == ["BUY RECON B1"]

    mails = answer(receipt, "Well played\nmove u1 a3\nready") + work()
    assert "Your move" in only(mails, BLUE)["Subject"]
    assert [unit.cell for unit in game_now(campaign).state.sides["S1"].units.values()] == ["A3", "B1"]
