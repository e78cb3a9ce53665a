"""The faults. Each breaks one target, leaves it broken for a while, and returns once it works again."""

import os
import random
import re
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from campaign.management.drill.disk import UNTRIED, Disk
from campaign.management.drill.people import Players
from campaign.management.rig import Mood, Postgres, Process, RabbitMQ, Redis, RigError, Sink
from campaign.management.rig.processes import PATIENCE_SECONDS

MEAN_GAP, SHORTEST, LONGEST = 1.5, 0.2, 3.0  # seconds: between two faults, and of one
WAIT_FOR_MAIL = 5.0
# The last words of a process that another fault caught as it was starting.
FAILED_START = re.compile("^DATABASE_URL: |^The database failed: |Could not start worker processes")
MAIL_FAULTS = {
    "mail server away": Mood.AWAY,
    "mail server refusing": Mood.BUSY,
    "mail server hanging": Mood.HANGING,
    "mail server dropping": Mood.DROPPING,
}


@dataclass(frozen=True)
class Fault:
    name: str
    target: str  # which suffers one fault at a time
    strike: Callable[[float], None]  # takes the seconds that it lasts


@dataclass(frozen=True)
class Blow:
    fault: Fault
    gap: float
    seconds: float


def plan(faults: Sequence[Fault], count: int, seed: int) -> list[Blow]:
    """Every kind comes once before any comes again, so that even a short drill has them all."""
    chance, blows = random.Random(seed), list[Blow]()
    names = sorted({fault.name for fault in faults})
    while len(blows) < count:
        for name in chance.sample(names, len(names)):
            fault = chance.choice([fault for fault in faults if fault.name == name])
            blows.append(Blow(fault, chance.expovariate(1 / MEAN_GAP), chance.uniform(SHORTEST, LONGEST)))
    return blows[:count]


class Saboteur:
    """Also does what systemd would: it starts a killed process again, until that succeeds."""

    def __init__(self, ending: threading.Event) -> None:
        self._ending = ending
        self._locks: dict[str, threading.Lock] = {}
        self.deaths: list[str] = []  # of processes that ended though nobody killed them
        self.full_disk: list[tuple[float, float]] = []

    def on_mail(self, sink: Sink) -> list[Fault]:
        return [Fault(name, "mail", partial(self._upset, sink, mood)) for name, mood in MAIL_FAULTS.items()]

    def on_processes(self, name: str, processes: Sequence[Process]) -> list[Fault]:
        return [Fault(f"{name} killed", process.name, partial(self._kill, process)) for process in processes]

    def on_children(self, workers: Sequence[Process]) -> list[Fault]:
        return [Fault("worker's child killed", worker.name, partial(self._kill_child, worker)) for worker in workers]

    def on_database(self, database: Postgres) -> list[Fault]:
        return [
            Fault("database restarted", "database", partial(self._restart, database.process, database.stop)),
            Fault("database crashed", "database", partial(self._restart, database.process, database.crash)),
        ]

    def on_broker(self, broker: Redis | RabbitMQ, queues: Sequence[str]) -> list[Fault]:
        return [
            Fault("broker emptied", "broker", partial(self._empty, broker, queues)),
            Fault("broker killed", "broker", partial(self._restart, broker.process, broker.process.kill)),
        ]

    def on_disk(self, disk: Disk, serve: Process, players: Players) -> list[Fault]:
        fill = partial(self._fill, disk, serve, players)
        return [
            Fault(name, serve.name, partial(fill, kills))
            for name, kills in (("disk full", False), ("serve killed on a full disk", True))
            if disk.kind != UNTRIED
        ]

    def supervise(self, process: Process) -> None:
        while not self._ending.wait(0.5):
            with self._handling(process):
                pass

    @contextmanager
    def _handling(self, process: Process) -> Iterator[None]:
        """It is running, and nobody else starts it meanwhile."""
        with self._locks.setdefault(process.name, threading.Lock()):
            if not (process.is_alive or self._ending.is_set()):
                if not FAILED_START.search(process.last_words().rpartition("\n")[2]):
                    self.deaths.append(f"{process.name} ended by itself. It said:\n{process.last_words()}")
                self._revive(process)
            yield

    def _kill(self, process: Process, seconds: float) -> None:
        with self._handling(process):
            self._restart(process, process.kill, seconds)

    def _kill_child(self, worker: Process, seconds: float) -> None:
        while not self._ending.wait(0.1):
            with self._handling(worker), suppress(ProcessLookupError, FileNotFoundError):
                if children := worker.children():
                    os.kill(children[int(seconds * 1000) % len(children)], signal.SIGKILL)
                    return

    def _restart(self, process: Process, stop: Callable[[], None], seconds: float) -> None:
        stop()
        self._ending.wait(seconds)
        self._revive(process)

    def _revive(self, process: Process) -> None:
        """Vedette's processes refuse to start while the database is down."""
        end = time.monotonic() + PATIENCE_SECONDS
        while not self._ending.is_set():
            process.start(wait=False)
            if not self._ending.wait(0.2) and process.is_ready() and process.is_alive:
                return
            if time.monotonic() > end:
                raise RigError(f"{process.name} would not start again. It said:\n{process.last_words()}")

    def _empty(self, broker: Redis | RabbitMQ, queues: Sequence[str], seconds: float) -> None:
        """Again and again: the queues are often empty already."""
        end = time.monotonic() + seconds
        while time.monotonic() < end and not self._ending.wait(0.05):
            broker.empty(queues)

    def _upset(self, sink: Sink, mood: Mood, seconds: float) -> None:
        before = sink.mistreated
        sink.behave(mood)
        self._ending.wait(seconds)
        # Mail comes in bursts, and a fault that meets none shows nothing.
        end = time.monotonic() + WAIT_FOR_MAIL
        while mood is not Mood.AWAY and sink.mistreated == before and time.monotonic() < end:
            if self._ending.wait(0.1):
                break
        sink.behave(Mood.WORKING)

    def _fill(self, disk: Disk, serve: Process, players: Players, kills: bool, seconds: float) -> None:
        with self._handling(serve):
            if self._ending.is_set():
                return
            with disk.full(serve):
                began = time.time()
                players.hurrying.set()
                # It stays full until someone has tried each door.
                while len({each.door for each in players.attempts if each.began > began}) < 2:
                    if self._ending.wait(0.1) or not serve.is_alive:
                        break
                players.hurrying.clear()
                self._ending.wait(seconds)
                self.full_disk.append((began, time.time()))
                if kills:
                    serve.kill()
            if kills:
                self._revive(serve)
