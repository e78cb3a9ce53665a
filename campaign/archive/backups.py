"""Backing up the embedded database while it is in use."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.db import connection
from django.utils import timezone

from campaign.archive import backup_files
from campaign.archive.backup_files import DATABASE, KEY, SETTINGS, BackupError, Manifest, private, sync

SUFFIX = ".backup"  # not .zip, which some browsers unpack unasked
PARTIAL = ".partial"
STAMP = "%Y-%m-%d-%H%M%SZ"


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime(STAMP)


def own_folder() -> Path:
    return Path(settings.VEDETTE_HOME, "backups")


def back_up(target: Path) -> Manifest:
    """`target` appears whole and checked, or nothing is changed. It replaces only another backup."""
    partial = target.with_name(f".{target.name}{PARTIAL}")
    try:
        if target.exists() and not backup_files.is_backup(target):
            raise BackupError(f"{target} exists and is not a backup. Choose another name.")
        with _scratch() as scratch:
            try:
                _write(partial, scratch)
                manifest = backup_files.check(partial)
                partial.replace(target)
            finally:
                with suppress(OSError):
                    partial.unlink()
        with suppress(OSError):  # some network drives cannot sync a folder
            sync(target.parent)
    except OSError as error:
        raise BackupError(f"{target} could not be written: {error.strerror}.") from None
    return manifest


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BackupError(f"The folder {folder} cannot be created: {error.strerror}.") from None


def _write(partial: Path, scratch: Path) -> None:
    home, made_at = Path(settings.VEDETTE_HOME), timezone.now()
    files = {DATABASE: scratch / DATABASE, KEY: home / KEY}
    if (home / SETTINGS).exists():
        files[SETTINGS] = home / SETTINGS
    if not files[KEY].exists():
        raise BackupError(f"The secret key, {files[KEY]}, is missing.")
    with private(partial) as out:
        _copy_database(files[DATABASE])
        backup_files.pack(files, made_at, out)
    sync(partial)


def _copy_database(copy: Path) -> None:
    source = Path(connection.settings_dict["NAME"])
    try:
        with (
            closing(sqlite3.connect(f"{source.as_uri()}?mode=rw", uri=True, timeout=60)) as live,
            closing(sqlite3.connect(copy)) as still,
        ):
            still.execute("PRAGMA synchronous=OFF")
            live.backup(still)  # in one step, so it is of one moment. With a write-ahead log, no writer waits for it.
            # Or copies of a damaged database would push out the last good ones.
            [verdict] = still.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.OperationalError as error:
        raise BackupError(f"The database could not be copied within {settings.VEDETTE_HOME}: {error}.") from None
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise BackupError(f"The database is damaged ({verdict.splitlines()[-1]}). Restore the last good backup.")


@contextmanager
def _scratch() -> Iterator[Path]:
    """One backup at a time, so each can clear what one that was killed has left."""
    folder = Path(settings.VEDETTE_HOME, "backing-up")
    with folder.with_name("backup.lock").open("ab") as lock:
        locks.lock(lock, locks.LOCK_EX)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(mode=0o700)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
