from datetime import timedelta

import pytest
from django.db import OperationalError

from campaign import expiry
from campaign.archive.verify import verify_campaign
from campaign.roster import limits
from campaign.roster.models import Session
from campaign.turns import uptime
from campaign.turns.deadlines import move_deadline
from campaign.turns.events import DeadlinePutOff
from campaign.turns.selectors import current_opening
from campaign.turns.uptime import record_beat
from tests.playing import TURN, journalled, resolve, send, start

SECOND, MINUTE, HOUR, DAY = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
DECADE = 3650 * DAY


@pytest.fixture
def deadline(campaign):
    send(campaign, "Red", "BID 1")
    return current_opening(campaign).deadline


def go_down(clock, length):
    clock.now += length
    record_beat(after_restart=True)


@pytest.mark.parametrize(
    ("before", "length", "put_off_by"),
    [
        (8 * HOUR, MINUTE, None),
        (30 * MINUTE, 5 * MINUTE, HOUR),
        (SECOND, 5 * SECOND, HOUR + 4 * SECOND),
        (2 * HOUR, 4 * HOUR, 6 * HOUR),
        (11 * HOUR, 5 * HOUR, None),
        (11 * HOUR, 8 * HOUR, 5 * HOUR),
        (TURN, 7 * DAY, 4 * DAY + TURN / 2),
    ],
)
def test_a_turn_waits_until_the_service_has_been_back_as_long_as_it_was_away(
    campaign, clock, deadline, before, length, put_off_by
):
    clock.run(TURN - before)
    go_down(clock, length)
    clock.run(max(deadline - clock.now, timedelta()))

    if put_off_by:
        assert (resolve(campaign), current_opening(campaign).deadline) == ("put off", deadline + put_off_by)
        clock.run(deadline + put_off_by - clock.now - SECOND)
        assert (send(campaign, "Blue", "BID 2").sheet, resolve(campaign)) == (("BID 2",), "not due")
        clock.run(SECOND)
    assert resolve(campaign) == "resolved"


def test_a_late_beat_is_no_outage(campaign, clock, deadline):
    clock.run(TURN - SECOND)
    clock.now += 50 * SECOND
    record_beat()

    assert resolve(campaign) == "resolved"


def test_an_outage_that_begins_after_the_deadline_has_cost_nobody_anything(campaign, clock, deadline):
    clock.run(TURN + SECOND)
    go_down(clock, DAY)

    assert resolve(campaign) == "resolved"


def test_a_beat_that_the_database_refused_is_an_outage(campaign, clock, deadline, monkeypatch):
    def refuse(*_part, **_break):
        raise OperationalError("database or disk is full")

    clock.run(TURN - 10 * SECOND)
    with monkeypatch.context() as patch:
        patch.setattr(uptime, "_record", refuse)
        with pytest.raises(OperationalError):
            record_beat()
    clock.now += 10 * SECOND
    record_beat()

    assert resolve(campaign) == "put off"


@pytest.mark.parametrize("has_beaten", [True, False])
def test_mail_that_an_outage_delayed_counts_even_if_it_is_read_first(campaign, clock, deadline, has_beaten):
    clock.run(TURN - HOUR)
    clock.now += 2 * HOUR
    if has_beaten:
        record_beat()

    receipt = send(campaign, "Blue", "BID 2")

    assert (receipt.sheet, receipt.deadline) == (("BID 2",), clock.now + 2 * HOUR)


def test_the_third_outage_holds_the_turn_and_the_referee_s_deadline_then_stands(campaign, clock, deadline):
    outcomes = []
    for _outage in range(3):
        clock.run(current_opening(campaign).deadline - clock.now - MINUTE)
        go_down(clock, 2 * MINUTE)
        outcomes.append(resolve(campaign))
    assert (outcomes, campaign.hold_cause) == (["put off", "put off", "held"], "outage")

    move_deadline(campaign.id, clock.now + MINUTE)
    clock.run(MINUTE)
    assert resolve(campaign) == "resolved"


def test_a_turn_that_everyone_is_ready_for_closes_early_all_the_same(clock):
    campaign = start("Red", "Blue", early_close=True)
    go_down(clock, 2 * DAY)
    for name in "Red", "Blue":
        send(campaign, name, "BID 1\nREADY")

    assert resolve(campaign) == "resolved"


def leap(clock, by):
    clock.now += by
    record_beat()


def test_a_clock_that_leaps_ahead_and_is_put_right_leaves_the_deadline_as_it_was(campaign, clock, deadline):
    clock.run(HOUR)
    leap(clock, DECADE)
    assert resolve(campaign) == "put off"
    clock.run(10 * MINUTE)
    leap(clock, -DECADE)

    assert current_opening(campaign).deadline == deadline
    assert [event.cause for event in journalled(campaign, DeadlinePutOff)] == ["outage", "clock"]
    clock.run(deadline - clock.now)
    assert (resolve(campaign), current_opening(campaign).deadline) == ("resolved", deadline + TURN)
    assert verify_campaign(campaign.id).faults == []


def test_a_turn_that_opened_under_a_wrong_clock_keeps_the_time_that_it_had_left(campaign, clock, deadline):
    clock.run(HOUR)
    leap(clock, DECADE)
    resolve(campaign, force=True)
    clock.run(DAY)
    leap(clock, -DECADE)

    opening = current_opening(campaign)
    assert (opening.opened_at, opening.deadline, opening.due_at) == (clock.now - DAY, *[clock.now + 2 * DAY] * 2)


def test_an_outage_after_the_clock_is_put_right_is_not_hidden_by_its_false_beats(campaign, clock, deadline):
    clock.run(HOUR)
    leap(clock, 2 * DAY)
    clock.run(DAY)
    leap(clock, -2 * DAY)
    clock.run(deadline - clock.now - HOUR)
    go_down(clock, HOUR)

    assert resolve(campaign) == "put off"


@pytest.mark.parametrize("back", [5 * MINUTE, 5 * DECADE])
def test_a_clock_that_goes_back_moves_no_deadline_and_replays_no_turn(campaign, clock, deadline, back):
    clock.run(TURN)
    assert resolve(campaign) == "resolved"
    clock.run(MINUTE)
    leap(clock, -back)

    assert (send(campaign, "Red", "BID 2").turn, resolve(campaign), uptime.is_running()) == (2, "not due", True)
    leap(clock, back)
    clock.run(TURN - MINUTE)
    assert (resolve(campaign), journalled(campaign, DeadlinePutOff)) == ("resolved", [])
    assert verify_campaign(campaign.id).faults == []


def test_a_leap_ahead_signs_nobody_out_at_once(clock):
    Session.objects.create(session_key="key", session_data="", expire_date=clock.now + 300 * DAY)
    record_beat()
    leap(clock, DECADE)
    assert expiry.tables_to_sweep() == []

    clock.run(HOUR)
    assert expiry.tables_to_sweep() != []


def test_a_rate_limit_does_not_outlast_its_period_when_the_clock_goes_back(clock):
    record_beat()
    assert [limits.allow("key", most=1, per=HOUR) for _ in range(2)] == [True, False]
    leap(clock, -DECADE)
    clock.now += HOUR

    assert limits.allow("key", most=1, per=HOUR)
