"""A PostgreSQL server of our own, as durable as one in production."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from campaign.management.rig.processes import LOOPBACK, Part, Process, RigError, find_program, own_folder

_USUAL_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/local/pgsql/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)


class Postgres(Part):
    """`url` names an empty database. Further `settings` are those of postgresql.conf."""

    def __init__(self, folder: Path, **settings: str) -> None:
        self._parent, self._settings = folder, settings

    def _set_up(self) -> None:
        if not find_spec("psycopg"):
            raise RigError("PostgreSQL needs the psycopg package: install Vedette with its `postgres` extra.")
        programs, user = _programs(), _unprivileged_user()
        folder = own_folder(self._parent, "postgres")
        self._data, password = folder / "data", folder / "password"
        password.write_text(secret := secrets.token_hex(16))
        if user:
            for path in folder, password:
                os.chown(path, user.pw_uid, user.pw_gid)
        initdb = [programs / "initdb", "-D", self._data, "-U", "vedette", "--pwfile", password, "-A", "scram-sha-256"]
        Process("initdb", [*initdb, "-E", "UTF8", "--locale=C", "--no-sync"], folder, user=user).run()
        self.port = self._port()
        self.url = f"postgres://vedette:{secret}@{LOOPBACK}:{self.port}/postgres"
        settings = {
            "listen_addresses": LOOPBACK,
            "port": self.port,
            "unix_socket_directories": "",
            "fsync": "on",
            "synchronous_commit": "on",
            "full_page_writes": "on",
            **self._settings,
        }
        command = [programs / "postgres", "-D", self._data, *(f"--{key}={value}" for key, value in settings.items())]
        self.process = Process("postgres", command, folder, is_ready=self._is_ready, user=user)
        self._leaving.callback(self.crash)
        self.start()

    def start(self) -> None:
        self.process.start()

    def stop(self) -> None:
        """A fast shutdown: it ends every session, then writes a checkpoint."""
        self.process.stop(signal.SIGINT, seconds=120)

    def crash(self) -> None:
        """An immediate shutdown: the next start must recover from the write-ahead log."""
        self.process.stop(signal.SIGQUIT)

    def _is_ready(self) -> bool:
        # The file that pg_ctl reads: its first line is the server's id, and its eighth the state.
        with suppress(OSError, IndexError):
            lines = (self._data / "postmaster.pid").read_text().splitlines()
            return lines[0] == str(self.process.pid) and lines[7].strip() == "ready"
        return False


def _programs() -> Path:
    folders = [Path(found).resolve().parent] if (found := shutil.which("initdb")) else []
    if pg_config := shutil.which("pg_config"):
        answer = subprocess.run([pg_config, "--bindir"], capture_output=True, text=True, check=False)
        folders += map(Path, answer.stdout.splitlines())
    folders += [folder for pattern in _USUAL_FOLDERS for folder in sorted(Path("/").glob(pattern), reverse=True)]
    return find_program("initdb", "the PostgreSQL server", folders).parent


def _unprivileged_user() -> pwd.struct_passwd | None:
    if os.geteuid() != 0:
        return None
    for name in "nobody", "postgres":
        with suppress(KeyError):
            return pwd.getpwnam(name)
    raise RigError("PostgreSQL will not run as root, and there is no user nobody or postgres to run it as.")
