"""The log, as text or as one JSON object a line. Both pass through `secrecy.fit_to_log`."""

import json
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from django.db import transaction

from campaign.secrecy import fit_to_log

# Only these are taken from a record: libraries attach whole requests and task arguments to theirs.
FIELDS = ("campaign", "turn", "incoming", "outgoing", "plain", "kind", "outcome", "cause", "attempts", "status_code")

_job: ContextVar[tuple[str, int, float] | None] = ContextVar("job", default=None)


def logging_settings(style: str, level: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"text": {"()": TextFormatter}, "json": {"()": JsonFormatter}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": style, "level": level.upper()}},
        # Below warnings, libraries tell of every task and repeat the text that they are given.
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {"campaign": {"level": level.upper()}},
    }


@contextmanager
def in_job(name: str, id: int) -> Iterator[None]:
    """Whatever is logged inside names the job, and says how long it has been running."""
    token = _job.set((name, id, time.monotonic()))
    try:
        yield
        logging.getLogger(__name__).debug("Job done.")
    finally:
        _job.reset(token)


def note(log: logging.Logger, message: str, **fields: str | int | None) -> None:
    """An INFO line, written once the transaction commits: the log must not tell of a turn that rolled back."""
    if log.isEnabledFor(logging.INFO):
        transaction.on_commit(lambda: log.info(message, extra=fields), robust=True)


def _fields(record: logging.LogRecord) -> dict[str, str | float]:
    fields: dict[str, str | float] = {}
    if job := _job.get():
        name, id, began = job
        fields = {"job": name, "job_id": id, "duration": round(time.monotonic() - began, 3)}
    for key in FIELDS:
        if (value := getattr(record, key, None)) is not None:
            fields[key] = value if isinstance(value, int) else fit_to_log(str(value))
    return fields


class TextFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def formatMessage(self, record: logging.LogRecord) -> str:
        pairs = (f"{key}={json.dumps(value)}" for key, value in _fields(record).items())
        return " ".join([super().formatMessage(record), *pairs])

    def format(self, record: logging.LogRecord) -> str:
        return fit_to_log(super().format(record))


class JsonFormatter(logging.Formatter):
    """Blanks each value before encoding it: a password with a quote in it would not be found afterwards."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": fit_to_log(record.getMessage()),
            **_fields(record),
        }
        if record.exc_info and record.exc_info[0]:
            line["exception"] = fit_to_log(self.formatException(record.exc_info))
        return json.dumps(line)
