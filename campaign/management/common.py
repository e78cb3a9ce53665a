"""What the commands share."""

import json
import os
import sys
from argparse import Action, ArgumentTypeError
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.lobby.shipped import scenario_files
from rules.kernel import scenarios
from rules.kernel.languages import one_of
from rules.kernel.words import nearest

T = TypeVar("T")


class Command(BaseCommand):
    """Its errors are one line, and its help is about Vedette alone."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.__class__ = Parser
        return parser

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except CommandError as error:
            if not getattr(self, "_called_from_command_line", False):
                raise
            self.stderr.write(str(error))  # Django would put the exception's name before it
            sys.exit(error.returncode)

    def write_json(self, value: object) -> None:
        self.stdout.write(json.dumps(msgspec.to_builtins(value, str_keys=True, order="deterministic")))


class Parser(CommandParser):
    def error(self, message: str) -> Any:
        if not self.called_from_command_line:
            raise CommandError(message)
        self.exit(2, f"{self.prog}: {message}\n")

    def _match_arguments_partial(self, actions: Sequence[Action], arg_strings_pattern: str) -> list[int]:
        """Before Python 3.12.7, an optional FILE was taken to be absent as soon as an option came before it."""
        counts = super()._match_arguments_partial(actions, arg_strings_pattern)
        while counts and not counts[-1] and "O" in arg_strings_pattern:
            counts.pop()
        return counts


def argument(read: Callable[[str], T]) -> Callable[[str], T]:
    """argparse shows a reader's own words only if they come in its own kind of error."""

    def checked(text: str) -> T:
        try:
            return read(text)
        except ValueError as error:
            raise ArgumentTypeError(str(error)) from None

    return checked


def whole_number(text: str) -> int:
    if not text.strip().isdecimal() or len(text) > 40:
        raise ArgumentTypeError(f"“{text}” is not a whole number, 0 or more.")
    return int(text)


def load_scenario(name: str) -> scenarios.Loaded:
    """A file, or the name of a scenario that ships with Vedette or with an installed game."""
    shipped = scenario_files()
    path = Path(name)
    # A folder that happens to bear a shipped name must not hide the scenario.
    if not os.path.isfile(path) and name.lower() in shipped:  # noqa: PTH113  Path's own raises without access
        path = shipped[name.lower()]
    elif not os.path.exists(path):  # noqa: PTH110
        near = nearest(name.lower(), shipped)
        advice = f"Did you mean {near}?" if near else f"Give a file, or {one_of(shipped)}."
        raise CommandError(f"There is no scenario “{name}”. {advice}")
    try:
        return scenarios.read_scenario(path)
    except scenarios.ScenarioError as error:
        raise CommandError(error) from None


@contextmanager
def progress(description: str) -> Iterator[Callable[[int, int | None], None]]:
    """Yields a function of (done, total). The bar shows only on a terminal, and leaves nothing behind."""
    from rich.console import Console  # slow to import, and most commands have no use for it
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    console = Console(stderr=True)
    if not console.is_terminal:
        yield lambda done, total: None
        return
    columns = description, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
