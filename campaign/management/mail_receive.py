"""Stores one message, as a mail server pipes it."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from campaign.mail.inbound.door import MAX_BYTES, Refused, receive
from campaign.mail.models import IncomingMail
from campaign.management import common

BAD_MAIL = 65  # EX_DATAERR, on which a mail server bounces the mail with our reason


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", default="-", metavar="FILE", help="the default is standard input")
    parser.add_argument("--recipient", default="", metavar="ADDR", help="the envelope's recipient")


def run(command: common.Command, *, file: str, recipient: str, **_: Any) -> None:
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
        command.stdout.write("This mail had already come. It counts once.")
    elif mail.status == IncomingMail.Status.WAITING:
        command.stdout.write(f"Stored for {mail.campaign}. The next heartbeat reads it.")
    elif mail.status == IncomingMail.Status.STRAY:
        command.stdout.write("Stored, but it leads to no seat, so it will not be answered.")
    else:
        command.stdout.write("Stored. It is automatic, so it will not be answered.")
