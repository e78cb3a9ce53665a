from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from campaign.management import common
from campaign.roster.locales import read_language
from rules.kernel.languages import speaking
from rules.kernel.tomlfiles import BadKey
from rules.warmachine.account import account
from rules.warmachine.calculator import answer, read_battle


class Command(common.Command):
    help = "Work out a War Machine battle from a file. If the file has no rolls, give the exact odds."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a TOML file with an [a] and a [b] table")
        parser.add_argument(
            "--language", type=common.argument(read_language), default=settings.VEDETTE_LANGUAGE, help="en or fr"
        )
        parser.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *, file: Path, language: str, json: bool, **_: Any) -> None:
        with speaking(language):
            try:
                question = read_battle(file)
            except BadKey as error:
                raise CommandError(error) from None
            if json:
                self.write_json(answer(question))
            else:
                self.stdout.write(account(question))
