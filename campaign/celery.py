"""The heartbeat under Celery: `celery -A campaign worker` and `celery -A campaign beat`. Nothing else imports this."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import django
from celery import Celery
from celery.signals import worker_init
from django.db import connection

from campaign.environment import BadSetting, read_environment

try:
    _broker_url = read_environment(os.environ).broker_url
except BadSetting as error:
    sys.exit(str(error))
if not _broker_url:
    sys.exit("CELERY_BROKER_URL: It is not set. Celery needs it; without a broker, `vedette serve` does the work.")

os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.settings"
django.setup()

from campaign import tasks  # noqa: E402
from campaign.management.database import prepare_database  # noqa: E402
from campaign.turns.uptime import record_beat  # noqa: E402

# The database says what is to be done, so a task that is lost or expires is simply queued again by a later beat.
EXPIRY_SECONDS = 30
_JOBS = {job.name: job for job in tasks.JOBS}

app = Celery("vedette", broker=_broker_url)
app.conf.update(
    task_ignore_result=True,
    task_default_queue="heartbeat",
    # A worker serves them all unless given --queues.
    task_queues={name: {"exchange": name, "routing_key": name} for name in ("heartbeat", *_JOBS)},
    worker_hijack_root_logger=False,  # our own log keeps secrets out
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    # Ends a campaign whose rules never return: the exception holds its turn.
    task_soft_time_limit=300,
    task_time_limit=360,
    broker_connection_retry_on_startup=True,
    broker_transport_options={"global_keyprefix": os.environ.get("VEDETTE_BROKER_PREFIX", "")},
    beat_scheduler="celery.beat:Scheduler",  # keeps no file
    beat_schedule={
        "heartbeat": {"task": "heartbeat", "schedule": tasks.BEAT_SECONDS, "options": {"expires": EXPIRY_SECONDS}}
    },
)


@worker_init.connect
def check_database(**_signal: object) -> None:
    try:
        prepare_database()
    except BadSetting as error:
        sys.exit(str(error))
    connection.close()  # before the worker forks


@app.task(name="heartbeat")
def heartbeat() -> None:
    record_beat()
    for job, id in tasks.work_to_do():
        work.apply_async((job.name, id), queue=job.name, expires=EXPIRY_SECONDS)


@app.task(name="work")
def work(name: str, id: int) -> None:
    with _claim(f"{name} {id}") as is_ours:
        if is_ours:
            tasks.attempt(_JOBS[name], id)


@contextmanager
def _claim(work: str) -> Iterator[bool]:
    """Each beat queues unfinished work again. If the copies waited, one stuck campaign would take every worker."""
    if connection.vendor != "postgresql":
        yield True
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(hashtextextended(%s, 0))", [work])
        [is_ours] = cursor.fetchone()
    try:
        yield is_ours
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock_all()")
