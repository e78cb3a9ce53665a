"""Rewrites the parts of the manual that come from the code: `python -m scripts.manual`.

A page marks each with `<!-- table MODULE.NAME: heading -->` or `<!-- orders RULESET LANGUAGE -->`, then `<!-- end -->`.
The referee's verbs are `<!-- overrides RULESET LANGUAGE -->`.
A table that no die is rolled on is `<!-- rows MODULE.FUNCTION -->`: the function yields the headings, then each row.
A language may follow the function.
"""

import importlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from rules.kernel.dice import Table
from rules.kernel.help import usage
from rules.kernel.languages import speaking
from rules.kernel.parser import Parser
from rules.kernel.scenarios import find_ruleset
from rules.kernel.verbs import Verb

ROOT = Path(__file__).resolve().parent.parent
PART = re.compile(r"(<!-- (table|rows|orders|overrides) (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


def pages() -> list[Path]:
    return sorted([*ROOT.glob("docs/**/*.md"), *ROOT.glob("rules/**/*.md")])


def refreshed(text: str) -> str:
    writers = {"table": table, "rows": listed, "orders": orders, "overrides": overrides}
    return PART.sub(lambda part: f"{part[1]}{writers[part[2]](part[3])}\n{part[4]}", text)


def named(path: str) -> Any:
    module, _dot, name = path.rpartition(".")
    return getattr(importlib.import_module(module), name)


def listed(request: str) -> str:
    path, _space, language = request.partition(" ")
    with speaking(language or "en"):
        headings, *rows = named(path)()
    return "\n".join(markdown(headings, rows))


def table(request: str) -> str:
    """One table, or a mapping of tables on the same die, side by side."""
    path, _colon, heading = request.partition(": ")
    found: Table[Any] | Mapping[object, Table[Any]] = named(path)
    columns = {heading: found} if isinstance(found, Table) else found
    die = next(iter(columns.values())).die
    runs: list[tuple[int, int, list[str]]] = []
    for total in die.totals:
        cells = [str(column[total]) for column in columns.values()]
        low = runs.pop()[0] if runs and runs[-1][2] == cells else total
        runs.append((low, total, cells))
    rows = ([str(low) if low == high else f"{low}-{high}", *cells] for low, high, cells in runs)
    return "\n".join(markdown([f"{die.count}D{die.sides}", *(str(name).capitalize() for name in columns)], rows))


def markdown(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    for row in headings, ["---"] * len(headings), *rows:
        yield f"| {' | '.join(row)} |"


def orders(request: str) -> str:
    name, language = request.split()
    return reference(find_ruleset(name).verbs, language)


def overrides(request: str) -> str:
    name, language = request.split()
    return reference(find_ruleset(name).overrides, language)


def reference(verbs: Sequence[Verb], language: str) -> str:
    parser, entries = Parser(verbs), []
    with speaking(language):
        for verb in verbs:
            forms = "\n".join(usage(verb))
            examples = ", ".join(f"`{parser.stored(line).written(language)}`" for line in verb.examples)
            entries.append(f"### {verb.word}\n\n{verb.help()}\n\n```\n{forms}\n```\n\n{examples}\n")
    return "\n" + "\n".join(entries)


if __name__ == "__main__":
    for page in pages():
        if (text := refreshed(page.read_text("utf-8"))) != page.read_text("utf-8"):
            page.write_text(text, "utf-8")
            print(page.relative_to(ROOT))
