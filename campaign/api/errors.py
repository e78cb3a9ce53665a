"""The one shape of every error. Programs rely on the codes, so one may be added but never changed."""

import logging
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from django.core.exceptions import SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from rest_framework import exceptions

log = logging.getLogger(__name__)

STATUSES = {
    "invalid": 400,
    "malformed_json": 400,
    "too_long": 400,
    "not_sent": 400,
    "not_authenticated": 401,
    "bad_token": 401,
    "read_only": 403,
    "must_look": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "not_acceptable": 406,
    "sheet_changed": 409,
    "sheet_locked": 409,
    "turn_closed": 409,
    "campaign_over": 409,
    "key_reused": 409,
    "impossible": 409,
    "too_large": 413,
    "unsupported_media_type": 415,
    "throttled": 429,
    "server_error": 500,
    "unavailable": 503,
}


class FieldError(msgspec.Struct):
    field: str
    code: str
    message: str


class Error(msgspec.Struct):
    """`code` is for programs and `message` for people. `fields` is empty unless the code is `invalid`."""

    code: str
    message: str
    fields: list[FieldError]


class Failure(msgspec.Struct):
    error: Error


class ApiError(Exception):
    def __init__(self, code: str, message: str, headers: Mapping[str, str] | None = None) -> None:
        self.error, self.headers = Error(code, message, []), headers


def invalid(field: str, message: str) -> exceptions.ValidationError:
    return exceptions.ValidationError({field: [message]})


def failure_for(exception: Exception) -> HttpResponse:
    if isinstance(exception, OperationalError | InterfaceError):
        log.error("The API could not use the database.", exc_info=exception)
        cause = _("The database is down or its disk is full. Try again shortly, with the same Idempotency-Key.")
        exception = ApiError("unavailable", cause, {"Retry-After": "10"})
    error, headers = _error(exception), exception.headers if isinstance(exception, ApiError) else None
    return HttpResponse(msgspec.json.encode(Failure(error)), "application/json", STATUSES[error.code], headers=headers)


def _error(exception: Exception) -> Error:
    match exception:
        case ApiError():
            return exception.error
        case Http404():
            return Error("not_found", _("This does not exist, or this token cannot reach it."), [])
        case exceptions.ValidationError():
            fields = list(_fields(exception.detail))
            return Error("invalid", " ".join(f"{each.field}: {each.message}" for each in fields[:3]), fields)
        case exceptions.MethodNotAllowed() | exceptions.NotAcceptable() | exceptions.UnsupportedMediaType():
            return Error(exception.default_code, str(exception.detail), [])
        case SuspiciousOperation():
            return Error("too_large", _("This request has too many parameters."), [])
    log.error("The API failed.", exc_info=exception)
    return Error("server_error", _("Something failed on our side. Try again, with the same Idempotency-Key."), [])


def _fields(detail: Any, path: str = "") -> Iterator[FieldError]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _fields(inner, f"{path}.{name}" if path else str(name))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _fields(inner, path)
    else:
        yield FieldError(path, detail.code, str(detail))
