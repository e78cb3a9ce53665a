"""The shape in which a type is stored. Names of classes play no part, so renaming one changes nothing."""

from typing import Any

import msgspec
from msgspec import inspect

_LIMITS = "gt", "ge", "lt", "le", "multiple_of", "pattern", "min_length", "max_length"
_SAMPLES: dict[type[inspect.Type], object] = {
    inspect.AnyType: 0,
    inspect.NoneType: None,
    inspect.BoolType: True,
    inspect.BytesType: "AA==",
    inspect.UUIDType: "00000000-0000-4000-8000-000000000000",
    inspect.DateType: "2027-01-01",
    inspect.DateTimeType: "2027-01-01T20:00:00Z",
    inspect.TimeDeltaType: "P1D",
}
_Record = inspect.StructType | inspect.DataclassType | inspect.NamedTupleType | inspect.TypedDictType


def shape(kind: inspect.Type, inside: tuple[type, ...] = ()) -> str:
    limits = ",".join(f"{name}={value}" for name in _LIMITS if (value := getattr(kind, name, None)) is not None)
    return _bare(kind, inside) + (f"<{limits}>" if limits else "")


def _bare(kind: inspect.Type, inside: tuple[type, ...]) -> str:
    match kind:
        case inspect.Metadata():
            return shape(kind.type, inside)
        case inspect.LiteralType() | inspect.EnumType():
            return "|".join(map(repr, values_of(kind)))
        case inspect.UnionType():
            return "|".join(sorted(shape(each, inside) for each in kind.types))
        case inspect.CollectionType():
            return f"[{shape(kind.item_type, inside)}...]"
        case inspect.TupleType():
            return f"[{','.join(shape(each, inside) for each in kind.item_types)}]"
        case inspect.DictType():
            return f"map({shape(kind.key_type, inside)},{shape(kind.value_type, inside)})"
    if not isinstance(kind, _Record):
        return type(kind).__name__.removesuffix("Type").lower()
    if kind.cls in inside:
        return "itself"
    fields = [f"{each.encode_name}:{shape(each.type, (*inside, kind.cls))}{_default(each)}" for each in kind.fields]
    tag = f"{kind.tag_field}={kind.tag}" if isinstance(kind, inspect.StructType) and kind.tag else ""
    return f"{tag}[{','.join(fields)}]" if _is_array(kind) else f"{tag}{{{','.join(sorted(fields))}}}"


def values_of(kind: inspect.LiteralType | inspect.EnumType) -> list[Any]:
    values = kind.values if isinstance(kind, inspect.LiteralType) else [member.value for member in kind.cls]
    return sorted(values, key=repr)


def _default(field: inspect.Field) -> str:
    """A default is part of the shape, since it is not stored."""
    if field.required:
        return ""
    value = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return "=unset" if value is msgspec.NODEFAULT else f"={msgspec.json.encode(value, order='sorted').decode()}"


def _is_array(kind: _Record) -> bool:
    return isinstance(kind, inspect.NamedTupleType) or (isinstance(kind, inspect.StructType) and kind.array_like)


def sample(kind: inspect.Type, inside: tuple[type, ...] = ()) -> Any:
    """A stored value with every field filled, on which a later release can be made to try its upcaster."""
    match kind:
        case inspect.Metadata():
            return sample(kind.type, inside)
        case inspect.LiteralType() | inspect.EnumType():
            return values_of(kind)[0]
        case inspect.UnionType():
            return sample(next(each for each in kind.types if not isinstance(each, inspect.NoneType)), inside)
        case inspect.CollectionType():
            is_endless = getattr(kind.item_type, "cls", None) in inside
            return [] if is_endless else [sample(kind.item_type, inside)] * (kind.min_length or 1)
        case inspect.TupleType():
            return [sample(each, inside) for each in kind.item_types]
        case inspect.DictType():
            return {str(sample(kind.key_type, inside)): sample(kind.value_type, inside)}
        case inspect.IntType() | inspect.FloatType():
            return next(bound for bound in (kind.ge, kind.le, (kind.gt or 0) + 1) if bound is not None)
        case inspect.StrType():
            return "a" * (kind.min_length or 1)
    return _sample_record(kind, (*inside, kind.cls)) if isinstance(kind, _Record) else _SAMPLES[type(kind)]


def _sample_record(kind: _Record, inside: tuple[type, ...]) -> Any:
    """A struct may have rules of its own, so optional fields are left out until it is accepted."""
    fields = {each.encode_name: sample(each.type, inside) for each in kind.fields}
    if isinstance(kind, inspect.StructType) and kind.tag_field:
        fields = {kind.tag_field: kind.tag, **fields}
    optional = {each.encode_name for each in kind.fields if not each.required}
    for left_out in set(), *({name} for name in sorted(optional)), *(optional - {name} for name in sorted(optional)):
        if (stored := _accepted(kind, fields, left_out)) is not None:
            return stored
    return _accepted(kind, fields, optional)


def _accepted(kind: _Record, fields: dict[str, Any], left_out: set[str]) -> Any:
    kept = {name: value for name, value in fields.items() if name not in left_out}
    stored = list(kept.values()) if _is_array(kind) else kept
    try:
        msgspec.json.decode(msgspec.json.encode(stored), type=kind.cls)
    except msgspec.ValidationError:
        return None
    return stored
