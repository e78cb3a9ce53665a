"""Where two of the referee's powers meet."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from threading import Barrier
from zoneinfo import ZoneInfo

import pytest
from django.db import connection

from campaign.archive.verify import verify_campaign
from campaign.mail.inbound import answers
from campaign.referee import fixing, looks, proxy, reviewing, seating, undoing
from campaign.roster.models import Campaign
from campaign.turns.events import TurnResolved
from campaign.turns.refusals import TurnClosed
from campaign.turns.resignation import resign
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.sheets import sheets_of
from tests.mail.post import BLUE, RED, REFEREE, answer, only, sheet, words, work
from tests.playing import TURN, Clock, journalled, resolve, send, start
from tests.refereeing import warrant
from tests.toy import Toy
from tests.visiting import person, start_shipped

LATE = TURN + timedelta(seconds=1)


@pytest.fixture
def clock(db, toy, monkeypatch):
    monkeypatch.setattr(Toy, "caretaker", lambda _rules, _view: "BID 1")
    return Clock(monkeypatch)


def in_review(campaign, clock):
    reviewing.set_review(warrant(campaign), 6)
    send(campaign, "Red", "BID 3")
    clock.run(LATE)
    assert resolve(campaign) == "in review"


def annulled(campaign, _clock=None):
    send(campaign, "Red", "BID 3")
    resolve(campaign, force=True)
    undoing.annul(warrant(campaign))


def played_again(campaign, _clock):
    """Turn 2 is open for the second time."""
    for _turn in range(2):
        resolve(campaign, force=True)
    undoing.annul(warrant(campaign), turn=1)
    undoing.rerun(warrant(campaign))


def with_a_playing_referee(campaign, _clock):
    campaign.co_referees.add(person("Blue"))


def with_every_referee_blind(campaign, _clock):
    looks.set_blind(warrant(campaign), "all")
    campaign.refresh_from_db()
    looks.look(warrant(campaign))


def told_of_orders_entered(campaign):
    work()
    revision = sheets_of(current_opening(campaign))["S1"].revision
    proxy.enter_orders(warrant(campaign, "Red rang to bid 17."), seat="S1", lines=["BID 17"], revision=revision)
    return [words(mail) for mail in work() if mail["To"] == BLUE]


@pytest.mark.parametrize(
    "setting", [in_review, annulled, played_again, with_a_playing_referee, with_every_referee_blind]
)
def test_all_hear_of_orders_entered_by_a_referee_who_could_know_the_dice_or_gain(clock, setting):
    campaign = start()
    setting(campaign, clock)
    [told] = told_of_orders_entered(campaign)
    assert "entered the orders of a player" in told
    assert not any(secret in told for secret in ("Red", "BID 17", "rang"))


def test_otherwise_only_the_player_hears_of_orders_entered(clock):
    assert told_of_orders_entered(start()) == []


def test_in_review_a_message_goes_at_once_and_status_is_answered(clock):
    campaign = start()
    report = only(work(), RED, "report")
    in_review(campaign, clock)
    work()
    mails = answer(report, "SAY TO Blue: good luck\nSTATUS")
    assert "good luck" in words(only(mails, BLUE))
    receipt = words(only(mails, RED, "receipt"))
    assert all(part in receipt for part in ("BID 3", "takes no more orders"))
    assert "To change an order" not in receipt


def test_a_message_in_review_leaves_the_turn_to_the_caretaker(clock):
    campaign = start()
    campaign.seats.filter(name="Blue").update(has_caretaker=True)
    in_review(campaign, clock)
    send(campaign, "Blue", "SAY TO Red: I am back")
    reviewing.release(warrant(campaign))
    assert game_now(campaign).state.purses["S2"] == 19


@pytest.mark.parametrize("closing", [in_review, annulled])
def test_resigning_does_not_withdraw_orders_that_can_no_longer_be_changed(clock, closing):
    campaign = start()
    closing(campaign, clock)
    assert resign(campaign.seats.get(name="Red"))
    assert sheet(campaign) == ["BID 3"]


@pytest.mark.parametrize("is_handed_over", [False, True])
def test_a_seat_that_was_silent_is_silent_again_whoever_has_minded_it_since(clock, is_handed_over):
    campaign = start()
    Campaign.objects.update(most_missed=1)
    send(campaign, "Red", "BID 3")
    clock.run(LATE)
    assert resolve(campaign) == "resolved"
    assert campaign.seats.get(name="Blue").has_caretaker
    if is_handed_over:
        seating.hand_over(warrant(campaign), seat="S2", to=None, keeps_sheet=True)
    undoing.annul(warrant(campaign))
    undoing.rerun(warrant(campaign))
    assert game_now(campaign).state.purses == {"S1": 17, "S2": 20}
    assert not verify_campaign(campaign.id).faults


def test_a_turn_of_bots_is_not_held_for_the_orders_of_someone_who_has_just_taken_a_seat(clock, monkeypatch):
    campaign = start("Red", bots=1, one_at_a_time=True)
    monkeypatch.setattr("campaign.turns.resolution.BOT_TURNS_AT_ONCE", 0)
    resolve(campaign, force=True)
    seating.hand_over(warrant(campaign), seat="S2", to=person("Blue"), keeps_sheet=False)
    assert (resolve(campaign), current_opening(campaign).turn) == ("resolved", 3)


@pytest.mark.parametrize("line", ["AWARD the prize, and then some more of it", "AWARD"])
def test_a_line_that_starts_with_an_override_is_refused_with_its_usage(clock, line):
    campaign = start(duel="referee")
    with pytest.raises(fixing.LinesRefused, match="AWARD player"):
        fixing.override(warrant(campaign), lines=["AWARD Red", line])


def test_a_result_that_names_no_hex_is_told_which_word_is_wrong(db):
    with pytest.raises(fixing.LinesRefused, match=r"“B1” does not fit after RESULT\. Write RESULT .*KILLED number"):
        fixing.override(warrant(start_shipped()), lines=["RESULT B1 WINNER Blue MAJOR LOST 400 KILLED 100"])


def test_every_referee_is_told_the_time_for_a_ruling_in_their_own_zone(clock):
    campaign, colleague = start(duel="referee"), person("Colleague")
    colleague.zone = "Asia/Tokyo"
    colleague.save()
    campaign.co_referees.add(colleague)
    [asked] = [mail for mail in work() if mail["To"] == colleague.address and "ruling" in mail["Subject"]]
    assert f"{current_opening(campaign).deadline.astimezone(ZoneInfo('Asia/Tokyo')):%H:%M}" in words(asked)


def test_every_referee_hears_of_a_mail_set_aside(clock, monkeypatch):
    start().co_referees.add(person("Colleague"))
    report = only(work(), RED, "report")
    monkeypatch.setattr(answers, "submit", lambda **_arguments: 1 / 0)
    told = {mail["To"] for mail in answer(report, "BID 3") if "set aside" in mail["Subject"]}
    assert told == {REFEREE, "colleague@example.org"}


def test_a_release_and_the_end_of_the_review_race_and_the_turn_resolves_once(transactional_db, toy, monkeypatch):
    campaign, clock = start(), Clock(monkeypatch)
    in_review(campaign, clock)
    clock.run(timedelta(hours=7))
    shown, line = warrant(campaign), Barrier(3)

    def race(runner):
        line.wait()
        with suppress(TurnClosed):
            runner()
        connection.close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(race, [lambda: resolve(campaign), *[lambda: reviewing.release(shown)] * 2]))
    assert (len(journalled(campaign, TurnResolved)), current_opening(campaign).turn) == (1, 2)
    assert game_now(campaign).state.purses == {"S1": 17, "S2": 20}
    assert not verify_campaign(campaign.id).faults
