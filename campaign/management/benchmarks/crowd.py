"""What `storm` and `rush` share: many six-seat campaigns of people, on throwaway servers, with one deadline."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from threading import Lock
from typing import Any

from django.core.management.base import CommandError
from django.db import connection, transaction
from django.db.models import F, Min
from django.utils import timezone

from campaign.mail.models import OutgoingMail
from campaign.mail.outbound.outbox import follow_journal
from campaign.management import rig
from campaign.management.benchmarks import Show, throwaway, worlds
from campaign.roster.models import Campaign
from campaign.roster.services import Contact
from campaign.turns.models import Opening, Uptime
from campaign.turns.schedules import Interval
from campaign.turns.starting import start_campaign
from campaign.turns.uptime import last_beat
from rules.kernel.languages import LANGUAGES
from rules.kernel.seats import lay_seats

SEATS = 6
TURN = timedelta(days=3)
OLDEST_TURN = 3  # the campaigns stand at turn 1, 2 or 3 in equal numbers
FOUNDERS = 2  # processes that set the campaigns up
STALLED_SECONDS = 180  # without any progress, after which a run is given up


@contextmanager
def servers() -> Iterator[tuple[Path, rig.Postgres]]:
    """A folder, and a database that has its tables."""
    with plain_errors(), rig.workspace() as folder, rig.Postgres(folder) as database:
        throwaway.apart(_migrate, throwaway.unseen, home=str(folder / "home"), database_url=database.url)
        yield folder, database


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except rig.RigError as error:
        raise CommandError(str(error)) from None


def _migrate(show: Show) -> None:
    throwaway.prepare()


def share_out(job: Callable[..., Any], show: Show, folder: Path, database: rig.Postgres, count: int) -> list[Any]:
    """Runs `job(show, numbers)` in several processes, and returns what each returned."""
    done, showing = [0] * FOUNDERS, Lock()  # `show` writes lines, which two threads would run together

    def run(share: int) -> Any:
        def show_all(mine: int, _total: int | None) -> None:
            done[share] = mine
            with showing:
                show(sum(done), count)

        numbers = list(range(count * share // FOUNDERS, count * (share + 1) // FOUNDERS))
        return throwaway.apart(job, show_all, home=str(folder / "home"), database_url=database.url, numbers=numbers)

    with ThreadPoolExecutor(FOUNDERS) as pool:
        return list(pool.map(run, range(FOUNDERS)))


@transaction.atomic
def found(number: int) -> Campaign:
    """With a seed, and so a map, of its own. Half of its players read French. Its earlier mail counts as sent."""
    players = [
        (seat.name, Contact(f"{seat.name.lower()}.{number}@bench.invalid", LANGUAGES[place % len(LANGUAGES)]))
        for place, seat in enumerate(lay_seats([], SEATS))
    ]
    campaign = start_campaign(
        loaded=worlds.empires({}),
        slug=f"war-{number}",
        referee=Contact(f"referee.{number}@bench.invalid"),
        players=players,
        schedule=Interval(TURN),
        reminder=timedelta(),  # they would have gone many hours before the deadline
        seed=number,
    )
    follow_journal(campaign.id)
    for _turn in range(number % OLDEST_TURN):
        worlds.give_orders(campaign)
        worlds.resolve(campaign)
    mails = OutgoingMail.objects.filter(opening__campaign=campaign)
    # A turn ago, or a silent seat would be given more time for having only just had its report.
    mails.update(status=OutgoingMail.Status.SENT, sent_at=F("created_at") - TURN)
    return Campaign.objects.get(id=campaign.id)


def start(processes: Sequence[rig.Process]) -> None:
    """Returns once the heartbeat beats, as it is taken to have done since the campaigns began."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # as autovacuum would have over the days of a turn
        cursor.execute("CHECKPOINT")
    for process in processes:
        process.start(wait=False)
    for process in processes:
        process.wait_until_ready()
    watch(lambda: int(last_beat() is not None), 1, "first beats", processes, throwaway.unseen)
    Uptime.objects.update(first_beat=Opening.objects.aggregate(first=Min("opened_at"))["first"])


def set_deadline(*, seconds: float) -> datetime:
    """The same whole second for every open turn. Moving each by its journal would take longer than the wait."""
    deadline = (timezone.now() + timedelta(seconds=math.ceil(seconds) + 1)).replace(microsecond=0)
    Opening.objects.filter(is_open=True).update(deadline=deadline, due_at=deadline)
    return deadline


def watch(count: Callable[[], int], total: int, what: str, processes: Sequence[rig.Process], show: Show) -> float:
    """Waits until `count` reaches `total`, and returns the time at which it was seen to."""
    best, best_at = 0, time.monotonic()
    while (done := count()) < total:
        show(done, total)
        _check(processes)
        if done > best:
            best, best_at = done, time.monotonic()
        elif time.monotonic() - best_at > STALLED_SECONDS:
            said = "".join(f"\n{each.name} said:\n{words}" for each in processes if (words := each.last_words()))
            raise CommandError(f"It stalled at {done:,} of {total:,} {what}.{said}")
        time.sleep(0.25)
    return time.time()


def _check(processes: Sequence[rig.Process]) -> None:
    for process in processes:
        if not process.is_alive:
            raise CommandError(f"{process.name} has stopped. It said:\n{process.last_words()}")


def is_of_kind(delivery: rig.Delivery, kind: str) -> bool:
    """Without parsing it, which would take the processor from what is being timed."""
    return f"\r\nX-Vedette-Kind: {kind}\r\n".encode() in delivery.raw[: delivery.raw.find(b"\r\n\r\n") + 2]


class Count:
    """Of the mails of one kind that have reached the sink."""

    def __init__(self, sink: rig.Sink, kind: str) -> None:
        self.found: list[rig.Delivery] = []
        self._sink, self._kind, self._seen = sink, kind, 0

    def __call__(self) -> int:
        new = self._sink.deliveries[self._seen :]
        self._seen += len(new)
        self.found += [delivery for delivery in new if is_of_kind(delivery, self._kind)]
        return len(self.found)
