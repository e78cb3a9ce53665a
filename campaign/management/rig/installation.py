"""Vedette's own processes, with a home and settings of their own."""

import site
import sys
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any

from campaign.management.rig.processes import LOOPBACK, Part, Process, own_folder

ADDRESS = "orders@vedette.localhost"
_VEDETTE = ("-c", "from campaign.management.main import main; main()")
_CELERY = ("-m", "celery", "-A", "campaign")


class Installation(Part):
    """Without `database` it uses SQLite, and without `broker` the threads of `serve`.

    `serve`, `worker` and `beat` return a process that is not yet started. All are killed on the way out.
    """

    def __init__(
        self,
        folder: Path,
        *,
        database: str = "",
        broker: str = "",
        mail: str = "",
        home: Path | None = None,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        self.folder = own_folder(folder, "vedette")
        self.home = home or self.folder / "home"
        self.processes: list[Process] = []
        self.variables = {
            "VEDETTE_HOME": str(self.home),
            "VEDETTE_ADDRESS": ADDRESS,
            "DATABASE_URL": database,
            "CELERY_BROKER_URL": broker,
            "EMAIL_URL": mail,
            "DJANGO_SETTINGS_MODULE": "campaign.settings",
            "PYTHONUSERBASE": site.getuserbase(),  # HOME is changed, and Vedette may be installed under the real one
            "PYTHONUNBUFFERED": "1",
            "C_FORCE_ROOT": "1",
            **(variables or {}),
        }

    def _set_up(self) -> None:
        self.web_port, self.smtp_port = self._port(), self._port()
        self.url = self.variables["VEDETTE_URL"] = f"http://{LOOPBACK}:{self.web_port}"

    def run(self, *arguments: object) -> str:
        """Runs a `vedette` command to its end, and returns what it printed."""
        return self.python(*_VEDETTE, *arguments)

    def python(self, *arguments: object) -> str:
        return Process("command", [sys.executable, *arguments], self.folder, self.variables).run()

    def serve(self) -> Process:
        arguments = [*_VEDETTE, "serve", "--port", self.web_port, "--smtp-port", self.smtp_port]
        return self.process("serve", arguments, is_ready=self._is_serving)

    def worker(self, queues: Sequence[str] = (), concurrency: int = 2, options: Sequence[str] = ()) -> Process:
        """Without `queues`, it serves them all. It counts as ready once it has forked."""
        arguments = [*_CELERY, "worker", "--concurrency", concurrency, *options]
        arguments += ["--queues", ",".join(queues)] if queues else []
        worker: Process = self.process("worker", arguments, is_ready=lambda: worker.children())
        return worker

    def beat(self) -> Process:
        beat: Process = self.process("beat", [*_CELERY, "beat"], is_ready=lambda: "is starting" in beat.said())
        return beat

    def process(self, kind: str, arguments: Sequence[object], **options: Any) -> Process:
        """Python with these arguments, in this installation."""
        name = f"{kind}-{1 + sum(process.name.startswith(kind) for process in self.processes)}"
        process = Process(name, [sys.executable, *arguments], self.folder, self.variables, **options)
        self.processes.append(process)
        self._leaving.callback(process.kill)
        return process

    def _is_serving(self) -> bool:
        with suppress(OSError, HTTPException), closing(HTTPConnection(LOOPBACK, self.web_port, timeout=5)) as site:
            site.request("GET", "/healthz")
            site.getresponse().read()
            return True
        return False
