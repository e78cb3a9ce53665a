from typing import Any

from django.core.management.base import CommandParser

from campaign.management import common, mail_doctor, mail_extract, mail_log, mail_receive


class Command(common.Command):
    help = "Take in a mail, show how one is read, list what was sent, or check the way in and out."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(required=True, metavar="ACTION")
        for name, action in ACTIONS.items():
            subparser = actions.add_parser(name, help=action.__doc__)
            action.add_arguments(subparser)
            subparser.set_defaults(run=action.run)

    def handle(self, *, run: Any, **options: Any) -> None:
        run(self, **options)


ACTIONS = {"receive": mail_receive, "extract": mail_extract, "log": mail_log, "doctor": mail_doctor}
