"""Finding rulesets, and reading a scenario file for one."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import msgspec

from rules.kernel.game import AnyRuleset
from rules.kernel.languages import _, lazy, one_of, spoken
from rules.kernel.tomlfiles import BadKey, convert, line_of, parse_toml, read_text

ScenarioError = BadKey
TOO_LARGE = lazy("A scenario has at most {most} MB.")


class Blurb(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str = ""
    summary: str = ""
    credit: str = ""


class About(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What someone choosing a scenario is told. It is no part of the game."""

    en: Blurb | None = None
    fr: Blurb | None = None


class _Heading(msgspec.Struct):
    about: About


@dataclass(frozen=True)
class Loaded:
    ruleset: AnyRuleset
    scenario: Any
    about: About | None = None

    @property
    def blurb(self) -> Blurb:
        """In the language being spoken, if it can be."""
        about = self.about or About()
        return getattr(about, spoken()) or about.en or about.fr or Blurb()


def ruleset_names() -> list[str]:
    return list(_installed(tuple(sys.path)))


@lru_cache(maxsize=4)  # every report asks, and a search reads a file of each installed package
def _installed(_search_path: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(set(entry_points(group="vedette.rulesets").names)))


@cache
def find_ruleset(name: str) -> AnyRuleset:
    for entry in entry_points(group="vedette.rulesets", name=name):
        ruleset: AnyRuleset = entry.load()
        return ruleset
    raise LookupError(_("No ruleset “{name}” is installed. Use {names}.", name=name, names=one_of(ruleset_names())))


def read_scenario(path: Path) -> Loaded:
    text = ""
    try:
        return parse_scenario(text := read_text(path, TOO_LARGE))
    except ScenarioError as error:
        raise ScenarioError(error.key, error.cause, str(path), line=error.line or line_of(text, error.key)) from None


def parse_scenario(text: str, changes: Mapping[str, object] | None = None) -> Loaded:
    """`changes` replace keys of a text that is good without them. A dot names a key of a table."""
    fields = parse_toml(text)
    for dotted, value in (changes or {}).items():
        *tables, last = dotted.split(".")
        reduce(lambda table, inner: table.setdefault(inner, {}), tables, fields)[last] = value
    about = convert({"about": fields.pop("about", {})}, _Heading, strict=True).about
    name = fields.pop("ruleset", None)
    if not isinstance(name, str):
        raise ScenarioError("ruleset", _("The scenario must name its game: {names}.", names=one_of(ruleset_names())))
    try:
        ruleset = find_ruleset(name.strip().lower())
    except LookupError as error:
        raise ScenarioError("ruleset", str(error)) from None
    try:
        scenario = convert(fields, ruleset.scenario_type, strict=False)
        ruleset.vet(scenario)
    except ScenarioError as error:
        raise ScenarioError(error.key, error.cause, line=error.line and line_of(text, error.key, error.line)) from None
    return Loaded(ruleset, scenario, about)
