"""The heartbeat: take in waiting mail, resolve what is due, send what is owed. Every job is safe to repeat."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime, timedelta
from itertools import zip_longest

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from campaign import expiry
from campaign.archive import nightly
from campaign.mail.imap import polling
from campaign.mail.inbound import inbox
from campaign.mail.outbound import mime, outbox, plain, reminders
from campaign.mail.outbound.delays import report_delays
from campaign.shifts import Crew, Job, attempt
from campaign.turns.battles.selectors import parents_to_tend
from campaign.turns.battles.settling import tend_battles
from campaign.turns.resolution import Outcome, resolve_turn
from campaign.turns.selectors import campaigns_due
from campaign.turns.signals import work_waiting
from campaign.turns.uptime import LISTENER, record_beat
from campaign.turns.windows import campaigns_to_remind, remind

log = logging.getLogger(__name__)

BEAT_SECONDS = 1.0
CROWD = 10  # turns due at once, from which their reports give way to them
GIVING_WAY = timedelta(minutes=2)  # at most, so that nothing which lasts can keep reports or receipts back


def campaigns_to_advance() -> list[int]:
    """By turns, so that neither a thousand deadlines keep a receipt waiting, nor a flood of mail a deadline."""
    now = timezone.now()
    # A mail counts by when a door stamps it, not by when it is read. In a rush, the processors go to the doors first.
    written_to = inbox.campaigns_with_mail(before=now - GIVING_WAY if inbox.is_pouring_in(now) else None)
    rows = zip_longest(campaigns_due(now), written_to, campaigns_to_remind(now), parents_to_tend())
    return list(dict.fromkeys(id for row in rows for id in row if id is not None))


def campaigns_to_follow() -> list[int]:
    return outbox.campaigns_behind(but_opened_since=_giving_way_since())


def mail_to_send() -> list[int]:
    worker = os.getpid() if settings.CELERY_BROKER_URL else None
    return outbox.owed(but_opened_since=_giving_way_since(), worker=worker)


def _giving_way_since() -> datetime | None:
    """Reports cost far more than their turn. In a crowd of deadlines, the processors go to the turns first."""
    now = timezone.now()
    return now - GIVING_WAY if len(campaigns_due(now)) >= CROWD else None


def advance(campaign_id: int) -> Outcome:
    """Reads a campaign's mail, then resolves its turn if that is due."""
    tend_battles(campaign_id)  # first, or a mail could concede, on better terms, a battle that is already lost
    inbox.read_mail(campaign_id)
    remind(campaign_id)
    return resolve_turn(
        campaign_id, unread_before=inbox.unread_before, mailbox=polling.state_since, delays=report_delays
    )


JOBS = (
    Job("mailbox", polling.mailboxes_due, polling.poll_if_due, threads=1),
    Job("turns", campaigns_to_advance, advance, threads=4),
    Job("reports", campaigns_to_follow, outbox.follow_journal, threads=2),
    Job("reminders", reminders.people_due, reminders.remind, threads=1, every=5),
    Job("mail", mail_to_send, outbox.send, threads=2, during_shift=mime.one_connection),
    Job("links", plain.owed, plain.send, threads=1),  # apart, so that signing in never waits behind a turn's reports
    Job("expiry", expiry.tables_to_sweep, expiry.sweep, threads=1, every=60),
    Job("backups", nightly.due, nightly.take, threads=1, every=5),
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


def shifts_wanted(crew: Crew) -> int:
    """One for each thing that waits. A list that cannot be drawn up must not stop the other jobs."""
    try:
        return len(crew.look())
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        log.exception("The %s job could not find its work.", crew.job.name)
        return 0


class Heartbeat(threading.Thread):
    """Beats for `serve` when there is no broker.

    It only hands work out, to threads that each kind of job has for itself, so that neither a slow mail server
    nor one stuck campaign delays a deadline.
    """

    def __init__(self) -> None:
        super().__init__(name="heartbeat", daemon=True)
        self.beating = threading.Event()  # set by the first beat
        self._woken, self._stopping = threading.Event(), threading.Event()
        self._pools = {Crew(job): ThreadPoolExecutor(job.threads, job.name) for job in JOBS}
        self._shifts: dict[Crew, list[Future[None]]] = {crew: [] for crew in self._pools}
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
        for crew, pool in self._pools.items():
            shifts = self._shifts[crew] = [shift for shift in self._shifts[crew] if not shift.done()]
            if idle := crew.job.threads - len(shifts):
                shifts += [pool.submit(self._work, crew) for _shift in range(min(idle, shifts_wanted(crew)))]

    def _work(self, crew: Crew) -> None:
        try:
            while crew.work_shift() and not self._stopping.is_set():
                pass
        except Exception:
            log.exception("A shift at the %s job was cut short.", crew.job.name)
        finally:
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
