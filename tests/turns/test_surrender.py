"""RESIGN in the games where it puts a side out, in each state that a turn can be in."""

from datetime import timedelta

import pytest

from campaign.archive.verify import verify_campaign
from campaign.referee import timing, undoing
from campaign.turns import deadlines
from campaign.turns.resignation import resign
from campaign.turns.selectors import current_opening, winners_at
from tests.mail.post import BLUE, RED, REFEREE, answer, only, words, work
from tests.playing import resolve, send
from tests.refereeing import warrant
from tests.visiting import client_of, start_shipped

pytestmark = pytest.mark.django_db


def three_after_set_up():
    campaign = start_shipped("tactics-crossroads", "Red", "Blue", "Green")
    work()
    resolve(campaign, force=True)
    return campaign


def mover(campaign):
    [code] = current_opening(campaign).awaits
    return campaign.seats.get(code=code)


def paused(campaign):
    timing.pause(warrant(campaign))


def held(campaign):
    deadlines.hold(current_opening(campaign), "mail")


def in_review(campaign):
    campaign.review_time, campaign.early_close = timedelta(hours=1), True
    campaign.save()
    for seat in campaign.seats.filter(code__in=current_opening(campaign).awaits):
        send(campaign, seat.name, "READY")
    assert resolve(campaign) == "in review"


def annulled(campaign):
    resolve(campaign, force=True)
    undoing.annul(warrant(campaign))


def test_the_loser_by_resignation_gets_the_last_report_the_replay_and_the_dice():
    campaign = start_shipped("tactics")
    asking = only(answer(only(work(), BLUE), "RESIGN"), BLUE)

    mails = answer(asking, "CONFIRM") + work()

    assert "Your side is out of the game" in words(only(mails, BLUE, "notice"))
    assert only(mails, RED, "notice")["Subject"].endswith("Blue has resigned")
    assert campaign.secret_hex in words(only(mails, BLUE, "report"))
    blue = client_of("Blue")
    assert [blue.get(f"/c/trial/{page}/").status_code for page in ("S2/history", "war", "dice")] == [200] * 3


@pytest.mark.parametrize("state", [paused, held, in_review, annulled])
def test_it_ends_a_game_of_two_and_an_annulment_gives_the_side_back(state):
    campaign = start_shipped("warmachine")
    state(campaign)

    assert resign(campaign.seats.get(name="Blue"))

    campaign.refresh_from_db()
    assert (campaign.state, campaign.hold_cause, winners_at(current_opening(campaign))) == ("finished", "", ("S1",))
    assert {mail["To"] for mail in work() if "Final report" in mail["Subject"]} == {RED, BLUE}

    assert undoing.annul(warrant(campaign)).awaits == ["S1", "S2"]
    assert not campaign.seats.get(name="Blue").is_bot
    assert verify_campaign(campaign.id).faults == []


@pytest.mark.parametrize(
    ("state", "outcome"), [(paused, "not due"), (held, "held"), (in_review, "in review"), (annulled, "held")]
)
def test_the_mover_of_three_cannot_resign_past_the_referee(state, outcome):
    campaign = three_after_set_up()
    leaver = mover(campaign)
    send(campaign, leaver.name, "FIRE U1 ANY")
    state(campaign)

    resign(leaver)

    assert (resolve(campaign), current_opening(campaign).turn) == (outcome, 2)
    assert resolve(campaign, force=True) == "resolved"
    assert mover(campaign) != leaver
    assert verify_campaign(campaign.id).faults == []


def test_the_movers_turn_passes_at_once_and_a_second_resignation_leaves_quietly():
    campaign = three_after_set_up()
    leaver = mover(campaign)
    address = f"{leaver.name.lower()}@example.org"
    report = only(work(), address)

    resign(leaver)
    assert resolve(campaign) == "resolved"
    assert mover(campaign) != leaver
    work()

    asking = only(answer(report, "RESIGN"), address, "notice")
    assert "already out" in words(asking)
    assert {mail["To"] for mail in answer(asking, "CONFIRM")} == {address, REFEREE}
    assert campaign.seats.get(id=leaver.id).holder is None
    assert verify_campaign(campaign.id).faults == []
