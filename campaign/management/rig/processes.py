"""Folders, ports and processes that are ours alone, and go when we do."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

LOOPBACK = "127.0.0.1"
PATIENCE_SECONDS = 180.0  # for a server to start on a busy machine
# All that a process inherits. A list of what to leave out would miss the next setting that someone adds.
_INHERITED = ("PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONPATH")
_ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class RigError(Exception):
    """The throwaway installation could not be set up. The message says why."""


@contextmanager
def workspace() -> Iterator[Path]:
    """A temporary folder. While it lasts, being told to end unwinds like Ctrl-C, and a second Ctrl-C is ignored."""
    with ExitStack() as leaving:
        if threading.current_thread() is threading.main_thread():
            for ending in _ENDINGS:
                leaving.callback(signal.signal, ending, signal.signal(ending, _interrupt))
        folder = Path(leaving.enter_context(tempfile.TemporaryDirectory(prefix="vedette-rig-")))
        folder.chmod(0o711)  # a server that may not run as root must reach its own folder
        yield folder


def _interrupt(*_: object) -> None:
    for ending in _ENDINGS:
        signal.signal(ending, lambda *_: None)
    raise KeyboardInterrupt


@contextmanager
def free_port() -> Iterator[int]:
    """On Linux it stays reserved, so that nobody else is given it while its server is down."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind((LOOPBACK, 0))
        port: int = holder.getsockname()[1]
        if sys.platform != "linux":
            holder.close()
        yield port


def is_listening(port: int) -> bool:
    with suppress(OSError), socket.create_connection((LOOPBACK, port), timeout=2):
        return True
    return False


def wait_until(probe: Callable[[], object], what: str, seconds: float = PATIENCE_SECONDS) -> None:
    end = time.monotonic() + seconds
    while not probe():
        if time.monotonic() > end:
            raise RigError(f"After {seconds:.0f} seconds, still waiting for {what}.")
        time.sleep(0.1)


def find_program(name: str, package: str, folders: Iterable[Path] = ()) -> Path:
    """Looks in `folders`, then on the PATH."""
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ.get("PATH", os.defpath)]))
    if not found:
        raise RigError(f"The program {name} was not found. Install {package}, or put its folder on the PATH.")
    return Path(found)


class Process:
    """A program that can be started again and again. It leads a process group, so that its children end with it."""

    def __init__(
        self,
        name: str,
        command: Sequence[object],
        folder: Path,
        variables: Mapping[str, str] | None = None,
        *,
        is_ready: Callable[[], object] = lambda: True,
        stop_signal: signal.Signals = signal.SIGTERM,
        user: pwd.struct_passwd | None = None,
    ) -> None:
        self.name, self.log, self.is_ready = name, folder / f"{name}.log", is_ready
        self._command, self._stop_signal = [str(word) for word in command], stop_signal
        inherited = {key: os.environ[key] for key in _INHERITED if key in os.environ}
        self._options: dict[str, Any] = {
            "cwd": folder,
            "env": {**inherited, "HOME": str(folder), "TMPDIR": str(folder), "LANG": "C.UTF-8", **(variables or {})},
            "start_new_session": True,
            **({"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []} if user else {}),
        }
        self._running: subprocess.Popen[bytes] | None = None
        self._log_start = 0

    @property
    def is_alive(self) -> bool:
        return self._running is not None and self._running.poll() is None

    @property
    def pid(self) -> int:
        if self._running is None:
            raise RigError(f"{self.name} is not running.")
        return self._running.pid

    def start(self, *, wait: bool = True) -> None:
        if not self.is_alive:
            self.kill()  # any children that outlived it
            with self.log.open("ab") as log:
                self._log_start = log.tell()
                self._running = self._spawn(stdout=log, stderr=log)
        if wait:
            self.wait_until_ready()

    def wait_until_ready(self) -> None:
        wait_until(lambda: not self.is_alive or self.is_ready(), f"{self.name} to start")
        if not self.is_alive:
            raise RigError(f"{self.name} has stopped. It said:\n{self.last_words()}")

    def run(self) -> str:
        """Runs it to its end, and returns what it printed."""
        with self.log.open("wb") as log:
            self._running = running = self._spawn(stdout=subprocess.PIPE, stderr=log)
        try:
            printed = running.communicate()[0].decode()
        finally:
            self.kill()
        if running.returncode:
            raise RigError(f"{self.name} failed. It said:\n{self.last_words() or printed}")
        return printed

    def kill(self) -> None:
        """SIGKILL, for it and its children."""
        if running := self._running:
            with suppress(ProcessLookupError, PermissionError):  # macOS gives the second for a group of zombies
                os.killpg(running.pid, signal.SIGKILL)
            running.wait()
            self._running = None

    def stop(self, how: signal.Signals | None = None, seconds: float = 30) -> None:
        """Asks it to end, and kills it if it takes too long."""
        try:
            if self._running:
                self._running.send_signal(how or self._stop_signal)
                with suppress(subprocess.TimeoutExpired):
                    self._running.wait(seconds)
        finally:
            self.kill()

    def children(self) -> list[int]:
        if not self.is_alive:
            return []
        if (listed := Path(f"/proc/{self.pid}/task/{self.pid}/children")).exists():
            return [int(pid) for pid in listed.read_text().split()]
        command = [str(find_program("pgrep", "procps")), "-P", str(self.pid)]
        return [int(pid) for pid in subprocess.run(command, capture_output=True, check=False).stdout.split()]

    def said(self) -> str:
        """Since it was last started."""
        with self.log.open("rb") as log:
            log.seek(self._log_start)
            return log.read().decode(errors="replace")

    def last_words(self) -> str:
        return "\n".join(self.said().strip().splitlines()[-15:])

    def _spawn(self, **streams: Any) -> "subprocess.Popen[bytes]":
        try:
            return subprocess.Popen(self._command, stdin=subprocess.DEVNULL, **streams, **self._options)
        except OSError as error:
            raise RigError(f"{self._command[0]} cannot be run: {error.strerror}.") from None


class Part(ABC):
    """A context manager whose `_set_up` notes in `self._leaving` what to undo, even if it fails halfway."""

    def __enter__(self) -> Self:
        self._leaving = ExitStack()
        try:
            self._set_up()
        except BaseException:
            self._leaving.close()
            raise
        return self

    def __exit__(self, *_error: object) -> None:
        self._leaving.close()

    @abstractmethod
    def _set_up(self) -> None: ...

    def _port(self) -> int:
        return self._leaving.enter_context(free_port())


def own_folder(parent: Path, name: str) -> Path:
    return Path(tempfile.mkdtemp(prefix=f"{name}-", dir=parent))
