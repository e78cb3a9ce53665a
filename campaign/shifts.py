"""A shift: one second's work at a job, on whatever the database says is waiting for it.

Nobody is handed a campaign or a mail, so nothing is lost with a worker or a broker, and any number may work at once.
"""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass

from django.db import Error as DatabaseFailure
from django.db import connection

from campaign import logs

log = logging.getLogger(__name__)

SHIFT_SECONDS = 1.0  # then the worker is free for another job, and the list is drawn up afresh
REST_SECONDS = 10.0  # before this process tries again what raised


@dataclass(frozen=True)
class Job:
    name: str
    waiting: Callable[[], list[int]]  # the campaigns, people, mails or tables that need it, the most pressing first
    run: Callable[[int], object]
    threads: int  # in `serve`
    every: float = 0.0  # seconds between two looks, for a list that is dear to draw up and in no hurry
    during_shift: Callable[[], AbstractContextManager[object]] = nullcontext


def attempt(job: Job, id: int) -> bool:
    with logs.in_job(job.name, id):
        try:
            job.run(id)
        except Exception:
            log.exception("The %s job failed for %s. It will be tried again.", job.name, id)
            return False
    return True


class Crew:
    """The threads of one process that work at one job."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._lock = threading.Lock()
        self._in_hand: set[int] = set()
        self._free_at: dict[int, float] = {}  # for what was tried, and may still be waiting
        self._looked_at = -math.inf

    def look(self) -> list[int]:
        """For a beat: what there is to do, if it is time to look again."""
        if time.monotonic() - self._looked_at < self.job.every:
            return []
        ids = self.to_do()
        # While there is work, every beat looks.
        self._looked_at = -math.inf if ids else time.monotonic()
        return ids

    def to_do(self) -> list[int]:
        """What is still waiting after a try goes last, or a few campaigns that never finish would fill every shift."""
        ids, now = self.job.waiting(), time.monotonic()
        with self._lock:
            free_at = self._free_at = {id: self._free_at[id] for id in ids if id in self._free_at}
            free = [id for id in ids if id not in self._in_hand and free_at.get(id, now) <= now]
            return sorted(free, key=lambda id: free_at.get(id, -math.inf))

    def work_shift(self) -> bool:
        """Whether time ran out before the work did."""
        ids = self.to_do()
        ends_at = time.monotonic() + SHIFT_SECONDS
        with self.job.during_shift():
            for id in ids:
                with self._claim(id) as is_ours:
                    if not is_ours:
                        continue
                    rest = 0.0 if attempt(self.job, id) else REST_SECONDS
                    with self._lock:
                        self._free_at[id] = time.monotonic() + rest
                if time.monotonic() >= ends_at:
                    return True
        return False

    @contextmanager
    def _claim(self, id: int) -> Iterator[bool]:
        """What another has in hand is passed over. If all waited for it, one stuck campaign would take every worker."""
        with self._lock:
            if is_free := id not in self._in_hand and self._free_at.get(id, -math.inf) <= time.monotonic():
                self._in_hand.add(id)
        if not is_free:
            yield False
            return
        try:
            with _claim_among_processes(f"{self.job.name} {id}") as is_ours:
                yield is_ours
        finally:
            self._in_hand.discard(id)


@contextmanager
def _claim_among_processes(work: str) -> Iterator[bool]:
    """A lock of the session, which falls the moment its process dies. SQLite has one writer at a time in any case."""
    if connection.vendor != "postgresql":
        yield True
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(hashtextextended(%s, 0))", [work])
        [is_ours] = cursor.fetchone()
    try:
        yield is_ours
    finally:
        if is_ours:
            _release_claim()


def _release_claim() -> None:
    with suppress(DatabaseFailure), connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_unlock_all()")
        return
    connection.close()  # the lock goes with the session
