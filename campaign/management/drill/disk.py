"""A disk that can be filled, for the embedded mode."""

import os
import resource
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from campaign.management.rig import Process
from campaign.management.rig.processes import Part, own_folder

REAL = "a real one: a small tmpfs, filled to its last byte (ENOSPC)"
LIMITED = "imitated by RLIMIT_FSIZE, which fails every write (EFBIG), because this user may not mount a tmpfs"
UNTRIED = "not tried, because this system has neither a tmpfs to mount nor prlimit"


class Disk(Part):
    """`kind` says how it fills, and `home` is a folder on it."""

    def __init__(self, folder: Path, megabytes: int) -> None:
        self._parent, self._megabytes = folder, megabytes

    def _set_up(self) -> None:
        self._root = own_folder(self._parent, "disk")
        self.home = self._root / "home"
        self._leaving.callback(self._unmount)
        if sys.platform != "linux":
            self.kind = UNTRIED
        else:
            self.kind = REAL if self._mount() else LIMITED

    def _mount(self) -> bool:
        return _succeeds("mount", "-t", "tmpfs", "-o", f"size={self._megabytes}m,mode=700", "tmpfs", str(self._root))

    def _unmount(self) -> None:
        if self._root.is_mount():
            _succeeds("umount", "--lazy", str(self._root))

    @contextmanager
    def full(self, serve: Process) -> Iterator[None]:
        with self._filled() if self.kind == REAL else _limited(serve.pid):
            yield

    @contextmanager
    def _filled(self) -> Iterator[None]:
        ballast = self._root / "ballast"
        try:
            # It stays open: the last connection to close removes SQLite's files, which would make room.
            with closing(sqlite3.connect(self.home / "vedette.sqlite3", timeout=60, isolation_level=None)) as database:
                self._lock_with_empty_log(database)
                with ballast.open("wb", buffering=0) as filling, suppress(OSError):
                    os.posix_fallocate(filling.fileno(), 0, max(shutil.disk_usage(self._root).free - 2**20, 1))
                    filling.seek(0, os.SEEK_END)
                    while True:
                        filling.write(bytes(4096))
                database.execute("ROLLBACK")
                yield
        finally:
            ballast.unlink(missing_ok=True)

    def _lock_with_empty_log(self, database: sqlite3.Connection) -> None:
        """SQLite reuses its log, which would have room for many more orders on a disk that has none."""
        while True:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            database.execute("BEGIN IMMEDIATE")
            if not (self.home / "vedette.sqlite3-wal").stat().st_size:
                return
            database.execute("ROLLBACK")


@contextmanager
def _limited(pid: int) -> Iterator[None]:
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)


def _succeeds(*command: str) -> bool:
    return bool(shutil.which(command[0])) and not subprocess.run(command, capture_output=True, check=False).returncode
