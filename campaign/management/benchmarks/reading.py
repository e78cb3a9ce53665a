"""Reading mail, against the standard library's decoding of it; and how reading grows with size."""

from collections.abc import Callable
from contextlib import suppress
from email import message_from_bytes, policy
from functools import partial
from pathlib import Path

from django.core.management.base import CommandError

from campaign.mail.inbound.reading import extract, read
from campaign.management.benchmarks.replies import PROGRAMS, Exchange, first_turn, terminal
from campaign.management.benchmarks.timing import milliseconds
from campaign.management.common import load_scenario
from rules.kernel.dice import secret_from_seed
from rules.kernel.game import Game
from rules.kernel.languages import LANGUAGES
from rules.kernel.scenarios import ruleset_names
from rules.kernel.simulation import bot_seats

Figures = dict[str, float]
_SIZES = 500, 4_000  # lines


def mail(folder: Path | None) -> Figures:
    if folder is None:
        mails = [program(exchange).as_bytes() for exchange in map(first_turn, LANGUAGES) for program in PROGRAMS]
    else:
        try:
            mails = [path.read_bytes() for path in sorted(folder.rglob("*.eml"))]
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


def growth() -> Figures:
    exchange, loaded = first_turn("en"), load_scenario(ruleset_names()[0])
    game, seats = Game(loaded.ruleset, secret_from_seed(1)), bot_seats(loaded)
    game.start(loaded.scenario, seats)
    desk = game.desk(seats[0].id)

    def lines(text: str, count: int) -> list[str]:
        return (text.splitlines() * count)[:count]

    def reply(count: int) -> Callable[[], object]:
        quote, typed = ("\n".join(lines(text, count // 2)) for text in (exchange.text, exchange.typed))
        return partial(read, terminal(Exchange(quote, "", typed)).as_bytes(), [exchange.text, exchange.html])

    jobs = {f"reply_of_{count}_lines_ms": reply(count) for count in _SIZES}
    jobs |= {f"orders_of_{count}_lines_ms": partial(desk.amend, [], lines(exchange.typed, count)) for count in _SIZES}
    return dict(zip(jobs, milliseconds(*jobs.values()), strict=True))
