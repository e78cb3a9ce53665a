from datetime import timedelta

import pytest

from campaign.archive.verify import verify_campaign
from campaign.referee import timetable, timing
from campaign.referee.acts import AlreadyDone, Impossible
from campaign.referee.amendments import end_campaign
from campaign.reports.parts import when
from campaign.roster.models import Campaign, Person
from campaign.turns import deadlines
from campaign.turns.events import CampaignFinished
from campaign.turns.referee_events.timing import SeatMinded, SeatRetaken, TurnForced
from campaign.turns.selectors import current_opening
from tests.mail.post import BLUE, RED, REFEREE, answer, only, words, work
from tests.playing import TURN, journalled, resolve, send, start
from tests.refereeing import warrant
from tests.visiting import client_of, person

DAY, HOUR = timedelta(days=1), timedelta(hours=1)


@pytest.fixture
def campaign(clock):
    return start("Red", "Blue", rounds=20)


def do(act, campaign, **arguments):
    campaign.refresh_from_db()
    act(warrant(campaign), **arguments)
    campaign.refresh_from_db()
    return current_opening(campaign)


def play_without_blue(campaign, turns):
    for _turn in range(turns):
        send(campaign, "Red", "BID 1")
        resolve(campaign, force=True)


def blue(campaign):
    return campaign.seats.get(name="Blue")


def test_a_pause_takes_orders_stops_the_clock_and_gives_the_time_back(campaign, clock):
    Person.objects.filter(id=person("Red").id).update(zone="Asia/Tokyo")
    clock.run(DAY)
    do(timing.pause, campaign)
    work()
    clock.run(30 * DAY)
    assert send(campaign, "Red", "BID 2").revision == 1
    assert work() == []

    opening = do(timing.resume, campaign)

    assert (campaign.state, opening.turn, opening.due_at) == ("open", 1, clock.now + 2 * DAY)
    assert when(opening.deadline, "Asia/Tokyo") in words(only(work(), RED))


def test_resuming_leaves_a_fair_minimum(campaign, clock):
    clock.run(TURN - HOUR)
    do(timing.pause, campaign)
    assert do(timing.resume, campaign).deadline == clock.now + DAY


def test_extending_counts_from_now_once_the_deadline_has_passed_and_lifts_the_hold(campaign, clock):
    clock.run(TURN + 2 * DAY)
    assert resolve(campaign) == "held"
    assert do(timing.extend, campaign, length=DAY).due_at == clock.now + DAY
    assert campaign.state == "open"


@pytest.mark.parametrize("act", [timing.pause, timing.resolve, lambda warrant: timing.extend(warrant, DAY)])
def test_the_hold_of_an_annulled_turn_is_not_lifted(campaign, act):
    deadlines.set_state(campaign, Campaign.State.HELD, Campaign.Hold.ANNULLED)
    with pytest.raises(Impossible, match="annulled"):
        do(act, campaign)


def test_a_turn_in_review_stays_shut_and_keeps_its_time(campaign, clock):
    Campaign.objects.update(review_time=DAY)
    send(campaign, "Red", "BID 1")
    clock.run(TURN)
    assert resolve(campaign) == "in review"
    with pytest.raises(Impossible, match="no more orders"):
        do(timing.extend, campaign, length=DAY)
    do(timing.pause, campaign)
    clock.run(5 * DAY)
    opening = do(timing.resume, campaign)
    assert opening.due_at == opening.review_ends_at == clock.now + DAY


def test_resolving_now_is_recorded_once(campaign):
    click = warrant(campaign, "", key="click")
    timing.resolve(click)
    with pytest.raises(AlreadyDone):
        timing.resolve(click)
    assert current_opening(campaign).turn == 2
    assert [(event.turn, event.author) for event in journalled(campaign, TurnForced)] == [(1, campaign.referee_id)]


def test_a_turn_that_cannot_resolve_is_held_and_not_recorded_as_resolved(campaign):
    send(campaign, "Red", "BID 13")
    with pytest.raises(Impossible, match="held"):
        do(timing.resolve, campaign)
    campaign.refresh_from_db()
    assert (campaign.hold_cause, journalled(campaign, TurnForced)) == ("rules", [])


def test_a_holiday_moves_the_deadline_which_stays_when_it_is_called_off(campaign, clock):
    first = clock.now.date() + DAY
    days = {"first": first, "last": first + 4 * DAY}
    assert do(timetable.add_holiday, campaign, **days).deadline == clock.now + TURN + 5 * DAY
    with pytest.raises(Impossible, match="holiday"):
        do(timing.extend, campaign, deadline=clock.now + 2 * DAY)
    assert do(timetable.drop_holiday, campaign, **days).deadline == clock.now + TURN + 5 * DAY
    assert campaign.holidays == []


def test_a_weekly_deadline_moves_only_for_a_holiday_that_takes_its_day(campaign, clock):
    do(timetable.set_pace, campaign, schedule="sun 20:00 UTC")
    due = do(timing.resolve, campaign).deadline
    clock.run(due - clock.now)
    due = do(timing.resolve, campaign).deadline
    assert do(timetable.add_holiday, campaign, first=due.date() - 3 * DAY).deadline == due
    assert do(timetable.add_holiday, campaign, first=due.date()).deadline == due + 7 * DAY


def test_a_new_pace_is_announced_and_counts_from_the_next_turn(campaign, clock):
    work()
    assert do(timetable.set_pace, campaign, schedule="5d", grace=HOUR).deadline == clock.now + TURN
    assert "Each turn lasts 5 days (was: Each turn lasts 3 days). Grace: 1 hour" in words(only(work(), BLUE))
    assert do(timing.resolve, campaign).deadline == clock.now + 5 * DAY


def test_ending_early_needs_the_name_and_reveals_the_secret(campaign):
    with pytest.raises(Impossible, match="type its name"):
        do(end_campaign, campaign, confirm="yes")
    do(end_campaign, campaign, confirm=" Trial ")
    assert campaign.state == "finished"
    assert [event.secret for event in journalled(campaign, CampaignFinished)] == [campaign.secret_hex]
    assert (blue(campaign).missed_turns, verify_campaign(campaign.id).faults) == (0, [])


def test_a_caretaker_minds_a_silent_seat_until_its_player_answers(campaign):
    play_without_blue(campaign, 2)
    work()
    assert not blue(campaign).has_caretaker
    play_without_blue(campaign, 1)

    mails = work()
    assert only(mails, BLUE, "report")
    assert "caretaker" not in words(only(mails, RED))
    assert "Resigned" not in client_of("Red").get("/c/trial/").text
    assert send(campaign, "Red", "SAY TO Blue: hello").problems == ()
    assert verify_campaign(campaign.id).faults == []

    answer(only(mails, BLUE, "notice"), "BID 2")
    assert (blue(campaign).has_caretaker, blue(campaign).missed_turns) == (False, 0)
    assert [event.seat for event in journalled(campaign, SeatMinded | SeatRetaken)] == ["S2", "S2"]


@pytest.mark.parametrize(("blind", "subject"), [("none", "minds Blue"), ("all", "minds a seat")])
def test_only_a_referee_who_is_not_blind_is_told_who_is_away(campaign, blind, subject):
    Campaign.objects.update(blind=blind, most_missed=1)
    play_without_blue(campaign, 1)
    [notice] = [mail for mail in work() if mail["To"] == REFEREE and "caretaker" in mail["Subject"]]
    assert subject in notice["Subject"]
    assert ("Blue" in words(notice)) == (blind == "none")


def test_only_turns_missed_in_a_row_count(campaign):
    play_without_blue(campaign, 2)
    send(campaign, "Blue", "BID 1")
    play_without_blue(campaign, 3)
    do(timing.pause, campaign)
    play_without_blue(campaign, 1)
    assert (blue(campaign).missed_turns, blue(campaign).has_caretaker) == (2, False)


def test_neither_early_close_nor_grace_waits_for_a_caretaker(clock):
    campaign = start(early_close=True, grace=DAY, most_missed=1)
    play_without_blue(campaign, 1)
    send(campaign, "Red", "BID 1")
    assert current_opening(campaign).due_at == clock.now + TURN
    send(campaign, "Red", "READY")
    assert resolve(campaign) == "resolved"


def test_a_caretakers_own_turn_is_played_at_once(clock):
    campaign = start(one_at_a_time=True, most_missed=1)
    play_without_blue(campaign, 1)
    assert not blue(campaign).has_caretaker, "that turn did not await Blue"
    play_without_blue(campaign, 2)
    assert current_opening(campaign).awaits == ["S2"]
    assert resolve(campaign) == "resolved"


def test_a_campaign_whose_every_player_is_away_waits_and_is_held(clock):
    campaign = start("Red", bots=1, most_missed=1)
    clock.run(TURN)
    assert [resolve(campaign), resolve(campaign)] == ["resolved", "not due"]
    clock.run(TURN)
    assert (resolve(campaign), campaign.hold_cause) == ("held", "silence")
