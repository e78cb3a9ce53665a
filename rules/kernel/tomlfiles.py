"""TOML as people save it, read into a struct, with errors that name the key."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomlkit
from tomlkit.exceptions import TOMLKitError

from rules.kernel.languages import Phrase, _, one_of
from rules.kernel.tomlfaults import syntax_fault
from rules.kernel.words import nearest

MAX_BYTES = 2_000_000
T = TypeVar("T")
# Only quotes that enclose a whole value: those inside a text are its author's.
_CURLED = re.compile(r"""(?m)((?:^|[=\[,])[ \t]*+)(?:[“«]([^\n“«"]*?)[”»]|‘([^\n‘"]*?)’)(?=[ \t]*+(?:[,\]}#]|$))""")
_HEADING = re.compile(r"\s*\[(\[?)\s*([^\W\d][\w.-]*(?: [\w.-]+)*)\s*\]")
_TOKEN = re.compile(
    r"""(?s)#[^\n]*+|"{3}.*?"{3}|'{3}.*?'{3}|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|[“«][^”»\n]*+[”»]|[\w-]++|[][{},]"""
)


class BadKey(ValueError):
    """The rules raise it with the key and cause; whoever read the file adds its name.

    For a text of several lines, such as a map, the rules count `line` from its first, and the reader from the file's.
    """

    def __init__(self, key: str, cause: str, file: str = "", *, line: int = 0) -> None:
        super().__init__(": ".join(filter(None, [file, _("Line {n}", n=line) if line else "", key, cause])))
        self.key, self.cause, self.line = key, cause, line


def read_text(path: Path, too_large: Phrase) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadKey("", _("The file cannot be read: {cause}.", cause=error.strerror)) from None
    return decode(raw, too_large)


def decode(raw: bytes, too_large: Phrase) -> str:
    if len(raw) > MAX_BYTES:
        raise BadKey("", too_large(most=MAX_BYTES // 1_000_000))
    # Windows editors save UTF-16 or their own code page unless told otherwise.
    try:
        return raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")


def parse_toml(text: str) -> dict[str, Any]:
    return _read(text)[1]


def line_of(text: str, key: str, within: int = 0) -> int:
    """Where the file gives the key, or that line of the key's text; else its table, which lacks it; else 0."""
    if not key:
        return 0
    wanted, table, seen, lacking = key.lower(), "", list[str](), 0
    lines = re.split(r"\r\n?|\n", text.lower())
    for number, line in enumerate(lines, 1):
        if heading := _HEADING.match(line.replace('."', ".").replace('"]', "]")):
            table = here = f"{heading[2]}[{seen.count(heading[2])}]" if heading[1] else heading[2]
            parent, _dot, child = heading[2].partition(".")
            if child and parent in seen:  # [[event.options]] belongs to the last [[event]]
                name = f"{parent}[{seen.count(parent) - 1}].{child}"
                table = here = f"{name}[{seen.count(name)}]" if heading[1] else name
                seen.append(name)
            seen.append(heading[2])
            if wanted == heading[2]:
                return number
            lacking = number if wanted.startswith(f"{table}.") else lacking
        elif entry := re.match(r"\s*([\w.-]+)\s*=", line):
            here = f"{table}.{entry[1]}".lstrip(".")
        else:
            continue
        if wanted == here or (not heading and wanted.startswith((f"{here}[", f"{here}."))):
            value = "\n".join([line.partition("=")[2], *lines[number:]])
            start = _start_of_part(value, re.findall(r"[^.\[\]]+", wanted.removeprefix(here)))
            number += value.count("\n", 0, start)
            quote = re.match(r"\s*[\"“”']{3}(.*)", value[start:])
            # A line break just after the opening quotes is no part of the text.
            return number + within - bool(quote[1]) if within and quote else number
    return lacking


def _start_of_part(value: str, path: list[str]) -> int:
    """Follows those indices and keys into a value's lists and tables, as far as they lead."""
    here: list[int | str] = []  # the index in each open list, and the key in each open table
    start, is_next = 0, False
    for token in _TOKEN.finditer(value):
        if (word := token[0]).startswith("#"):
            continue
        if here and word in ("]", "}"):
            here.pop()
        elif here and word == ",":
            here[-1] = here[-1] + 1 if isinstance(here[-1], int) else ""
        elif is_next:
            here[-1] = here[-1] if isinstance(here[-1], int) else word.strip("\"'")
            start = token.start() if list(map(str, here)) == path[: len(here)] else start
        if word in ("[", "{"):
            here.append(0 if word == "[" else "")
        if not here:
            break
        is_next = word in ("[", "{", ",")
    return start


def rewrite(text: str, changes: Mapping[str, object]) -> str:
    """The text with those keys set, or taken out where the value is None. A dot names a key of a table."""
    text, before = _read(text)
    wanted = deepcopy(before)
    _change(wanted, changes, lambda value: value)
    # tomlkit keeps an author's comments, but misplaces keys in some layouts: the values matter more.
    with suppress(ValueError, RecursionError, TOMLKitError):
        document = tomlkit.parse(text)
        _change(document, changes, _laid_out)
        if tomllib.loads(written := document.as_string()) == wanted:
            return written
    _change(before, changes, _laid_out)
    return tomlkit.dumps(before)


def _change(fields: Any, changes: Mapping[str, object], laid_out: Callable[[object], object]) -> None:
    for dotted, value in changes.items():
        *path, last = dotted.split(".")
        table = fields
        for name in path:
            if name not in table and value is not None:
                table[name] = {}
            table = table.get(name, {})
        if value is None:
            table.pop(last, None)
        elif table.get(last) != value:
            table[last] = laid_out(value)


def _laid_out(value: object) -> object:
    """A text of several lines begins on a line of its own, so that a drawing's rows line up."""
    if isinstance(value, str) and "\n" in value:
        escaped = value.replace("\\", "\\\\").replace('"', '\\"')
        return tomlkit.value(f'"""\n{escaped}"""')
    return value


def _read(text: str) -> tuple[str, dict[str, Any]]:
    """The first reading that is good TOML. If none is, the fault is that of the one that got furthest."""
    faults = []
    for reading in _readings(text):
        try:
            return reading, tomllib.loads(reading)
        except (ValueError, RecursionError) as error:  # an endless number or nesting raises no TOMLDecodeError
            faults.append(syntax_fault(reading, error))
    raise BadKey("", max(faults, key=lambda fault: fault[0])[1])


def _readings(text: str) -> Iterator[str]:
    # What looks the same must play the same, however the editor writes its accents and spaces.
    text = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text)).translate({0xA0: " ", 0x202F: " "})
    yield (text := text.removeprefix("\ufeff"))
    # A word processor curls quotes, and a copy from a forum or a manual may bring its code fence.
    text = re.sub(r'[“”"]{3}', '"""', re.sub(r"(?m)^```\w* *$", "", text))
    yield (text := _CURLED.sub(lambda found: f'{found[1]}"{(found[2] or found[3] or "").strip()}"', text))
    yield text.translate(dict.fromkeys(map(ord, "“”«»"), '"'))


def convert(fields: object, shape: type[T], *, strict: bool) -> T:
    try:
        return msgspec.convert(fields, shape, strict=strict)
    except msgspec.ValidationError as error:
        raise _explained(error, shape) from None


def _explained(error: msgspec.ValidationError, shape: type) -> BadKey:
    if isinstance(error.__cause__, BadKey):
        return error.__cause__
    cause, _at, place = str(error).partition(" - at `$.")
    place = place.rstrip("`")
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        keys = list(_fields(_type_at(shape, place)))
        near = nearest(unknown[1].lower(), keys)
        advice = _("Did you mean {key}?", key=near) if near else _("Use {keys}.", keys=one_of(keys))
        return BadKey(f"{place}.{unknown[1]}".lstrip("."), _("There is no such key. {advice}", advice=advice))
    if missing := re.fullmatch(r"Object missing required field `(.*)`", cause):
        return BadKey(place, _("The key “{key}” is missing.", key=missing[1]))
    if length := re.match(r"Expected `array` of length (\d+)", cause):
        return BadKey(place, _("Give {n} values, between square brackets.", n=length[1]))
    expected = _type_at(shape, place)
    if isinstance(expected, msgspec.inspect.LiteralType):
        return BadKey(place, _("Use {keys}.", keys=one_of(f'"{value}"' for value in expected.values)))
    if isinstance(expected, msgspec.inspect.IntType) and expected.ge is not None and expected.le is not None:
        return BadKey(place, _("Use a whole number from {least} to {most}.", least=expected.ge, most=expected.le))
    if isinstance(expected, msgspec.inspect.BoolType):
        return BadKey(place, _("Use true or false."))
    if isinstance(expected, msgspec.inspect.IntType):
        return BadKey(place, _("Use a whole number."))
    if re.match(r"Expected `str( \| \w+)?`, got", cause):
        return BadKey(place, _("Put the text between double quotes."))
    if re.match(r"Expected `float( \| null)?`, got", cause):
        return BadKey(place, _("Use a number, such as 12 or 2.5."))
    if cause.startswith("Expected `array`, got"):
        return BadKey(place, _("Give a list, between square brackets."))
    return BadKey(place, cause.replace("`", "") + ".")


def _type_at(shape: type, place: str) -> msgspec.inspect.Type | None:
    found: msgspec.inspect.Type | None = msgspec.inspect.type_info(shape)
    for name in re.findall(r"\w+", place):
        if isinstance(found, msgspec.inspect.TupleType) and name.isdigit():
            found = found.item_types[int(name)]
        else:
            found = getattr(found, "item_type", None) if name.isdigit() else _fields(found).get(name)
        if isinstance(found, msgspec.inspect.UnionType):
            found = next(filter(_fields, found.types), found.types[0])
    return found


def _fields(struct: msgspec.inspect.Type | None) -> dict[str, msgspec.inspect.Type]:
    return {field.encode_name: field.type for field in getattr(struct, "fields", ())}
