"""Who is using the embedded database. A restore replaces it only when nobody is.

Writing into it under a running process would not do: that process holds ids, caches and a key from the old one. So
`serve` stops, and starts again as a new program once the restore is over.
"""

import _thread
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO

from django.core.files import locks

from campaign.environment import BadSetting

IN_USE, RESTORING = "in-use.lock", "restore.lock"
PATIENCE = 45.0  # seconds: `serve` finishes the mail that it is sending
_GLANCE = 0.25

_restarting = threading.Event()


@cache
def occupy(home: Path) -> IO[bytes]:
    """For as long as this process lives."""
    lock = (home / IN_USE).open("ab")
    locks.lock(lock, locks.LOCK_SH)
    return lock


def wait_for_restore(home: Path) -> None:
    with suppress(OSError), (home / RESTORING).open("rb") as lock:
        locks.lock(lock, locks.LOCK_SH)


@contextmanager
def vacated(home: Path) -> Iterator[None]:
    with (home / RESTORING).open("ab") as asking, (home / IN_USE).open("ab") as in_use:
        locks.lock(asking, locks.LOCK_EX)
        end = time.monotonic() + PATIENCE
        while not locks.lock(in_use, locks.LOCK_EX | locks.LOCK_NB):
            if time.monotonic() > end:
                raise BadSetting(
                    "Another Vedette command, a Celery worker or a WSGI server is using the database. "
                    "Stop it, and try again. Nothing was changed."
                )
            time.sleep(_GLANCE)
        yield


@contextmanager
def restartable(home: Path, environment: Mapping[str, str]) -> Iterator[None]:
    """Around `serve`. It keeps its process id, so whatever supervises it sees no stop."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background starts with it ignored
    try:
        threading.Thread(target=_watch, args=[home], name="restore watch", daemon=True).start()
        yield
    except KeyboardInterrupt:
        if not _restarting.is_set():
            raise
    if _restarting.is_set():
        print("A backup is being restored. Vedette will start again by itself.", flush=True)
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], environment)


def _watch(home: Path) -> None:
    while not _is_restoring(home):
        time.sleep(_GLANCE)
    _restarting.set()
    _thread.interrupt_main()  # as Ctrl-C does


def _is_restoring(home: Path) -> bool:
    with suppress(OSError), (home / RESTORING).open("rb") as lock:
        return not locks.lock(lock, locks.LOCK_SH | locks.LOCK_NB)
    return False
