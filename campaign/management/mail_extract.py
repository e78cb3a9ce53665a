"""Shows what kind of mail each file is, and the lines that its writer typed."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from campaign.mail.inbound.door import MAX_BYTES
from campaign.mail.inbound.reading import Extract, extract
from campaign.management import common


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a mail as it was received, such as reply.eml")


def run(command: common.Command, *, files: list[str], **_: Any) -> None:
    failures = []
    for file in files:
        try:
            with Path(file).open("rb") as source:
                raw = source.read(MAX_BYTES + 1)
        except OSError as error:
            failures.append(f"{file} cannot be read: {error.strerror}.")
            continue
        found = extract(raw) if len(raw) <= MAX_BYTES else Extract("unreadable", cause="It is larger than 10 MB.")
        cause = {"cause": found.cause} if found.cause else {}
        command.stdout.write(json.dumps({"file": file, "kind": found.kind, "lines": found.lines} | cause))
    if failures:
        raise CommandError("\n".join(failures))
