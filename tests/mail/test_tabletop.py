"""A battle of Empires, played at the table and reported by mail."""

from datetime import timedelta

import pytest

from campaign.archive.rolls import checked_rolls
from campaign.archive.verify import verify_campaign
from campaign.roster.services import Contact
from campaign.turns.schedules import Interval
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.starting import start_campaign
from rules.kernel.scenarios import parse_scenario
from tests.mail.post import BLUE, RED, REFEREE, answer, only, words, work
from tests.playing import TURN, resolve, send

pytestmark = pytest.mark.rule("empires.battle.window", "empires.battle.reported")

DAY = timedelta(days=1)
PLAINS = ". . . . .\n" * 9
SCENARIO = f"""
ruleset = "empires"
battle_mode = "tabletop"
[map]
capitals = ["0303", "0307"]
drawing = '''{PLAINS}'''
"""
RED_WON = "RESULT WINNER Red MAJOR LOST 100 KILLED 400"


@pytest.fixture
def campaign(clock):
    players = [("Red", Contact(RED)), ("Blue", Contact(BLUE))]
    loaded, referee = parse_scenario(SCENARIO), Contact(REFEREE)
    return start_campaign(loaded=loaded, slug="club", referee=referee, players=players, schedule=Interval(TURN), seed=1)


@pytest.fixture
def sheets(campaign):
    """The mails that open the window. A force of each realm marches on the other until they meet."""
    for _month in range(4):
        work()
        send(campaign, "Red", "MOVE F1 S")
        send(campaign, "Blue", "MOVE F1 N")
        resolve(campaign, force=True)
        if current_opening(campaign).is_window:
            return work()
    pytest.fail("the forces never met")


@pytest.mark.pictures
def test_a_result_that_is_agreed_counts_at_once(campaign, sheets):
    assert "WINNER ..." in words(only(sheets, RED))
    notice = only(answer(only(sheets, RED), RED_WON), BLUE, "notice")
    assert "100 for Red" in words(notice)

    mails = answer(notice, "Agree")

    assert "major victory" in words(only(mails, RED, "report")).lower()
    assert not current_opening(campaign).is_window


def test_a_disputed_result_holds_the_month_until_the_referee_rules(campaign, sheets, clock):
    notice = only(answer(only(sheets, RED), RED_WON), BLUE, "notice")
    asking = only(answer(notice, "DISPUTE"), REFEREE)
    clock.run(7 * DAY)
    assert "held" in only(work(), REFEREE)["Subject"]

    mails = answer(asking, "RESULT WINNER Blue MINOR LOST 300 KILLED 200\nThe hill was not counted.")

    assert "The hill was not counted." in words(only(mails, RED, "notice"))
    assert "minor victory" in words(only(mails, BLUE, "report")).lower()
    assert verify_campaign(campaign.id).faults == []


def test_a_result_that_meets_silence_stands_after_a_reminder(campaign, sheets, clock):
    answer(only(sheets, RED), RED_WON)
    clock.run(6 * DAY)
    assert "AGREE" in words(only(work(), BLUE, "reminder"))

    clock.run(DAY)
    assert "major victory" in words(only(work(), RED, "report")).lower()


def test_a_battle_that_nobody_reports_is_fought_by_the_dice(campaign, sheets, clock):
    clock.run(7 * DAY)
    assert only(work(), RED, "report")
    assert any(each.roll.rule == "empires.battle.auto-result" for each in checked_rolls(campaign))
    assert game_now(campaign).step.kind == "month"


def test_a_battle_does_not_wait_for_a_caretaker(campaign, sheets):
    [asking] = answer(only(sheets, BLUE), "RESIGN")
    answer(asking, "CONFIRM")

    answer(only(sheets, RED), RED_WON)

    assert not current_opening(campaign).is_window
