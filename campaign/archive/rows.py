"""Between a record and a row."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from django.core.exceptions import ValidationError
from django.db.models import Model

from campaign.archive.format.manifest import ArchiveError
from campaign.archive.format.records import Part

P = TypeVar("P", bound=Part)
M = TypeVar("M", bound=Model)
K = TypeVar("K")
V = TypeVar("V")


def record_of(kind: type[P], row: Model, /, **given: Any) -> P:
    """What is not given is the row's attribute of the same name."""
    return kind(**{name: getattr(row, name) for name in kind.__struct_fields__ if name not in given}, **given)


def fields_of(record: Part, *, but: tuple[str, ...] = ()) -> dict[str, Any]:
    return {name: value for name, value in msgspec.structs.asdict(record).items() if name not in but}


def insert(model: type[M], fields: Mapping[str, Any], /, **instead: Any) -> M:
    """Checks what SQLite would take and PostgreSQL refuse, and values that this release does not know."""
    row = model(**{**fields, **instead})
    for field in row._meta.concrete_fields:
        value = getattr(row, field.attname)
        try:
            if field.choices and (value or not field.blank):
                field.validate(value, row)
            field.run_validators(value)
        except ValidationError as error:
            what = f"{field.verbose_name} of one {row._meta.verbose_name}"
            raise ArchiveError(f"The {what} is not valid: {error.messages[0][:200]}") from None
    row.save(force_insert=True)
    return row


class Index(dict[K, V]):
    """What the archive's names stand for here. No record can then point outside its own campaign."""

    def __init__(self, what: str) -> None:
        self._what = what

    def __missing__(self, name: K) -> V:
        raise ArchiveError(f"It names the {self._what} {str(name)[:100]}, but does not hold it.")

    def optional(self, name: K | None) -> V | None:
        return None if name is None else self[name]
