"""Small private files that a crash never leaves half written."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files import locks


def write_whole(path: Path, content: bytes) -> None:
    """Only its owner may read it. A link is followed, not replaced."""
    path = path.resolve()
    handle, name = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def one_writer(path: Path) -> Iterator[None]:
    """Of all the threads and processes that read the file in order to change it."""
    with path.with_name(f".{path.name}.lock").open("ab") as lock:
        locks.lock(lock, locks.LOCK_EX)  # closing the file releases it
        yield
