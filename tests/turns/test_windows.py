from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from campaign.turns.events import ActSubmitted, DeadlineMoved
from campaign.turns.models import Opening, Uptime
from campaign.turns.refusals import TurnClosed
from campaign.turns.schedules import DAY, read_schedule, window_deadline
from campaign.turns.selectors import current_opening
from campaign.turns.uptime import LISTENER
from rules.kernel.ruleset import Window
from tests import toy as toy_rules
from tests.playing import TURN, journalled, resolve, send, start

HOUR, WEEK = timedelta(hours=1), 7 * DAY
MONDAY_NOON = datetime(2027, 3, 22, 12, tzinfo=UTC)  # Paris moves its clocks on Sunday the 28th


@pytest.fixture
def duel(clock):
    return start("Red", "Blue", "Green", duel="tabletop", grace=DAY, early_close=True)


@pytest.mark.rule("empires.battle.window")
@pytest.mark.parametrize(
    ("meetings", "schedule", "close"),
    [
        ((), "3d", "2027-03-29T12:00Z"),
        (("thu",), "3d", "2027-03-26T19:00Z"),
        (("sat", "wed"), "mon 09:00 America/Toronto", "2027-03-25T13:00Z"),
        (("mon",), "3d", "2027-03-30T18:00Z"),  # tonight is too soon
        (("2027-03-01", "2027-04-10"), "3d", "2027-04-11T18:00Z"),
        (("2027-03-01", "2027-03-22"), "3d", "2027-03-29T12:00Z"),
    ],
)
def test_a_window_lasts_its_days_or_until_the_day_after_the_next_meeting(meetings, schedule, close):
    deadline = window_deadline(Window(7, meetings), read_schedule(schedule), "Europe/Paris", MONDAY_NOON)
    assert deadline == datetime.fromisoformat(close)


def test_a_window_closes_once_all_is_in_and_a_full_turn_follows(clock):
    clock.now = MONDAY_NOON + 10 * 52 * WEEK
    campaign = start(duel="tabletop", schedule=read_schedule("fri 12:00 UTC"))
    send(campaign, "Red", "WON Red")
    assert resolve(campaign) == "not due"

    assert send(campaign, "Blue", "AGREE").is_closing
    assert resolve(campaign) == "resolved"
    assert current_opening(campaign).deadline == clock.now + 11 * DAY  # this Friday is only four days off


def test_ready_does_not_close_a_window(duel):
    for name in "Red", "Blue", "Green":
        send(duel, name, "READY")
    assert resolve(duel) == "not due"


def test_a_silent_window_resolves_at_its_close_without_grace(duel, clock):
    clock.run(WEEK + timedelta(seconds=1))
    with pytest.raises(TurnClosed):
        send(duel, "Red", "WON Red")

    assert resolve(duel) == "resolved"
    assert current_opening(duel).deadline == clock.now + TURN


def test_an_outage_puts_off_a_window(duel, clock):
    clock.now += WEEK
    assert resolve(duel) == "put off"


@pytest.mark.parametrize(("last_beat", "outcome"), [(-DAY, "resolved"), (DAY, "put off"), (WEEK, "resolved")])
def test_a_listener_that_stops_during_the_turn_is_an_outage(duel, clock, last_beat, outcome):
    opened = clock.now
    clock.now += last_beat
    Uptime.objects.create(part=LISTENER, first_beat=opened - WEEK, last_beat=clock.now)
    clock.now = opened
    clock.run(WEEK + HOUR)

    assert resolve(duel) == outcome


def test_a_late_act_leaves_the_other_side_a_day_but_only_once(duel, clock):
    clock.run(WEEK - HOUR)
    close = clock.now + DAY
    assert send(duel, "Red", "WON Red").deadline == close
    clock.run(2 * HOUR)
    assert resolve(duel) == "not due"

    assert send(duel, "Red", "WON Red").deadline == close
    assert [moved.for_seats for moved in journalled(duel, DeadlineMoved)] == [("S2",)]
    assert send(duel, "Blue", "AGREE").acts == ("AGREE",)


@pytest.mark.parametrize(("claims", "outcome"), [(["WON Blue"], "resolved"), (["WON Blue", "WON Red"], "held")])
def test_a_claim_swapped_once_the_extra_time_is_spent_does_not_stand_unseen(duel, clock, claims, outcome):
    clock.run(WEEK - HOUR)
    for claim in claims:
        send(duel, "Red", claim)
        clock.run(DAY - timedelta(minutes=1))
    clock.run(HOUR)

    assert resolve(duel) == outcome


def test_a_short_window_leaves_a_quarter_of_itself(clock, monkeypatch):
    usual = toy_rules.duel_step
    monkeypatch.setattr(toy_rules, "duel_step", lambda state: replace(usual(state), window=Window(1)))
    campaign = start(duel="tabletop")
    clock.run(23 * HOUR)

    assert send(campaign, "Red", "WON Red").deadline == clock.now + 6 * HOUR


@pytest.mark.parametrize(("wait", "name", "line"), [(DAY, "Red", "WON Red"), (WEEK - HOUR, "Green", "BEG")])
def test_an_early_act_or_one_that_concerns_nobody_moves_nothing(duel, clock, wait, name, line):
    close = current_opening(duel).deadline
    clock.run(wait)
    assert send(duel, name, line).deadline == close


def test_each_act_of_a_mail_is_checked_against_what_the_one_before_left(duel):
    receipt = send(duel, "Red", "AGREE\nWON Red\nAgree\nAgree with me, I beg you")

    assert receipt.acts == ("WON Red", "AGREE")
    assert [(problem.line, problem.severity) for problem in receipt.problems] == [("AGREE", "error")]
    assert receipt.ignored == ("Agree with me, I beg you",)


def test_no_act_follows_one_that_ended_the_turn(duel):
    receipt = send(duel, "Red", "YIELD\nBEG")

    assert [act.line for act in journalled(duel, ActSubmitted)] == ["YIELD"]
    assert "ended the turn" in receipt.problems[0].cause


def test_a_step_for_the_referee_alone_is_held_at_its_close_until_forced(clock):
    campaign = start(duel="referee")
    assert (current_opening(campaign).kind, resolve(campaign)) == (Opening.Kind.PLAYED, "not due")

    clock.run(WEEK)
    assert (resolve(campaign), campaign.hold_cause) == ("held", "referee")
    assert (resolve(campaign, force=True), campaign.state) == ("resolved", "open")


def test_players_who_make_up_their_dispute_lift_the_hold(duel, clock):
    send(duel, "Red", "WON Red")
    send(duel, "Blue", "WON Blue")
    clock.run(WEEK)
    assert resolve(duel) == "held"

    send(duel, "Blue", "WON Red")
    assert resolve(duel) == "resolved"
