import pytest

from campaign.archive.verify import verify_campaign
from campaign.turns.events import SeatResigned, SheetSubmitted
from campaign.turns.resignation import resign
from campaign.turns.selectors import current_opening
from tests.mail.post import BLUE, RED, REFEREE, STRANGER, answer, only, sheet, words, work
from tests.playing import journalled, resolve, send, start


def test_resigning_takes_a_confirm_then_drops_the_sheet_and_kills_the_tokens(campaign, report):
    asking = only(answer(report, "BID 3\nAbandonner."), RED, "notice")
    assert (journalled(campaign, SeatResigned), sheet(campaign)) == ([], ["BID 3"])

    mails = answer(asking, "CONFIRM\nSAY TO Blue: farewell")

    assert "You have given up Red" in words(only(mails, RED, "notice"))
    assert "farewell" in words(only(mails, BLUE, "message"))
    assert (answer(report, "BID 4"), answer(asking, "CONFIRM"), sheet(campaign)) == ([], [], [])
    assert [event.seat for event in journalled(campaign, SeatResigned)] == ["S1"]
    assert verify_campaign(campaign.id).faults == []


@pytest.mark.parametrize("line", ["Resign yourself to defeat", "RESIGN now", "I resign"])
def test_resign_counts_only_alone(report, line):
    assert [mail["X-Vedette-Kind"] for mail in answer(report, line)] == ["receipt"]


@pytest.mark.parametrize(
    "line", ["I resign.", "Sorry, I give up!", "I'd like to resign", "J’abandonne la partie.", "je déclare forfait"]
)
def test_giving_up_in_prose_is_told_how_to_resign(report, line):
    assert "To give up, write RESIGN alone on its line." in words(only(answer(report, line), RED, "receipt"))


@pytest.mark.parametrize("text", ["I will never resign.", "I give up the bridge", "SAY TO Blue:\nI resign.\nEND"])
def test_other_talk_of_giving_up_is_not(report, text):
    assert "To give up" not in words(only(answer(report, text), RED, "receipt"))


def test_confirming_a_held_mail_or_an_old_question_only_asks_again(campaign, report):
    [held] = answer(report, "RESIGN", From=STRANGER)
    [asking] = answer(held, "CONFIRM")
    resolve(campaign, force=True)
    assert "not resigned yet" in words(only(answer(asking, "CONFIRM"), RED, "notice"))
    assert journalled(campaign, SeatResigned) == []


def test_a_caretaker_gives_no_orders_and_no_turn_waits_for_it(clock):
    campaign = start("Red", "Blue", bots=1, early_close=True)
    send(campaign, "Blue", "READY")
    resign(campaign.seats.get(name="Red"))

    assert resolve(campaign) == "resolved"
    assert [event.seat for event in journalled(campaign, SheetSubmitted) if event.lines] == ["S3"]
    assert verify_campaign(campaign.id).faults == []


def test_no_window_waits_for_a_caretaker(clock):
    campaign = start("Red", "Blue", duel="tabletop")
    send(campaign, "Blue", "WON Blue")
    resign(campaign.seats.get(name="Red"))
    assert resolve(campaign) == "resolved"


def test_the_campaign_pauses_when_the_last_person_resigns(clock):
    campaign = start("Red", bots=2)
    [asking] = answer(only(work(), RED), "RESIGN")

    mails = answer(asking, "CONFIRM")

    assert (resolve(campaign), campaign.state, current_opening(campaign).turn) == ("not due", "paused", 1)
    assert "paused" in words(only(mails, REFEREE))
