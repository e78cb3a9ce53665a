"""What is public, one fact a line. A later release may add lines, and may not lose any."""

import argparse
import importlib
import inspect
import pkgutil
import re
from collections.abc import Iterable, Iterator, Mapping
from types import ModuleType
from typing import Any

from django.core.management import load_command_class
from django.urls import URLPattern, URLResolver, get_resolver
from drf_spectacular.generators import SchemaGenerator
from msgspec import inspect as types

from campaign.management.main import COMMANDS
from campaign.turns.verbs import service_verbs
from rules import boards, kernel
from rules.kernel.scenarios import find_ruleset, ruleset_names
from rules.kernel.verbs import Choice, Verb
from scripts.promises import KEPT
from scripts.promises.shapes import values_of

FILE = KEPT / "surface.txt"


def read() -> set[str]:
    return set(FILE.read_text("utf-8").splitlines()) if FILE.exists() else set()


def write(lines: Iterable[str]) -> None:
    FILE.write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8")


def present() -> set[str]:
    return {*commands(), *settings(), *routes(get_resolver().url_patterns), *api(), *games(), *names(kernel, boards)}


def commands() -> Iterator[str]:
    for name in COMMANDS.keys() - {"migrate"}:  # which is Django's
        command = load_command_class("campaign", name)
        parser = argparse.ArgumentParser(add_help=False)
        command.add_arguments(parser)  # type: ignore[arg-type]
        yield from _arguments(f"command {name}", parser)


def _arguments(command: str, parser: argparse.ArgumentParser) -> Iterator[str]:
    """What must be given is one line, as for a function."""
    needed = [each.option_strings[0] if each.option_strings else "_" for each in parser._actions if each.required]
    yield " ".join([command, "needs", *needed])
    for action in parser._actions:
        if isinstance(action.choices, dict) and not action.option_strings and action.nargs == argparse.PARSER:
            for name, inner in action.choices.items():
                yield from _arguments(f"{command} {name}", inner)
        elif action.dest != "help":
            for spelling in action.option_strings or [str(action.metavar or action.dest.upper())]:
                yield f"{command} {spelling}"
                yield from (f"{command} {spelling}={choice}" for choice in action.choices or ())


def settings() -> Iterator[str]:
    """Other tests keep the manual's settings and metrics in step with the code."""
    manual = "".join(page.read_text("utf-8") for page in KEPT.parents[2].glob("docs/**/*.md"))
    yield from (f"metric {name}" for name in re.findall(r"^\| `(vedette_\w+)", manual, re.M))
    yield from (
        f"setting {name}" for name in re.findall(r"^\| `((?:VEDETTE|CELERY|DATABASE|EMAIL)_\w*[A-Z])`", manual, re.M)
    )


def routes(patterns: Iterable[URLPattern | URLResolver], prefix: str = "/") -> Iterator[str]:
    for each in patterns:
        path = prefix + re.sub(r"<[^>]+>", "<>", str(each.pattern))
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, path)
        elif not path.startswith("/api/"):
            yield f"route {path}"


def api() -> Iterator[str]:
    schema = SchemaGenerator().get_schema(public=True)
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            yield f"api {method.upper()} {path}"
            yield from (f"api {method.upper()} {path} {each['name']}" for each in operation.get("parameters", ()))
    bodies = [each.get("requestBody", {}) for operations in schema["paths"].values() for each in operations.values()]
    sent = {form["schema"].get("$ref") for body in bodies for form in body.get("content", {}).values()}
    for name, fields in schema["components"]["schemas"].items():
        yield from (f"api field {name}.{field}" for field in fields.get("properties", ()))
        if f"#/components/schemas/{name}" in sent:
            yield " ".join([f"api field {name} needs", *sorted(fields.get("required", ()))])


def games() -> Iterator[str]:
    for name in ruleset_names():
        ruleset = find_ruleset(name)
        yield from _verbs("order any", service_verbs(ruleset))
        yield from _verbs(f"order {name}", ruleset.verbs)
        yield from _verbs(f"override {name}", ruleset.overrides)
        yield from _keys(f"scenario {name} ", types.type_info(ruleset.scenario_type))


def _verbs(language: str, verbs: Iterable[Verb]) -> Iterator[str]:
    for verb in verbs:
        yield from (f"{language} {verb.name} spelt {key}" for key in verb.word.keys)
        for form in verb.forms:
            yield " ".join([language, verb.name, "needs", *(param.name for param in form if not param.optional)])
            for param in form:
                yield f"{language} {verb.name} takes {param.name}"
                words = [word for kind in param.kinds if isinstance(kind, Choice) for word in kind.words]
                for word in [*words, *filter(None, [param.label])]:
                    yield from (f"{language} {verb.name} takes {param.name} {key}" for key in word.keys)


def _keys(path: str, kind: types.Type, inside: tuple[type, ...] = ()) -> Iterator[str]:
    match kind:
        case types.StructType() if kind.cls not in inside:
            for field in kind.fields:
                yield f"{path}.{field.encode_name}"
                yield from _keys(f"{path}.{field.encode_name}", field.type, (*inside, kind.cls))
        case types.LiteralType() | types.EnumType():
            yield from (f"{path}={value}" for value in values_of(kind))
        case types.Metadata():
            yield from _keys(path, kind.type, inside)
        case types.UnionType():
            yield from (line for each in kind.types for line in _keys(path, each, inside))
        case types.CollectionType():
            yield from _keys(path, kind.item_type, inside)
        case types.DictType():
            yield from _keys(f"{path}.*", kind.value_type, inside)


def names(*packages: ModuleType) -> Iterator[str]:
    for package in packages:
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            module = importlib.import_module(found.name)
            assigned = re.findall(r"^(\w+(?:, \w+)*)(?::[^=\n]+)? = ", inspect.getsource(module), re.M)
            own = {name for line in assigned for name in line.split(", ")}
            for name, value in _public(vars(module)):
                if getattr(value, "__module__", None) == found.name and hasattr(value, "__qualname__"):
                    yield from _defined(f"python {found.name}.{name}", value)
                elif name in own:
                    yield f"python {found.name}.{name}"


def _defined(name: str, value: Any) -> Iterator[str]:
    yield from _signature(name, value)
    if inspect.isclass(value):
        for member, each in _public({**dict.fromkeys(inspect.get_annotations(value)), **vars(value)}):
            is_method = inspect.isfunction(each) or isinstance(each, classmethod | staticmethod)
            yield from _signature(f"{name}.{member}", getattr(value, member)) if is_method else [f"{name}.{member}"]


def _signature(name: str, value: Any) -> Iterator[str]:
    """What a call must give is one line, so that asking for more loses it. Each optional argument has its own."""
    try:
        parameters = list(inspect.signature(value).parameters.values())
    except (TypeError, ValueError):
        parameters = []
    needed = []
    for place, each in enumerate(parameters):
        spelt = f"{each.name}=" if each.kind == each.KEYWORD_ONLY else each.name
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            needed.append(spelt)
        else:
            yield f"{name} takes {spelt}" + ("" if each.kind == each.KEYWORD_ONLY else f" at {place}")
    yield f"{name}({', '.join(needed)})"


def _public(members: Mapping[str, Any]) -> list[tuple[str, Any]]:
    return [(name, value) for name, value in members.items() if not name.startswith("_")]
