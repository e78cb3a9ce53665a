"""`campaign new`: its options, all checked before anything is created."""

from argparse import ArgumentParser, BooleanOptionalAction
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from campaign.management.common import argument, load_scenario, progress, whole_number
from campaign.management.database import prepare_database
from campaign.roster.locales import read_language, read_zone
from campaign.roster.models import Campaign
from campaign.roster.services import Contact, read_address
from campaign.turns.schedules import ScheduleError, read_duration, read_schedule, spell_duration
from campaign.turns.starting import BadName, read_slug, start_campaign
from rules.kernel.scenarios import ScenarioError
from rules.kernel.seats import SeatError


def add_options(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s SCENARIO --name SLUG --referee ADDR --player NAME=ADDR... [options]"
    add = parser.add_argument
    add("scenario", metavar="SCENARIO", help="a file, or a shipped name such as empires")
    add("--name", required=True, type=argument(read_slug), metavar="SLUG", help="such as spring-war")
    add("--referee", required=True, type=argument(read_contact), metavar="ADDR", help="who is told of held turns")
    add(
        "--player",
        action="extend",
        nargs="+",
        default=[],
        type=argument(read_player),
        metavar="NAME=ADDR",
        help="once for each player; may end with their language and zone: Red=ann@example.org,fr,Europe/Paris",
    )
    add("--bots", type=whole_number, default=0, metavar="N", help="seats played by bots, after the players'")
    add("--every", default="3d", metavar="SCHEDULE", help="3d (the default), 20s, or 'mon,thu 20:00 Europe/Paris'")
    add("--grace", type=argument(read_duration), default=timedelta(), metavar="TIME", help="extra for missing seats")
    early = "resolve as soon as everyone is READY; the default in games whose sides take turns"
    add("--early-close", action=BooleanOptionalAction, help=early)
    length = argument(read_duration)
    add("--extra-time", type=length, metavar="TIME", help="each seat's allowance for EXTEND; by default, two turns")
    add("--remind", type=length, metavar="TIME", help="how long before a deadline those who owe orders are reminded")
    add("--language", type=argument(read_language), help="en or fr, for people new to Vedette")
    add("--zone", type=argument(read_zone), help="their time zone, such as Europe/Paris")
    add("--seed", type=int, metavar="N", help="fix the dice, for tests and demos; reports then say so")


def read_player(text: str) -> tuple[str, Contact]:
    name, equals, contact = text.partition("=")
    if not equals:
        raise ValueError(f"“{text}” is not NAME=ADDRESS, like Red=ann@example.org.")
    return name, read_contact(contact)


def read_contact(text: str) -> Contact:
    """ADDRESS, then a language, a zone or both, in either order."""
    local, at, rest = text.partition("@")
    domain, *extras = rest.split(",")
    email, language, zone = read_address(local + at + domain), "", ""
    for extra in filter(None, map(str.strip, extras)):
        if "@" in extra:
            raise ValueError(f"“{text}” holds two addresses. Give each player a --player of their own.")
        try:
            language = read_language(extra)
        except ValueError:
            if len(extra) <= 2:
                raise
            zone = read_zone(extra)
    return Contact(email, language, zone)


def create(options: dict[str, Any]) -> Campaign:
    if not options["player"]:
        raise CommandError("A campaign needs at least one --player NAME=ADDR. To watch bots alone, use `simulate`.")
    try:
        schedule = read_schedule(options["every"], options["zone"] or settings.VEDETTE_ZONE)
    except ScheduleError as error:
        raise CommandError(f"--every: {error}") from None
    if options["remind"] and options["remind"] >= schedule.usual_turn:
        raise CommandError(f"--remind: A turn lasts {spell_duration(schedule.usual_turn)}. Give a shorter time.")
    loaded = load_scenario(options["scenario"])
    prepare_database()
    try:
        with progress("Setting up"):
            return start_campaign(
                loaded=loaded,
                slug=options["name"],
                referee=options["referee"],
                players=options["player"],
                bots=options["bots"],
                schedule=schedule,
                grace=options["grace"],
                early_close=loaded.ruleset.takes_turns if options["early_close"] is None else options["early_close"],
                extra_time=options["extra_time"],
                reminder=options["remind"],
                seed=options["seed"],
                language=options["language"] or "",
                zone=options["zone"] or "",
            )
    except ScenarioError as error:
        raise CommandError(f"{options['scenario']}: {error}") from None
    except (BadName, SeatError) as error:
        raise CommandError(error) from None
