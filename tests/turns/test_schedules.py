from datetime import datetime, timedelta

import pytest

from campaign.turns.schedules import ScheduleError, read_schedule


def at(text):
    return datetime.fromisoformat(f"{text}Z")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3d", "3d"),
        (" 3 Jours ", "3d"),
        ("36h", "1d12h"),
        ("1,5 d", "1d12h"),
        ("1 week", "7d"),
        ("20s", "20s"),
        ("mon,thu 20:00 Europe/Paris", "mon,thu 20:00 Europe/Paris"),
        ("Jeudi et lundi à 20h europe/paris", "mon,thu 20:00 Europe/Paris"),
        ("mar., mer. 20 h 30", "tue,wed 20:30 UTC"),
        ("Mondays at 8pm America/New_York", "mon 20:00 America/New_York"),
        ("fri-mon 12:15am Etc/GMT+5", "mon,fri,sat,sun 00:15 Etc/GMT+5"),
        ("daily 7:00", "mon,tue,wed,thu,fri,sat,sun 07:00 UTC"),
    ],
)
def test_a_schedule_is_read_as_people_type_it(typed, meant):
    assert str(read_schedule(typed)) == meant
    assert read_schedule(meant) == read_schedule(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3", "not a length of time"),
        ("-3d", "not a length of time"),
        ("3 months", "not a length of time"),
        ("0s", "at least a second"),
        ("999999999w", "too long"),
        ("", "no time of day"),
        ("mon", "no time of day"),
        ("at 20:00", "names no day"),
        ("mon 25:00", "not a time of day"),
        ("mondya 20:00", "Did you mean monday"),
        ("mon 20:00 Europe/Pari", "Did you mean Europe/Paris"),
    ],
)
def test_a_bad_schedule_is_refused_with_its_cause(typed, cause):
    with pytest.raises(ScheduleError, match=cause):
        read_schedule(typed)


@pytest.mark.parametrize(
    ("schedule", "now", "deadline"),
    [
        ("mon,thu 20:00 Europe/Paris", "2026-03-26T19:00:01", "2026-03-30T18:00"),  # clocks go forward on the 29th
        ("mon,thu 20:00 Europe/Paris", "2026-10-22T18:00:01", "2026-10-26T19:00"),  # and back on the 25th
        ("sun 02:30 Europe/Paris", "2026-03-22T01:30:01", "2026-03-29T01:30"),  # no such time: 03:30
        ("sun 02:30 Europe/Paris", "2026-10-18T00:30:01", "2026-10-25T00:30"),  # twice that night: the first
        ("sun 02:30 Europe/Paris", "2026-10-25T00:30:01", "2026-11-01T01:30"),  # and not the second too
        ("mon,thu 20:00 UTC", "2026-03-26T19:00", "2026-03-30T20:00"),  # an hour is no turn
    ],
)
def test_weekday_deadlines_keep_their_local_time(schedule, now, deadline):
    assert read_schedule(schedule).next_deadline(at(now)) == at(deadline)


def test_an_interval_does_not_drift_by_the_time_that_resolving_takes():
    schedule, last = read_schedule("3d"), at("2026-03-02T20:00")

    assert schedule.next_deadline(last + timedelta(seconds=4), last=last) == at("2026-03-05T20:00")
    assert schedule.next_deadline(last + timedelta(days=1), last=last) == at("2026-03-06T20:00")
    assert schedule.next_deadline(last, share=1 / 3) == at("2026-03-03T20:00")
