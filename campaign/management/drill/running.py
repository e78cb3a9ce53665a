"""One drill, from an empty folder to its verdict."""

import shutil
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec

from campaign.management.drill import audit
from campaign.management.drill.disk import Disk
from campaign.management.drill.doors import Mailboxes
from campaign.management.drill.faults import Blow, Fault, Saboteur, plan
from campaign.management.drill.people import Players, Referee
from campaign.management.drill.records import Cast, Evidence, Journal
from campaign.management.rig import Installation, Postgres, RabbitMQ, Redis, RigError, Sink, workspace

T = TypeVar("T")
Show = Callable[[int, int], object]

BROKERS: dict[str, type[Redis] | type[RabbitMQ]] = {"redis": Redis, "rabbitmq": RabbitMQ}
MODES = (*BROKERS, "embedded")
VOLLEY = 12  # after this many faults, the next waits until a turn has resolved
PATIENCE_SECONDS = 600.0  # a mail that failed seven times waits 320 seconds for its next try
_INSIDE = "import django; django.setup(); from campaign.management.drill.inside import main; main()"


class Result(msgspec.Struct):
    on: str
    seed: int
    seconds: int
    faults: dict[str, int]
    full_disk: str | None
    figures: dict[str, int]
    breaches: list[str]


class Stalled(Exception):
    pass


def run_drill(on: str, count: int, seed: int, show: Show = lambda *_: None, logs: Path | None = None) -> Result:
    """Raises RigError if the installation cannot be set up. `logs` is a folder to keep its logs in."""
    with workspace() as folder, ExitStack() as leaving:
        if logs:
            leaving.callback(_keep_logs, folder, logs / on)
        return _Drill(on, folder, leaving, count, seed).run(show)


def _keep_logs(folder: Path, kept: Path) -> None:
    kept.mkdir(parents=True, exist_ok=True)
    for log in folder.glob("*/*.log"):
        shutil.copy(log, kept)


class _Drill:
    def __init__(self, on: str, folder: Path, leaving: ExitStack, count: int, seed: int) -> None:
        self.on, self.seed, self.began, self.ending = on, seed, time.monotonic(), threading.Event()
        self.saboteur, self.struck = Saboteur(self.ending), Counter[str]()
        self.threads, self.tasks = ThreadPoolExecutor(64, "drill"), list[Future[None]]()
        self.sink = leaving.enter_context(Sink())
        self.mailboxes = Mailboxes(self.sink)
        self.disk: Disk | None = None
        faults = self._on_celery(folder, leaving) if on in BROKERS else self._embedded(folder, leaving, count)
        self.blows = plan(faults, count, seed)
        leaving.callback(self._end)

    def _on_celery(self, folder: Path, leaving: ExitStack) -> list[Fault]:
        broker = BROKERS[self.on](folder)
        leaving.enter_context(broker)
        database = leaving.enter_context(Postgres(folder))
        self._install(leaving, Installation(folder, database=database.url, broker=broker.url, mail=self.sink.url))
        workers, beats = [self.vedette.worker() for _ in "12"], [self.vedette.beat() for _ in "12"]
        return [
            *self.saboteur.on_processes("serve", [self.serve]),
            *self.saboteur.on_processes("worker", workers),
            *self.saboteur.on_children(workers),
            *self.saboteur.on_processes("beat", beats),
            *self.saboteur.on_database(database),
            *self.saboteur.on_broker(broker, self.cast.queues),
            *self.saboteur.on_mail(self.sink),
        ]

    def _embedded(self, folder: Path, leaving: ExitStack, count: int) -> list[Fault]:
        self.disk = leaving.enter_context(Disk(folder, megabytes=100 + 2 * count))
        self._install(leaving, Installation(folder, home=self.disk.home, mail=self.sink.url))
        return [
            *self.saboteur.on_processes("serve", [self.serve]),
            *self.saboteur.on_disk(self.disk, self.serve, self.players),
            *self.saboteur.on_mail(self.sink),
        ]

    def _install(self, leaving: ExitStack, vedette: Installation) -> None:
        self.vedette = leaving.enter_context(vedette)
        self.cast, self.serve = self._inside("set-up", Cast), vedette.serve()
        self.players = Players(self.cast, self.mailboxes, vedette.web_port, vedette.smtp_port, self.ending)
        self.referee = Referee(self.cast, vedette.web_port, self.ending)

    def _inside(self, errand: str, shape: type[T]) -> T:
        return msgspec.json.decode(self.vedette.python("-c", _INSIDE, errand), type=shape)

    def run(self, show: Show) -> Result:
        for process in self.vedette.processes:
            process.start(wait=False)
        for process in self.vedette.processes:
            process.wait_until_ready()
        for process in self.vedette.processes:
            self._begin(partial(self.saboteur.supervise, process))
        playing = [self._begin(part) for part in self.players.parts(self.seed)]
        self._begin(self.referee.watch)
        stalls = []
        try:
            self._await(self._is_under_way, "the first orders to be taken")
            self._strike(self.blows, show)
            self._settle(playing)
        except Stalled as stall:
            stalls.append(str(stall))
        self._end()
        evidence = self._evidence()
        return Result(
            on=self.on,
            seed=self.seed,
            seconds=round(time.monotonic() - self.began),
            faults=dict(sorted(self.struck.items())),
            full_disk=self.disk.kind if self.disk else None,
            figures=audit.figures(evidence),
            breaches=[*self.saboteur.deaths, *stalls, *audit.breaches(evidence)],
        )

    def _strike(self, blows: Sequence[Blow], show: Show) -> None:
        """Faults on different targets overlap."""
        under_way: dict[str, Future[None]] = {}
        for start in range(0, len(blows), VOLLEY):
            turns = self._turns_reported()
            for blow in blows[start : start + VOLLEY]:
                if earlier := under_way.get(blow.fault.target):
                    self._await(earlier.done, f"{blow.fault.target} to work again")
                time.sleep(blow.gap)
                under_way[blow.fault.target] = self._begin(partial(blow.fault.strike, blow.seconds))
                self.struck[blow.fault.name] += 1
                show(self.struck.total(), len(blows))
            # On a slow machine, faults could otherwise come so thick that nothing is ever there to be lost.
            self._await(partial(self._has_moved_on, turns), "another turn to resolve and be reported")
        self._await(lambda: all(each.done() for each in under_way.values()), "everything to work again")

    def _settle(self, playing: Sequence[Future[None]]) -> None:
        """Nothing is nudged from here on, but for the referee's word on a held turn."""
        self.players.leaving.set()
        self._await(lambda: all(each.done() for each in playing), "the last orders to be answered")
        last = self.referee.last_turns
        for order in self.players.orders:
            last[order.player.campaign] = max(order.turn, last.get(order.player.campaign, 0))
        self._await(self._has_all_come, "the last turns, reports and receipts")

    def _is_under_way(self) -> bool:
        has_receipt = any(mail.kind == "receipt" for mail in self.mailboxes.mails())
        return has_receipt and any((o.door, o.outcome) == ("http", "acknowledged") for o in self.players.orders)

    def _turns_reported(self) -> int:
        reports = (self.mailboxes.latest_report(player.address) for player in self.cast.players)
        return sum(report.turn for report in reports if report)

    def _has_moved_on(self, turns: int) -> bool:
        return self._turns_reported() > turns

    def _has_all_come(self) -> bool:
        mails = self.mailboxes.mails()
        reports = {(mail.to, mail.turn) for mail in mails if mail.kind == "report"}
        written = {o.message_id for o in self.players.orders if (o.door, o.outcome) == ("smtp", "acknowledged")}

        def is_reported(turns: dict[str, int]) -> bool:
            owed = ((p.address, n) for p in self.cast.players for n in range(1, turns.get(p.campaign, 1) + 1))
            return reports.issuperset(owed)

        if written - {mail.in_reply_to for mail in mails}:
            return False
        if not is_reported({campaign: turn + 1 for campaign, turn in self.referee.last_turns.items()}):
            return False
        # A campaign may be further on than anyone's orders.
        now = {campaign: self.referee.turn_of(campaign) or 0 for campaign in self.cast.campaigns}
        return all(now.values()) and is_reported(now)

    def _begin(self, work: Callable[[], None]) -> Future[None]:
        self.tasks.append(task := self.threads.submit(work))
        return task

    def _await(self, probe: Callable[[], bool], what: str) -> None:
        end = time.monotonic() + PATIENCE_SECONDS
        while True:
            has_happened = probe()
            try:
                for task in filter(Future.done, self.tasks):
                    task.result()
            except RigError as error:
                raise Stalled(str(error)) from None
            if has_happened:
                return
            if time.monotonic() > end:
                raise Stalled(f"The drill waited {PATIENCE_SECONDS:.0f} seconds for {what}.")
            time.sleep(0.2)

    def _end(self) -> None:
        """Before the servers go: a fault under way might otherwise start one again."""
        self.ending.set()
        self.threads.shutdown()
        for process in self.vedette.processes:
            process.kill()

    def _evidence(self) -> Evidence:
        return Evidence(
            players=self.cast.players,
            orders=self.players.orders,
            attempts=self.players.attempts,
            mails=self.mailboxes.mails(),
            journals=self._inside("journals", list[Journal]),
            full_disk=self.saboteur.full_disk,
        )
