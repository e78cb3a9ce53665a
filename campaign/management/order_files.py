"""Orders from a text file, as editors really save them."""

import sys
from pathlib import Path

from django.core.management.base import CommandError

MAX_BYTES = 10_000_000


def read_lines(file: str) -> list[str]:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            raw = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
    if len(raw) > MAX_BYTES:
        raise CommandError(f"{file} is too large: orders take at most {MAX_BYTES // 1_000_000} MB.")
    text = decoded(raw)
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise CommandError(f"{file} is not plain text. Save it as a .txt file.")
    return text.splitlines()


def decoded(raw: bytes) -> str:
    # Windows editors save UTF-16 or their own code page unless told otherwise.
    try:
        return raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")
