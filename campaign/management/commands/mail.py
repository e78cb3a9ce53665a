import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from campaign.mail.inbound.door import MAX_BYTES, Refused, receive
from campaign.mail.models import IncomingMail
from campaign.management import common

BAD_MAIL = 65  # EX_DATAERR, on which a mail server bounces the mail with our reason


class Command(common.Command):
    help = "Take in a mail."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(required=True, metavar="ACTION")
        receiving = actions.add_parser("receive", help="store one message, as a mail server pipes it")
        receiving.add_argument("file", nargs="?", default="-", metavar="FILE", help="the default is standard input")
        receiving.add_argument("--recipient", default="", metavar="ADDR", help="the envelope's recipient")

    def handle(self, *, file: str, recipient: str, **_: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
                raw = source.read(MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        try:
            mail, is_new = receive(raw, recipients=[recipient])
        except Refused as refusal:
            raise CommandError(refusal, returncode=BAD_MAIL) from None
        if not is_new:
            self.stdout.write("This mail had already come. It counts once.")
        elif mail.status == IncomingMail.Status.WAITING:
            self.stdout.write(f"Stored for {mail.campaign}. The next heartbeat reads it.")
        elif mail.status == IncomingMail.Status.STRAY:
            self.stdout.write("Stored, but it leads to no seat, so it will not be answered.")
        else:
            self.stdout.write("Stored. It is automatic, so it will not be answered.")
