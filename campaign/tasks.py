"""The heartbeat: take in waiting mail, resolve what is due, send what is owed. Every job is safe to repeat."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from django.db import connection
from django.utils import timezone

from campaign import expiry
from campaign.archive import nightly
from campaign.mail.imap import polling
from campaign.mail.inbound import inbox
from campaign.mail.outbound import outbox, plain, reminders
from campaign.turns.resolution import Outcome, resolve_turn
from campaign.turns.selectors import campaigns_due
from campaign.turns.signals import work_waiting
from campaign.turns.uptime import LISTENER, record_beat
from campaign.turns.windows import campaigns_to_remind, remind

log = logging.getLogger(__name__)

BEAT_SECONDS = 1.0
REST_SECONDS = 15.0  # before the thread tries a job that raised again


@dataclass(frozen=True)
class Job:
    name: str
    waiting: Callable[[], list[int]]  # the campaigns, people, mails or tables that need it
    run: Callable[[int], object]
    threads: int


def campaigns_to_advance() -> list[int]:
    now = timezone.now()
    return list(dict.fromkeys([*campaigns_due(now), *inbox.campaigns_with_mail(), *campaigns_to_remind(now)]))


def advance(campaign_id: int) -> Outcome:
    """Reads a campaign's mail, then resolves its turn if that is due."""
    inbox.read_mail(campaign_id)
    remind(campaign_id)
    return resolve_turn(campaign_id, unread_before=inbox.unread_before, mailbox=polling.state_since)


JOBS = (
    Job("mailbox", polling.mailboxes_due, polling.poll_if_due, threads=1),
    Job("turns", campaigns_to_advance, advance, threads=4),
    Job("reports", outbox.campaigns_behind, outbox.follow_journal, threads=2),
    Job("reminders", reminders.people_due, reminders.remind, threads=1),
    Job("mail", outbox.owed, outbox.send, threads=2),
    Job("links", plain.owed, plain.send, threads=1),  # apart, so that signing in never waits behind a turn's reports
    Job("expiry", expiry.tables_to_sweep, expiry.sweep, threads=1),
    Job("backups", nightly.due, nightly.take, threads=1),
)


def work_to_do() -> Iterator[tuple[Job, int]]:
    """Each list is drawn up only when its turn comes, so it holds what the jobs before it have just made."""
    for job in JOBS:
        for id in job.waiting():
            yield job, id


def heartbeat() -> None:
    """One beat, with all its work done here and now."""
    record_beat()
    for job, id in work_to_do():
        attempt(job, id)


def attempt(job: Job, id: int) -> bool:
    try:
        job.run(id)
    except Exception:
        log.exception("The %s job failed for %s. It will be tried again.", job.name, id)
        return False
    return True


class Heartbeat(threading.Thread):
    """Beats for `serve` when there is no broker.

    It only hands work out, to threads that each kind of job has for itself, so that neither a slow mail server
    nor one stuck campaign delays a deadline.
    """

    def __init__(self) -> None:
        super().__init__(name="heartbeat", daemon=True)
        self.beating = threading.Event()  # set by the first beat
        self._woken, self._stopping = threading.Event(), threading.Event()
        self._pools = {job: ThreadPoolExecutor(job.threads, job.name) for job in JOBS}
        self._busy: set[tuple[Job, int]] = set()
        self._resting: dict[tuple[Job, int], float] = {}
        self._recorded_at = 0.0

    def wake(self, **_signal: object) -> None:
        self._woken.set()

    def stop(self) -> None:
        """Waits for the jobs under way. Those not begun are found again at the next start."""
        self._stopping.set()
        self.wake()
        if self.is_alive():
            self.join()
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)

    def run(self) -> None:
        work_waiting.connect(self.wake)
        while not self._stopping.is_set():
            self._woken.clear()
            try:
                self._beat()
            except Exception:
                log.exception("The heartbeat missed a beat.")
                connection.close()
            self._woken.wait(BEAT_SECONDS)
        work_waiting.disconnect(self.wake)
        connection.close()

    def _beat(self) -> None:
        now = time.monotonic()
        if not self.beating.is_set():
            outbox.retry_now()
            plain.retry_now()
        if not self.beating.is_set() or now - self._recorded_at >= BEAT_SECONDS:
            record_beat(after_restart=not self.beating.is_set())
            self._recorded_at = now
            self.beating.set()
        for work, until in list(self._resting.items()):
            if until <= now:
                del self._resting[work]
        for work in work_to_do():
            if work not in self._busy and work not in self._resting:
                self._busy.add(work)
                self._pools[work[0]].submit(self._work, *work)

    def _work(self, job: Job, id: int) -> None:
        try:
            if not attempt(job, id):
                self._resting[job, id] = time.monotonic() + REST_SECONDS
        finally:
            self._busy.discard((job, id))
            connection.close()


class ListenerWatch(threading.Thread):
    """Records that the SMTP listener is up, for a `serve` that leaves the heartbeat to Celery."""

    def __init__(self, listener: threading.Thread) -> None:
        super().__init__(name="listener watch", daemon=True)
        self._listener, self._stopping = listener, threading.Event()
        # Before any mail comes in: what arrives after a missed deadline must find the break on record.
        record_beat(LISTENER, after_restart=True)

    def stop(self) -> None:
        self._stopping.set()
        if self.is_alive():
            self.join()

    def run(self) -> None:
        while not self._stopping.wait(BEAT_SECONDS) and self._listener.is_alive():
            try:
                record_beat(LISTENER)
            except Exception:
                log.exception("The listener's beat was not recorded.")
                connection.close()
        connection.close()
