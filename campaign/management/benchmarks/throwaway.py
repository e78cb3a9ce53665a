"""Runs a function in a fresh process, with a home of its own and none of the host's settings."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pkgutil import resolve_name
from typing import Any

import django
from django.core.management.base import CommandError
from django.db import connection

from campaign.environment import OUTSIDE_SERVICES
from campaign.management.benchmarks import Show

_HOSTS_OWN = ("VEDETTE_", "CELERY_", "DJANGO_", *OUTSIDE_SERVICES)


@contextmanager
def home() -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="vedette-bench-") as folder:
        yield folder


def unseen(done: int, total: int | None) -> None:
    """For a job whose progress is not shown."""


def apart(job: Callable[..., Any], show: Show, *, home: str, database_url: str = "", **arguments: object) -> Any:
    """Returns `job(show, **arguments)`. The arguments and the result travel as JSON."""
    variables = {key: value for key, value in os.environ.items() if not key.startswith(_HOSTS_OWN)}
    variables |= {"VEDETTE_HOME": home, "DATABASE_URL": database_url, "DJANGO_SETTINGS_MODULE": "campaign.settings"}
    name, last = f"{job.__module__}:{job.__name__}", {}
    # -P, or a folder named `campaign` where the command was typed would be imported in place of ours.
    command = [sys.executable, "-P", "-m", __name__, name, json.dumps(arguments)]
    with subprocess.Popen(command, env=variables, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as child:
        try:
            for last in map(json.loads, child.stdout or ()):
                if "progress" in last:
                    show(*last["progress"])
        except KeyboardInterrupt:
            try:
                child.wait(60)  # Ctrl-C has reached it too, and it may have servers to stop
            finally:
                child.terminate()
            raise
    if "result" not in last:
        raise CommandError(last.get("error", f"The benchmark's process failed, with status {child.returncode}."))
    return last["result"]


def prepare() -> None:
    """For a job that needs tables."""
    from django.core.management import call_command

    from campaign.management.database import prepare_database

    if connection.vendor != "sqlite":
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    prepare_database()


def _serve(name: str, arguments: str) -> None:
    pipe = sys.stdout

    def say(**message: object) -> None:
        print(json.dumps(message), file=pipe, flush=True)

    signal.signal(signal.SIGTERM, lambda _signal, _frame: sys.exit(143))
    try:
        django.setup()
        with redirect_stdout(sys.stderr):
            result = resolve_name(name)(lambda done, total: say(progress=[done, total]), **json.loads(arguments))
        say(result=result)
    except CommandError as error:
        say(error=str(error))
    except (KeyboardInterrupt, BrokenPipeError):
        sys.exit(130)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
