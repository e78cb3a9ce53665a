from datetime import timedelta

import pytest

from campaign.archive.verify import verify_campaign
from campaign.turns.events import DeadlineExtended
from campaign.turns.selectors import current_opening, seats_owing
from tests.playing import TURN, journalled, resolve, send, start

DAY = timedelta(days=1)


@pytest.mark.parametrize(
    ("line", "hours"),
    [
        ("EXTEND 2d", 48),
        ("prolonger de 2 jours.", 48),
        ("- Extend the deadline by a day, please", 24),
        ("Prolonger 1,5 jour # merci", 36),
        ("extend 1 day and 6 hours", 30),
    ],
)
def test_extend_moves_the_deadline_out_of_twice_a_turn(campaign, clock, line, hours):
    receipt, length = send(campaign, "Red", line), timedelta(hours=hours)
    assert receipt.deadline == current_opening(campaign).deadline == clock.now + TURN + length
    assert receipt.extension.left == 2 * TURN - length
    assert verify_campaign(campaign.id).faults == []


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("EXTEND", "needs a length"),
        ("Extend 2", "needs a length"),
        ("EXTEND 0d", "needs a length"),
        ("EXTEND -2d", "needs a length"),
        ("Extend 2d?", "a question"),
        ("EXTNED 2d", "Did you mean EXTEND 2d?"),
        ("EXTEND 7d", "at most 6 days"),
    ],
)
def test_a_bad_extend_spends_nothing_and_is_explained(campaign, line, advice):
    [problem] = send(campaign, "Red", line).problems
    assert advice in f"{problem.cause} {problem.fix}"
    assert journalled(campaign, DeadlineExtended) == []


def test_extending_ones_regards_is_prose(campaign):
    assert send(campaign, "Red", "Extend my regards to the duke").ignored


def test_asking_twice_spends_once_and_the_allowance_is_the_seats_own_for_the_campaign(campaign):
    for name, days in ("Red", 2), ("Red", 2), ("Red", 3), ("Blue", 1):
        send(campaign, name, f"EXTEND {days}d")
    assert [event.seconds // 86400 for event in journalled(campaign, DeadlineExtended)] == [2, 1, 1]
    resolve(campaign, force=True)
    assert send(campaign, "Red", "EXTEND 2d").extension.left == DAY


def test_extend_counts_by_when_it_arrived_and_not_during_grace(clock):
    campaign = start(grace=DAY)
    deadline = current_opening(campaign).deadline
    clock.run(TURN + timedelta(hours=1))
    assert "had passed" in send(campaign, "Red", "EXTEND 2d").problems[0].cause
    assert send(campaign, "Blue", "EXTEND 2d", at=deadline - timedelta(seconds=1)).deadline == deadline + 2 * DAY


def test_others_being_ready_never_closes_the_turn_on_one_who_extended(clock):
    campaign = start(early_close=True)
    send(campaign, "Red", "BID 3\nREADY")
    send(campaign, "Blue", "READY")
    assert send(campaign, "Red", "EXTEND 1d").sheet == ("BID 3",)
    assert resolve(campaign) == "not due"
    send(campaign, "Red", "READY")
    assert resolve(campaign) == "resolved"


def test_only_an_awaited_seat_may_extend(clock):
    assert send(start(one_at_a_time=True), "Blue", "EXTEND 1d").extension is None


def test_a_seat_owes_orders_until_it_gives_one_or_is_ready(campaign):
    for name, line in ("Red", "BID 3"), ("Blue", "READY"), ("Green Isles", "STATUS"):
        send(campaign, name, line)
    assert [seat.name for seat in seats_owing(current_opening(campaign))] == ["Green Isles"]
