from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from campaign.turns.holidays import Holidays
from campaign.turns.schedules import read_schedule, window_deadline
from rules.kernel.ruleset import Window

ZONE = "Europe/Paris"


def paris(text):
    return datetime.fromisoformat(f"2027-{text}").replace(tzinfo=ZoneInfo(ZONE)).astimezone(ZoneInfo("UTC"))


def off(*ranges):
    return Holidays.read([[f"2027-{day}" for day in each.split()] for each in ranges], ZONE)


@pytest.mark.parametrize(
    ("schedule", "now", "holidays", "due"),
    [
        ("3d", "03-01 20:00", ["03-05 03-09"], "03-04 20:00"),
        ("3d", "03-01 20:00", ["03-02 03-02"], "03-05 20:00"),
        ("3d", "03-01 20:00", ["03-02 03-04", "03-03 03-05", "03-07 03-07"], "03-09 20:00"),
        ("3d", "03-03 12:00", ["03-02 03-04"], "03-08 00:00"),
        ("3d", "03-25 20:00", ["03-27 03-29"], "03-31 20:00"),  # the clocks go forward on the 28th
        ("3d", "10-28 20:00", ["10-30 11-01"], "11-03 20:00"),  # and back on the 31st
        (f"sun 20:00 {ZONE}", "03-21 20:00", ["03-28 03-28"], "04-04 20:00"),
        (f"sun 20:00 {ZONE}", "03-07 20:00", ["03-10 03-10"], "03-14 20:00"),
        (f"sun 20:00 {ZONE}", "03-07 20:00", ["03-08 03-13"], "03-21 20:00"),  # one day is no fair turn
    ],
)
def test_holidays_are_no_time_to_order(schedule, now, holidays, due):
    assert read_schedule(schedule).next_deadline(paris(now), holidays=off(*holidays)) == paris(due)


@pytest.mark.parametrize(
    ("meetings", "holiday", "due"),
    [
        ((), "03-03 03-04", "03-10 12:00"),
        (("thu",), "03-03 03-20", "03-26 20:00"),
        (("thu",), "03-05 03-06", "03-07 20:00"),
        (("2027-03-04",), "03-04 03-04", "03-09 12:00"),
    ],
)
def test_a_window_skips_holidays_and_the_club_nights_in_them(meetings, holiday, due):
    deadline = window_deadline(Window(7, meetings), read_schedule("3d"), ZONE, paris("03-01 12:00"), off(holiday))
    assert deadline == paris(due)


def test_overlapping_holidays_count_once():
    holidays = off("03-02 03-04", "03-03 03-05")
    assert holidays.between(paris("03-01 00:00"), paris("03-07 00:00")) == timedelta(days=2)
    assert holidays.day_of(paris("03-02 00:30")) == date(2027, 3, 2)
