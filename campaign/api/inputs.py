"""What a request may say. Nothing is guessed: a misspelt field, or a number in quotes, is an error."""

import re
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail, ValidationError
from rest_framework.request import Request

from campaign.api.errors import invalid

LARGEST = 999_999_999  # fits any database's integers
KEY_HEADER = "Idempotency-Key"
KEY_PATTERN = "^[!-~]{1,100}$"
_MOST_UNKNOWN = 10


class Input(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        if unknown := [name for name in data if name not in self.fields]:
            cause = ErrorDetail(_("Unknown here. Use %(names)s.") % {"names": ", ".join(self.fields)}, "unknown")
            raise ValidationError({name[:60]: [cause] for name in unknown[:_MOST_UNKNOWN]})
        return super().to_internal_value(data)

    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        given = cls(data=data)
        given.is_valid(raise_exception=True)
        return dict(given.validated_data)


class Query(Input):
    @classmethod
    def of(cls, request: Request) -> dict[str, Any]:
        for name, values in request.query_params.lists():
            if len(values) > 1:
                raise invalid(name[:60], _("Give this only once."))
        return cls.read(request.query_params.dict())


class Text(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(trim_whitespace=False, **options)

    def to_internal_value(self, data: Any) -> str:
        return data if isinstance(data, str) else self.fail("invalid")


class Whole(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        return self.fail("invalid") if isinstance(data, str) else super().to_internal_value(data)


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        return data if isinstance(data, bool) else self.fail("invalid", input=data)


class Texts(serializers.ListField):
    def to_internal_value(self, data: Any) -> list[Any]:
        # Before its items are looked at, or a huge list would get a huger answer.
        if isinstance(data, list) and self.max_length and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        return super().to_internal_value(data)


class Id(serializers.UUIDField):
    def to_internal_value(self, data: Any) -> UUID:
        return super().to_internal_value(data) if isinstance(data, str) else self.fail("invalid", value=data)


class TurnQuery(Query):
    turn = serializers.IntegerField(
        min_value=1, max_value=LARGEST, required=False, help_text="As it stood when that turn opened. By default, now."
    )


class PageQuery(Query):
    cursor = Text(max_length=100, required=False, help_text="From an earlier page of the same list.")
    limit = serializers.IntegerField(min_value=1, max_value=200, default=50, help_text="The most results in a page.")


def bad_cursor() -> ValidationError:
    return invalid("cursor", _("This is not a cursor of this list."))


def numbers_in(cursor: str, count: int) -> list[int]:
    parts = cursor.split("-")
    if len(parts) != count or not all(re.fullmatch("[0-9]{1,9}", part) for part in parts):
        raise bad_cursor()
    return [int(part) for part in parts]


def idempotency_key(request: Request) -> str:
    key = request.headers.get(KEY_HEADER, "")
    if not re.fullmatch(KEY_PATTERN, key):
        cause = _("Send this header, with 1 to 100 ASCII characters and no space. A new UUID will do.")
        raise invalid(KEY_HEADER, cause)
    return key
