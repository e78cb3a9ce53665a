"""The nightly backup of the embedded database, into VEDETTE_BACKUPS."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import msgspec
from django.conf import settings
from django.core.files import locks
from django.db import connection
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign.archive import backups
from campaign.archive.backup_files import BackupError
from campaign.archive.backup_letters import failure_report
from campaign.mail.outbound import plain
from campaign.roster.languages import speaking
from campaign.roster.models import Person

log = logging.getLogger(__name__)

NIGHT = time(3)
REST = timedelta(hours=1)  # between two looks at the folder, and so between two tries
KEPT = {"%Y-%m-%d": 7, "%G-%V": 4, "%Y-%m": 6}  # the last backup of so many days, weeks and months


@dataclass(frozen=True)
class Status:
    folder: Path | None  # none if there are no nightly backups
    latest: datetime | None
    count: int
    failure: str  # why the last try failed, in English


class Look(msgspec.Struct, frozen=True):
    """The last look at the folder. It is noted in VEDETTE_HOME, so that no beat waits for a drive that has gone."""

    folder: str
    at: datetime
    failure: str


_unwritten: dict[Path, Look] = {}  # when the disk is too full even for that note


def latest() -> datetime | None:
    return status().latest


def status() -> Status:
    if (folder := _folder()) is None:
        return Status(None, None, 0, "")
    made, look = _made_in(folder), _last_look(folder)
    return Status(folder, max(made, default=None), len(made), look.failure if look else "")


def due() -> list[int]:
    if (folder := _folder()) is None:
        return []
    now, look = timezone.now(), _last_look(folder)
    return [] if look and max(now - REST, _last_night(now)) <= look.at <= now else [0]


def take(_id: int = 0) -> None:
    """Safe to repeat and to race."""
    if (folder := _folder()) is None:
        return
    with Path(settings.VEDETTE_HOME, "nightly.lock").open("ab") as lock:
        if not (locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB) and due()):
            return
        now, failure = timezone.now(), "An unexpected error, which is in the log."
        try:
            _take_if_owed(folder, now)
            failure = ""
        except BackupError as error:
            failure = str(error)
        finally:
            _note(Look(str(folder), now, failure))
            if failure:
                log.error("The nightly backup failed. %s", failure)
                _tell_operators(failure, now)


def try_again() -> None:
    """At the next beat, for an operator who has just mended the folder."""
    _unwritten.pop(_note_path(), None)
    _note_path().unlink(missing_ok=True)


def to_keep(moments: list[datetime]) -> set[datetime]:
    """By how many there are and not by their age, so that neither a long stop nor a wrong clock clears the folder."""
    zone, kept = ZoneInfo(settings.VEDETTE_ZONE), set()
    for period, most in KEPT.items():
        last_of_each = {moment.astimezone(zone).strftime(period): moment for moment in sorted(moments)}
        kept.update(sorted(last_of_each.values())[-most:])
    return kept


def _take_if_owed(folder: Path, now: datetime) -> None:
    if any(moment >= _last_night(now) for moment in _made_in(folder)):
        return
    backups.make_folder(folder)
    _remove(list(folder.glob(f".{_prefix()}*{backups.SUFFIX}{backups.PARTIAL}")))
    backups.back_up(folder / f"{_prefix()}{backups.stamp(now)}{backups.SUFFIX}")
    made = _made_in(folder)
    _remove([made[moment] for moment in made.keys() - to_keep(list(made))])


def _remove(paths: list[Path]) -> None:
    for path in paths:
        try:
            path.unlink()
        except OSError as error:
            log.warning("The old backup %s cannot be removed: %s.", path, error.strerror)


def _made_in(folder: Path) -> dict[datetime, Path]:
    """But for those dated in the future by a clock that was wrong: they must not pass for tonight's."""
    made, name = {}, f"{_prefix()}{backups.STAMP}{backups.SUFFIX}"
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(ValueError):
                made[datetime.strptime(path.name, name).replace(tzinfo=UTC)] = path
    return {moment: path for moment, path in made.items() if moment <= timezone.now()}


def _prefix() -> str:
    """Its mark comes from the secret key, so that sites which share a folder never remove each other's backups."""
    return f"vedette-{salted_hmac('backups', '', algorithm='sha256').hexdigest()[:6]}-nightly-"


def _last_night(now: datetime) -> datetime:
    zone = ZoneInfo(settings.VEDETTE_ZONE)
    today = now.astimezone(zone).date()
    nights = (datetime.combine(day, NIGHT, zone).astimezone(UTC) for day in (today, today - timedelta(days=1)))
    return next(night for night in nights if night <= now)


def _folder() -> Path | None:
    return Path(settings.VEDETTE_BACKUPS) if settings.VEDETTE_BACKUPS and connection.vendor == "sqlite" else None


def _note_path() -> Path:
    return Path(settings.VEDETTE_HOME, "nightly.json")


def _last_look(folder: Path) -> Look | None:
    try:
        look = _unwritten.get(_note_path()) or msgspec.json.decode(_note_path().read_bytes(), type=Look)
    except (OSError, msgspec.DecodeError):
        return None
    return look if look.folder == str(folder) else None


def _note(look: Look) -> None:
    _unwritten[_note_path()] = look
    with suppress(OSError):
        _note_path().write_bytes(msgspec.json.encode(look))
        del _unwritten[_note_path()]


def _tell_operators(cause: str, now: datetime) -> None:
    for operator in Person.objects.filter(is_operator=True):
        with speaking(operator.language):
            key = f"backup failed {_last_night(now):%Y-%m-%d} {operator.id}"
            plain.post(to=operator.address, report=failure_report(cause, latest(), operator.zone), key=key)
