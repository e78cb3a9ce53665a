from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError, CommandParser

from campaign.api import tokens
from campaign.api.models import Token
from campaign.management import common
from campaign.management.commands.person import ADDRESS, find_person
from campaign.management.database import prepare_database
from campaign.management.status import table
from campaign.roster.access import seats_of
from campaign.roster.models import Person, Seat
from rules.kernel.languages import one_of
from rules.kernel.words import key


class Command(common.Command):
    help = "Make, list or revoke someone's API tokens."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True, title="actions", parser_class=common.Parser)

        def action(name: str, purpose: str) -> ArgumentParser:
            added = actions.add_parser(name, help=purpose, description=purpose)
            added.add_argument("address", type=ADDRESS, metavar="ADDR", help="any of the person's addresses")
            return added

        new = action("new", "Make a token and print it. It cannot be shown again.")
        new.add_argument("name", metavar="NAME", help="what it is for")
        new.add_argument("--seat", metavar="SLUG/SEAT", help="limit it to one seat, such as trial/S1 or trial/Red")
        new.add_argument("--read-only", action="store_true", help="it gives no orders and sends no messages")
        action("list", "List their tokens.").add_argument("--json", action="store_true", help="print only JSON")
        action("revoke", "Revoke a token, at once.").add_argument("name", metavar="NAME")

    def handle(self, *, action: str, address: str, **options: Any) -> None:
        prepare_database()
        person = find_person(address)
        if action == "new":
            self.stdout.write(_make(person, options["name"], options["seat"], options["read_only"]))
        elif action == "revoke":
            tokens.revoke_token(_find_token(person, options["name"]))
            self.stdout.write("Revoked.")
        elif options["json"]:
            self.write_json([_facts(token) for token in tokens.tokens_of(person)])
        else:
            self.stdout.write("\n".join(table([_row(token) for token in tokens.tokens_of(person)])) or "No tokens.")


def _make(person: Person, name: str, seat: str | None, is_read_only: bool) -> str:
    secret, limit = tokens.new_secret(), None if seat is None else _find_seat(person, seat)
    try:
        tokens.make_token(person=person, name=name, secret=secret, seat=limit, is_read_only=is_read_only)
    except tokens.TokenError as error:
        raise CommandError(error) from None
    return secret


def _find_seat(person: Person, typed: str) -> Seat:
    slug, _slash, name = typed.partition("/")
    seats = list(seats_of(person))
    for seat in seats:
        if seat.campaign.slug == slug and key(name) in (seat.code, key(seat.name)):
            return seat
    advice = f"Use {one_of(map(_spelt, seats))}." if seats else "They hold none."
    raise CommandError(f"--seat: “{typed}” is not a seat of theirs. {advice}")


def _find_token(person: Person, name: str) -> Token:
    named = {token.name: token for token in tokens.tokens_of(person)}
    if name not in named:
        raise CommandError(f"They have no token named “{name}”. `token list` shows those that they have.")
    return named[name]


def _spelt(seat: Seat) -> str:
    return f"{seat.campaign.slug}/{seat.code}"


def _facts(token: Token) -> dict[str, object]:
    seat = token.seat and _spelt(token.seat)
    return {"name": token.name, "seat": seat, "read_only": token.is_read_only, "used_at": token.used_at}


def _row(token: Token) -> tuple[str, ...]:
    return (
        token.name,
        _spelt(token.seat) if token.seat else "all campaigns",
        "read-only" if token.is_read_only else "reads and writes",
        f"used {token.used_at:%Y-%m-%d %H:%M} UTC" if token.used_at else "never used",
    )
