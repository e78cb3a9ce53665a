"""Finding rulesets, and reading a scenario file for one."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import msgspec

from rules.kernel.game import AnyRuleset
from rules.kernel.languages import _, one_of
from rules.kernel.words import nearest

MAX_BYTES = 2_000_000


class ScenarioError(ValueError):
    """A ruleset raises it with the key and cause; `read_scenario` adds the file."""

    def __init__(self, key: str, cause: str, file: str = "") -> None:
        super().__init__(": ".join(filter(None, [file, key, cause])))
        self.key, self.cause = key, cause


@dataclass(frozen=True)
class Loaded:
    ruleset: AnyRuleset
    scenario: Any


def ruleset_names() -> list[str]:
    return sorted(set(entry_points(group="vedette.rulesets").names))


@cache
def find_ruleset(name: str) -> AnyRuleset:
    for entry in entry_points(group="vedette.rulesets", name=name):
        ruleset: AnyRuleset = entry.load()
        return ruleset
    raise LookupError(_("No ruleset “{name}” is installed. Use {names}.", name=name, names=one_of(ruleset_names())))


def read_scenario(path: Path) -> Loaded:
    try:
        return parse_scenario(_text(path))
    except ScenarioError as error:
        raise ScenarioError(error.key, error.cause, str(path)) from None


def parse_scenario(text: str) -> Loaded:
    fields = _toml(text)
    name = fields.pop("ruleset", None)
    if not isinstance(name, str):
        raise ScenarioError("ruleset", _("The scenario must name its game: {names}.", names=one_of(ruleset_names())))
    try:
        ruleset = find_ruleset(name.strip().lower())
    except LookupError as error:
        raise ScenarioError("ruleset", str(error)) from None
    try:
        return Loaded(ruleset, msgspec.convert(fields, ruleset.scenario_type, strict=False))
    except msgspec.ValidationError as error:
        raise _explained(error, ruleset.scenario_type) from None


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ScenarioError("", _("The file cannot be read: {cause}.", cause=error.strerror)) from None
    if len(raw) > MAX_BYTES:
        raise ScenarioError("", _("A scenario has at most {most} MB.", most=MAX_BYTES // 1_000_000))
    # Windows editors save UTF-16 or their own code page unless told otherwise.
    try:
        return raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")


def _toml(text: str) -> dict[str, Any]:
    text = re.sub(r"\r\n?", "\n", text)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        # A word processor curls quotes and pads them with no-break spaces.
        plain = text.translate({**dict.fromkeys(map(ord, "“”«»"), '"'), 0xA0: " ", 0x202F: " "})
    try:
        return tomllib.loads(plain)
    except (ValueError, RecursionError) as error:  # an endless number or nesting raises no TOMLDecodeError
        raise ScenarioError("", _("This is not valid TOML: {cause}.", cause=error)) from None


def _explained(error: msgspec.ValidationError, scenario_type: type) -> ScenarioError:
    if isinstance(error.__cause__, ScenarioError):
        return error.__cause__
    cause, _at, place = str(error).partition(" - at `$.")
    place = place.rstrip("`")
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        keys = list(_fields(_type_at(scenario_type, place)))
        near = nearest(unknown[1].lower(), keys)
        advice = _("Did you mean {key}?", key=near) if near else _("Use {keys}.", keys=one_of(keys))
        return ScenarioError(f"{place}.{unknown[1]}".lstrip("."), _("There is no such key. {advice}", advice=advice))
    expected = _type_at(scenario_type, place)
    if isinstance(expected, msgspec.inspect.LiteralType):
        return ScenarioError(place, _("Use {keys}.", keys=one_of(f'"{value}"' for value in expected.values)))
    if isinstance(expected, msgspec.inspect.IntType) and expected.ge is not None and expected.le is not None:
        return ScenarioError(
            place, _("Use a whole number from {least} to {most}.", least=expected.ge, most=expected.le)
        )
    if isinstance(expected, msgspec.inspect.BoolType):
        return ScenarioError(place, _("Use true or false."))
    if isinstance(expected, msgspec.inspect.IntType):
        return ScenarioError(place, _("Use a whole number."))
    if isinstance(expected, msgspec.inspect.StrType) and cause.startswith("Expected `str`, got"):
        return ScenarioError(place, _("Put the text between double quotes."))
    return ScenarioError(place, cause.replace("`", "") + ".")


def _type_at(scenario_type: type, place: str) -> msgspec.inspect.Type | None:
    found: msgspec.inspect.Type | None = msgspec.inspect.type_info(scenario_type)
    for name in re.findall(r"\w+", place):
        found = getattr(found, "item_type", None) if name.isdigit() else _fields(found).get(name)
        if isinstance(found, msgspec.inspect.UnionType):
            found = found.types[0]
    return found


def _fields(struct: msgspec.inspect.Type | None) -> dict[str, msgspec.inspect.Type]:
    return {field.encode_name: field.type for field in getattr(struct, "fields", ())}
