"""A battle's deadlines. The window runs from 08:00 on 1 March for 7 days, and the game has 4 turns."""

from datetime import date, timedelta

import pytest

from campaign.referee import timetable, timing
from campaign.reports.receipts import receipt_report
from campaign.roster.models import Person
from campaign.turns.deadlines import move_deadline
from campaign.turns.schedules import Interval
from campaign.turns.selectors import current_opening
from tests.battles.fighting import DAY, HOUR, about, child, feud, link, move, skip_mail, tend
from tests.mail.post import BLUE, only, words, work
from tests.playing import resolve, send
from tests.refereeing import warrant
from tests.visiting import person


def due(campaign):
    return f"{current_opening(campaign).deadline:%d %H:%M}"


def test_turns_that_take_all_their_time_share_the_waking_hours_and_end_before_the_window(war, clock):
    ford, deadlines = child(war), []
    while (opening := current_opening(ford)).is_open:
        deadlines.append(due(ford))
        clock.run(opening.deadline - clock.now)
        resolve(ford)

    # 7 days of 14 hours, in four parts of 24 hours and a half.
    assert deadlines == ["02 18:30", "04 15:00", "06 11:30", "07 22:00"]


def test_time_that_is_saved_goes_to_the_later_turns(war):
    move(child(war))

    assert due(child(war)) == "03 12:40"  # a third of 98 hours


def test_night_is_that_of_the_player_who_is_awaited(clock):
    Person.objects.filter(id=person("Blue").id).update(zone="Asia/Tokyo")

    # It is 17:00 there. 5 + 6 x 14 + 8 = 97 hours, whose quarter ends at 13:15 on the 3rd.
    assert due(child(feud())) == "03 04:15"


@pytest.mark.parametrize(("start", "left"), [(0, 4 * HOUR), (0, HOUR / 4), (13, 6 * HOUR), (15, 4 * HOUR)])
def test_a_slow_player_cannot_make_the_game_outlast_a_short_window_even_at_night(clock, start, left):
    clock.now += start * HOUR
    ford = child(war := feud())
    move_deadline(war.id, closes_at := clock.now + left)
    tend()
    send(ford, "Blue", "BID 9")

    while (opening := current_opening(ford)).is_open:
        assert clock.now + timedelta(minutes=1) <= opening.deadline < closes_at
        clock.run(opening.deadline - clock.now)
        assert resolve(ford) == "resolved"
    tend()

    assert link(war).state == "settled"


def test_a_receipt_asks_for_orders_only_of_the_player_who_is_to_move(war):
    receipts = [repr(receipt_report(send(child(war), name, "STATUS"))) for name in ("Blue", "Red")]

    assert ["Orders are due by" in receipt for receipt in receipts] == [True, False]


def test_a_fast_schedule_does_not_hurry_a_battle(clock):
    assert due(child(feud(schedule=Interval(timedelta(seconds=20))))) == "02 18:30"


def test_more_time_in_the_parent_is_more_time_for_the_open_turn(war):
    ford = child(war)
    skip_mail()
    assert "[The War]" in send(ford, "Blue", "EXTEND 2d").problems[0].cause

    assert send(war, "Blue", "EXTEND 2d").extension.added == 2 * DAY
    mails = work()
    assert "Orders are due by" in words(only(about(mails, ford), BLUE))
    assert "Orders are due by" not in words(only(about(mails, war), BLUE))
    assert due(ford) == "04 18:30"

    timetable.add_holiday(warrant(war), date(link(war).closes_at.year, 3, 3))
    assert due(ford) == "05 18:30"


def test_a_battle_pauses_and_goes_on_with_its_campaign(war, clock):
    ford = child(war)
    timing.pause(warrant(war))
    clock.run(10 * DAY)
    tend()
    assert (child(war).state, current_opening(ford).turn) == ("paused", 1)

    timing.resume(warrant(war))

    assert (child(war).state, due(ford)) == ("open", "12 18:30")


def test_an_outage_over_the_windows_close_puts_it_off_and_the_battle_goes_on(war, clock):
    clock.run(timedelta(minutes=1))
    clock.now += 8 * DAY
    clock.run(timedelta(minutes=1))

    tend()

    assert (link(war).state, current_opening(child(war)).turn) == ("open", 1)
    assert clock.now < current_opening(child(war)).deadline <= current_opening(war).deadline
