import os
import secrets
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from campaign.management import common
from campaign.management.drill.running import BROKERS, MODES, Result, run_drill
from campaign.management.rig import RigError

FAULTS_ON_A_BROKER, FAULTS_EMBEDDED, MOST_FAULTS = 200, 100, 1000
MOST_SHOWN = 20


class Command(common.Command):
    help = "Crash a throwaway installation again and again, and check that nothing is lost. It never sees yours."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--on", type=str.lower, choices=MODES, help="the default is all three, one after the other")
        usual = f"{FAULTS_ON_A_BROKER} on each broker, {FAULTS_EMBEDDED} embedded"
        add("--faults", type=_count, metavar="N", help=f"how many (default {usual})")
        add("--seed", type=common.whole_number, metavar="N", help="fixes which faults come, in what order")
        add("--logs", type=Path, metavar="FOLDER", help="keep every process's log there")
        add("--json", action="store_true", help="print only JSON")

    def handle(self, *, on: str | None, faults: int | None, seed: int | None, logs: Path | None, **rest: Any) -> None:
        if logs:
            _make(logs)
        seed = secrets.randbelow(10**6) if seed is None else seed
        results, errors = [], []
        for mode in [on] if on else MODES:
            count = faults or (FAULTS_ON_A_BROKER if mode in BROKERS else FAULTS_EMBEDDED)
            try:
                with common.progress(f"Faults on {mode}") as show:
                    results.append(result := run_drill(mode, count, seed, show, logs))
            except RigError as error:  # the others may still run
                errors.append(f"The drill on {mode} could not run. {error}")
                continue
            if result.breaches:
                errors.append(f"The drill on {mode} failed, with seed {seed}.")
            if not rest["json"]:
                self._write(result)
        if rest["json"]:
            self.write_json({"passed": not errors, "drills": results})
        if errors:
            raise CommandError("\n".join(errors))

    def _write(self, result: Result) -> None:
        lines = [f"{result.on}: {sum(result.faults.values())} faults in {result.seconds} s, seed {result.seed}"]
        lines += [f"  {name:36}{count:>7,}" for name, count in result.faults.items()]
        lines += [f"  The full disk was {result.full_disk}.", ""] if result.full_disk else [""]
        lines += [f"  {name.replace('_', ' '):36}{count:>7,}" for name, count in result.figures.items()]
        lines += [f"  {'breaches':36}{len(result.breaches):>7,}"]
        lines += [f"  BREACH  {breach}" for breach in result.breaches[:MOST_SHOWN]]
        if len(result.breaches) > MOST_SHOWN:
            lines.append(f"  ...and {len(result.breaches) - MOST_SHOWN} more. --json lists them all.")
        self.stdout.write("\n".join([*lines, "", ""]))
        self.stdout.flush()


def _count(text: str) -> int:
    if not 1 <= (count := common.whole_number(text)) <= MOST_FAULTS:
        raise ArgumentTypeError(f"Give a number from 1 to {MOST_FAULTS}.")
    return count


def _make(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(f"--logs: {folder} cannot be created: {error.strerror}.") from None
    if not os.access(folder, os.W_OK):
        raise CommandError(f"--logs: this user may not write in {folder}.")
