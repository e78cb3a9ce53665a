from argparse import ArgumentTypeError
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from campaign.management import benchmarks, common
from campaign.management.benchmarks import Figures, Target, throwaway
from campaign.management.benchmarks.hardware import hardware
from rules.kernel.languages import all_of, one_of
from rules.kernel.words import nearest

WITHOUT_SERVERS = "replay", "age", "map", "turn", "growth", "mail", "parsing"
WITH_SERVERS = "storm", "rush"
NAMES = *WITHOUT_SERVERS, *WITH_SERVERS


class Command(common.Command):
    help = "Time the parts that must be fast. Each works on data of its own, and never sees your database or mail."

    def add_arguments(self, parser: CommandParser) -> None:
        which = f"{one_of(NAMES)}; the default is all but {all_of(WITH_SERVERS)}, which start servers"
        parser.add_argument("name", nargs="?", type=_name, metavar="NAME", help=which)
        parser.add_argument("--scale", type=_scale, default=1.0, metavar="X", help="0.1 does a tenth of the work")
        parser.add_argument("--folder", type=Path, help="for mail: time the .eml files in and below this folder")
        parser.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *, name: str | None, scale: float, folder: Path | None, json: bool, **_: Any) -> None:
        if folder and name not in (None, "mail"):
            raise CommandError("--folder goes with the mail benchmark only.")
        machine, faults = hardware(), {}
        results: dict[str, Figures] = {}
        targets: list[dict[str, object]] = []
        if not json:
            self._write("hardware", machine)
        for each in [name] if name else WITHOUT_SERVERS:
            module = import_module(f"{benchmarks.__name__}.{each}")
            extra = {"folder": str(folder)} if folder and each == "mail" else {}
            try:
                with throwaway.home() as home, common.progress(each) as show:
                    results[each] = throwaway.apart(module.run, show, home=home, scale=scale, **extra)
            except CommandError as error:  # the others may still run
                faults[each] = str(error)
                continue
            judged = _judged(results[each], getattr(module, "TARGETS", ()), scale)
            targets += [{"benchmark": each, "figure": key, **verdict} for key, verdict in judged.items()]
            if not json:
                self._write(each, results[each], judged)
        if json and results:
            self.write_json({"hardware": machine, "scale": scale, "targets": targets, **results})
        elif not name:
            others = all_of([f"`vedette bench {each}`" for each in WITH_SERVERS])
            self.stdout.write(f"Not run: {others} start servers of their own, and take minutes.")
        if faults:
            raise CommandError("\n".join(f"{each}: {fault}" for each, fault in faults.items()))

    def _write(self, title: str, figures: Figures, judged: Mapping[str, dict[str, object]] = {}) -> None:
        self.stdout.write(title)
        width = max(34, *map(len, figures))
        for key, figure in figures.items():
            line = f"  {key.replace('_', ' '):{width}}  {figure if isinstance(figure, str) else f'{figure:,}':>10}"
            if verdict := judged.get(key):
                word = {True: "met", False: "NOT MET", None: "judged only at scale 1"}[verdict["met"]]  # type: ignore[index]
                line += f"  {verdict['reach']}: {word}"
            self.stdout.write(line)
        self.stdout.write("")


def _judged(figures: Figures, targets: Iterable[Target], scale: float) -> dict[str, dict[str, object]]:
    """A target is left out if its figure could not be measured here."""
    return {
        target.figure: {"value": value, "reach": str(target), "met": target.is_met_by(value) if scale == 1 else None}
        for target in targets
        if isinstance(value := figures.get(target.figure), int | float)
    }


def _name(text: str) -> str:
    if text.lower() not in NAMES:
        near = nearest(text.lower(), NAMES)
        advice = f"Did you mean {near}?" if near else f"Use {one_of(NAMES)}."
        raise ArgumentTypeError(f"There is no benchmark “{text}”. {advice}")
    return text.lower()


def _scale(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= 100:
            return float(text)
    raise ArgumentTypeError(f"“{text}” will not do. Use a number above 0 and up to 100, like 0.1.")
