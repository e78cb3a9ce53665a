"""Mail that has its stamp and is not yet stored. A turn waits for it as it does for unread mail.

A door raises a flag before it reads the clock, and lowers it after its commit. So whoever looks after a deadline finds
either the flag or the mail. A flag is a lock, not a row: raising it waits for no writer, and it falls if its process
dies.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.db import Error as DatabaseFailure
from django.db import close_old_connections, connection
from django.utils import timezone

_LOCK_CLASS = 0x6D61696C  # the high half of an advisory lock's key; the low half is the second


@contextmanager
def arriving() -> Iterator[datetime]:
    """Yields the mail's stamp."""
    flag = _advisory_flag if connection.vendor == "postgresql" else _file_flag
    with flag(int(timezone.now().timestamp())):
        yield timezone.now()


class Stamper:
    """For a door at which mails queue to be stored. Its thread does nothing else, so no stamp waits in that queue."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "stamps")
        self._flags: dict[ExitStack, object] = {}  # each with the database session that holds it

    @asynccontextmanager
    async def arriving(self) -> AsyncIterator[datetime]:
        flag = ExitStack()
        try:
            yield await asyncio.wrap_future(self._thread.submit(self._raise, flag))
        finally:
            # Shielded: a flag left up by a sender who hung up would stop every turn.
            await asyncio.shield(asyncio.wrap_future(self._thread.submit(self._lower, flag)))

    def close(self) -> None:
        self._thread.submit(lambda: connection.close())
        self._thread.shutdown()

    def _raise(self, flag: ExitStack) -> datetime:
        if not self._flags:
            close_old_connections()  # only now, since flags fall with their connection
        try:
            stamp = flag.enter_context(arriving())
        except DatabaseFailure:
            connection.close()
            raise
        self._flags[flag] = connection.connection
        return stamp

    def _lower(self, flag: ExitStack) -> None:
        session = self._flags.pop(flag, None)
        try:
            flag.close()
        except DatabaseFailure:
            if session is connection.connection:  # a later session holds the flags of later mails
                connection.close()


def is_arriving(by: datetime) -> bool:
    """Later arrivals do not count, so a stream of mail cannot put off a deadline."""
    second = int(by.timestamp())
    if connection.vendor != "postgresql":
        return any(_is_raised(flag) for flag in _folder().glob("*.flag") if int(flag.name.partition("-")[0]) <= second)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database WHERE datname = current_database() "
            "AND locktype = 'advisory' AND classid::bigint = %s AND objid::bigint <= %s",
            [_LOCK_CLASS, second],
        )
        return cursor.fetchone() is not None


@contextmanager
def _advisory_flag(second: int) -> Iterator[None]:
    key = _LOCK_CLASS << 32 | second
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock_shared(%s)", [key])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock_shared(%s)", [key])


@contextmanager
def _file_flag(second: int) -> Iterator[None]:
    _folder().mkdir(mode=0o700, exist_ok=True)
    path = _folder() / f"{second}-{secrets.token_hex(8)}.flag"
    try:
        # Between its making and its locking, a flag can be taken for a dead one and removed.
        while True:
            with path.open("wb") as flag:
                locks.lock(flag, locks.LOCK_EX)
                if path.exists():
                    yield
                    return
    finally:
        path.unlink(missing_ok=True)


def _is_raised(path: Path) -> bool:
    with suppress(FileNotFoundError), path.open("rb") as flag:
        if not locks.lock(flag, locks.LOCK_EX | locks.LOCK_NB):
            return True
        path.unlink()
    return False


def _folder() -> Path:
    return Path(settings.VEDETTE_HOME, "arriving")
