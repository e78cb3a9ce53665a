"""The heartbeat under Celery: `celery -A campaign worker` and `celery -A campaign beat`. Nothing else imports this."""

import gc
import logging
import os
import sys
from contextlib import suppress
from typing import Any

import django
from celery import Celery
from celery.beat import Scheduler
from celery.signals import beat_init, setup_logging, worker_init
from django.db import close_old_connections, connection
from kombu import Connection, Producer
from kombu.transport import redis

from campaign.environment import BadSetting, load_environment

try:
    _environment = load_environment()
except BadSetting as error:
    sys.exit(str(error))
if not _environment.broker_url:
    sys.exit("CELERY_BROKER_URL: It is not set. Celery needs it; without a broker, `vedette serve` does the work.")

os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.settings"
os.environ["CELERY_SKIP_CHECKS"] = "1"  # they would load the whole site, which no worker needs
django.setup()

from campaign import tasks  # noqa: E402
from campaign.management.database import prepare_database  # noqa: E402
from campaign.shifts import Crew  # noqa: E402
from campaign.turns.uptime import record_beat  # noqa: E402
from rules.kernel.scenarios import find_ruleset, ruleset_names  # noqa: E402

log = logging.getLogger(__name__)

MOST_QUEUED = 64  # shifts in a job's queue, and so the processes that one beat keeps at that job
PULSE = "turns"  # whose shifts record the beat: it then shows that beat, broker and the workers that matter are all up
_CREWS = {job.name: Crew(job) for job in tasks.JOBS}

# A worker that loses Redis would try to hand its shifts back to it, and die of that. The next beat replaces them.
redis.QoS.restore_at_shutdown = False

app = Celery("vedette", broker=_environment.broker_url)
app.conf.update(
    task_ignore_result=True,
    task_default_queue=PULSE,
    # A worker serves them all unless given --queues or --exclude-queues.
    task_queues={name: {"exchange": name, "routing_key": name} for name in _CREWS},
    task_default_delivery_mode="transient",  # the next beat makes up for whatever a broker forgets
    task_publish_retry=False,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    # Ends a campaign whose rules never return: the exception holds its turn.
    task_soft_time_limit=300,
    task_time_limit=360,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={"global_keyprefix": _environment.broker_prefix},
    beat_scheduler="campaign.celery:Beat",
    CELERY_DB_REUSE_MAX=sys.maxsize,  # or Celery would connect anew for every shift
)


@setup_logging.connect
def keep_our_log(**_signal: object) -> None:
    """With a receiver here, Celery leaves the log as Django set it up, which keeps secrets out."""


@worker_init.connect
def load_rules(**_signal: object) -> None:
    """Before the worker forks, so that its processes share them, and one that is replaced is at work at once."""
    for name in ruleset_names():
        find_ruleset(name)


@worker_init.connect
@beat_init.connect
def check_database(**_signal: object) -> None:
    try:
        prepare_database()
    except BadSetting as error:
        sys.exit(str(error))
    connection.close()  # before the worker forks
    gc.freeze()  # what is loaded by now lives for ever, and need not be searched at each collection


@app.task(name="shift")
def shift(name: str) -> None:
    close_old_connections()
    if name == PULSE:
        record_beat()
    _CREWS[name].work_shift()


class Beat(Scheduler):
    """Every second, tops each job's queue up to a shift for each thing that waits.

    So the broker holds a few dozen messages at most, however much is due and however long the workers are away. They
    name only a job, and nothing here reads the time of day, so a clock that jumps neither drops nor delays them.
    """

    _broker: Connection | None = None

    def tick(self, *_args: Any, **_options: Any) -> float:
        try:
            close_old_connections()
            for name, crew in _CREWS.items():
                if wanted := max(tasks.shifts_wanted(crew), name == PULSE):
                    self._top_up(name, min(wanted, MOST_QUEUED))
        except Exception:
            log.exception("The heartbeat missed a beat.")
            self._hang_up()
        return tasks.BEAT_SECONDS

    def _top_up(self, name: str, wanted: int) -> None:
        if self._broker is None:
            # A broker that has gone without a word must not hold the beat for ever.
            patience = dict.fromkeys(("socket_timeout", "socket_connect_timeout", "read_timeout", "write_timeout"), 10)
            self._broker = app.connection_for_write(transport_options=patience)
            self._broker.ensure_connection(max_retries=0)
        # Declaring the queue also brings it back after the broker was emptied.
        queue: Any = app.amqp.queues[name].bind(self._broker.default_channel)
        producer = Producer(self._broker)
        for _shift in range(wanted - queue.queue_declare().message_count):
            shift.apply_async((name,), queue=name, producer=producer)

    def _hang_up(self) -> None:
        broker, self._broker = self._broker, None
        with suppress(Exception):
            if broker:
                broker.collect()
