"""Reading mail, beside the standard library's decoding of it."""

from contextlib import suppress
from email import message_from_bytes, policy
from pathlib import Path

from django.core.management.base import CommandError

from campaign.mail.inbound.reading import extract
from campaign.management.benchmarks import Figures, Show, Target
from campaign.management.benchmarks.replies import PROGRAMS, first_turn
from campaign.management.benchmarks.timing import milliseconds
from rules.kernel.languages import LANGUAGES

TARGETS = (Target("ratio", most=2),)


def run(show: Show, scale: float = 1.0, folder: str = "") -> Figures:
    if not folder:
        mails = [program(exchange).as_bytes() for exchange in map(first_turn, LANGUAGES) for program in PROGRAMS]
    else:
        try:
            mails = [path.read_bytes() for path in sorted(Path(folder).rglob("*.eml"))]
        except OSError as error:
            raise CommandError(f"{error.filename} cannot be read: {error.strerror}.") from None
        if not mails:
            raise CommandError(f"{folder} holds no .eml file.")
    ours, theirs = milliseconds(lambda: list(map(extract, mails)), lambda: list(map(_decode, mails)))
    return {
        "mails": len(mails),
        "bytes": sum(map(len, mails)),
        "reader_ms": ours,
        "standard_library_ms": theirs,
        "ratio": round(ours / theirs, 2),
    }


def _decode(raw: bytes) -> None:
    for part in message_from_bytes(raw, policy=policy.default).walk():
        if part.get_content_maintype() == "text":
            with suppress(LookupError):  # a charset that it does not know
                part.get_content()
