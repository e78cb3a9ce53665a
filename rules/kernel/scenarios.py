"""Finding rulesets, and reading a scenario file for one."""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from rules.kernel.game import AnyRuleset
from rules.kernel.languages import _, lazy, one_of
from rules.kernel.tomlfiles import BadKey, convert, parse_toml, read_text

ScenarioError = BadKey
_TOO_LARGE = lazy("A scenario has at most {most} MB.")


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
        return parse_scenario(read_text(path, _TOO_LARGE))
    except ScenarioError as error:
        raise ScenarioError(error.key, error.cause, str(path)) from None


def parse_scenario(text: str) -> Loaded:
    fields = parse_toml(text)
    name = fields.pop("ruleset", None)
    if not isinstance(name, str):
        raise ScenarioError("ruleset", _("The scenario must name its game: {names}.", names=one_of(ruleset_names())))
    try:
        ruleset = find_ruleset(name.strip().lower())
    except LookupError as error:
        raise ScenarioError("ruleset", str(error)) from None
    return Loaded(ruleset, convert(fields, ruleset.scenario_type, strict=False))
