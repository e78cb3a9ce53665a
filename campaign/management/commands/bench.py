from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from campaign.management import common
from campaign.management.benchmarks import reading

NAMES = "mail", "growth"


class Command(common.Command):
    help = "Time the parts that must be fast, with no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?", choices=NAMES, metavar="NAME", help="mail or growth; the default is all")
        parser.add_argument("--folder", type=Path, help="for mail: time the .eml files in and below this folder")
        parser.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *, name: str | None, folder: Path | None, json: bool, **_: Any) -> None:
        if folder and name not in (None, "mail"):
            raise CommandError("--folder goes with the mail benchmark only.")
        benchmarks = {"mail": lambda: reading.mail(folder), "growth": reading.growth}
        chosen, results = [name] if name else NAMES, {}
        with common.progress("Timing") as show:
            for done, each in enumerate(chosen):
                show(done, len(chosen))
                results[each] = benchmarks[each]()
        if json:
            self.write_json(results)
            return
        for each, figures in results.items():
            self.stdout.write(each)
            for label, figure in figures.items():
                self.stdout.write(f"  {label.replace('_', ' '):26}{figure:>12,}")
