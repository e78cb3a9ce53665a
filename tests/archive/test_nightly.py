from datetime import UTC, datetime, timedelta

import pytest
from django.core import mail

from campaign.archive import backups, nightly
from campaign.archive.backup_files import BackupError
from campaign.mail.outbound import plain
from campaign.roster.services import Contact, enrol, set_rights
from tests.playing import Clock

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


class Disk:
    """Stands in for the making of a backup, which has tests of its own."""

    def __init__(self, folder):
        self.folder, self.tries, self.is_full = folder, [], False

    def back_up(self, target):
        self.tries.append(target.name)
        if self.is_full:
            raise BackupError("No space left on device.")
        target.write_text("a backup")

    @property
    def stamps(self):
        return sorted(path.stem.partition("nightly-")[2] for path in self.folder.iterdir())


@pytest.fixture
def clock(monkeypatch):
    clock = Clock(monkeypatch)
    clock.now = datetime(2030, 3, 29, 12, tzinfo=UTC)  # Paris puts its clocks forward on the 31st
    return clock


@pytest.fixture
def disk(db, clock, tmp_path, settings, monkeypatch):
    settings.VEDETTE_HOME, settings.VEDETTE_BACKUPS = tmp_path, tmp_path / "nights"
    settings.VEDETTE_ZONE = "Europe/Paris"
    monkeypatch.setattr(nightly, "connection", type("Embedded", (), {"vendor": "sqlite"}))
    disk = Disk(tmp_path / "nights")
    monkeypatch.setattr(backups, "back_up", disk.back_up)
    return disk


def run(clock, length, step=HOUR / 4):
    for _beat in range(length // step):
        for id in nightly.due():
            nightly.take(id)
        clock.now += step


def test_with_no_folder_there_is_no_backup(disk, settings):
    settings.VEDETTE_BACKUPS = None
    assert (nightly.due(), nightly.latest(), nightly.status().folder) == ([], None, None)


def test_one_is_taken_at_once_and_then_at_three_each_night(disk, clock):
    run(clock, 3 * DAY)

    assert [name.partition("nightly-")[2] for name in disk.tries] == [
        "2030-03-29-120000Z.backup",
        "2030-03-30-020000Z.backup",
        "2030-03-31-010000Z.backup",
        "2030-04-01-010000Z.backup",
    ]
    assert nightly.latest() == datetime(2030, 4, 1, 1, tzinfo=UTC)


def test_a_night_that_was_missed_is_made_up_at_once(disk, clock):
    run(clock, HOUR)
    clock.now += 2 * DAY
    run(clock, HOUR)
    assert disk.stamps == ["2030-03-29-120000Z", "2030-03-31-130000Z"]


def test_seven_days_four_weeks_and_six_months_are_kept(disk, clock):
    clock.now = datetime(2030, 1, 1, 12, tzinfo=UTC)
    run(clock, 227 * DAY, DAY)  # until Thursday 15 August

    months, sundays = ["03-31", "04-30", "05-31", "06-30", "07-31"], ["07-28", "08-04"]
    days = [f"08-{day:02}" for day in range(9, 16)]
    assert [stamp[5:10] for stamp in disk.stamps] == sorted([*months, *sundays, *days])


def test_nobody_elses_file_is_removed(disk, clock):
    disk.folder.mkdir()
    others = {"notes.txt", "vedette-2020-01-01-030000Z.backup", "vedette-000000-nightly-2030-03-29-110000Z.backup"}
    for name in others:
        (disk.folder / name).touch()
    run(clock, 20 * DAY, DAY)

    assert len(disk.tries) == 20
    assert others < {path.name for path in disk.folder.iterdir()}


def test_a_clock_that_leaps_and_comes_back_costs_no_backups(disk, clock):
    run(clock, 3 * DAY, DAY)
    clock.now += 3650 * DAY
    run(clock, DAY, DAY)
    clock.now -= 3650 * DAY
    run(clock, DAY, DAY)

    assert [stamp[:10] for stamp in disk.stamps] == [
        "2030-03-29",
        "2030-03-30",
        "2030-03-31",
        "2030-04-02",
        "2040-03-29",
    ]


def test_a_failure_is_tried_hourly_and_mailed_daily(disk, clock):
    set_rights(enrol(Contact("op@example.org")), is_operator=True)
    run(clock, 14 * HOUR)
    disk.is_full, disk.tries = True, []
    run(clock, 30 * HOUR)
    for id in plain.owed():
        plain.send(id)

    assert 24 <= len(disk.tries) <= 31
    assert [(sent.to, sent.subject) for sent in mail.outbox] == [(["op@example.org"], "The nightly backup failed")] * 2
    assert "No space left on device." in mail.outbox[0].body
    assert "29 March 2030" in mail.outbox[0].body
    assert (nightly.status().failure, disk.stamps) == ("No space left on device.", ["2030-03-29-120000Z"])

    disk.is_full = False
    nightly.try_again()
    run(clock, HOUR / 4)
    assert (nightly.status().failure, nightly.status().count) == ("", 2)


def test_it_rests_even_when_its_note_cannot_be_written(disk, clock, tmp_path):
    (tmp_path / "nightly.json").mkdir()
    disk.is_full = True
    run(clock, HOUR)
    assert len(disk.tries) == 1
