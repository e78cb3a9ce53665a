"""The drill's two errands in its installation's database. They run in a process that has that one's settings."""

import sys
from datetime import datetime
from pathlib import Path
from uuid import UUID

import msgspec
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from campaign.api.tokens import make_token, new_secret
from campaign.archive.verify import verify_campaign
from campaign.journal.reading import entries, records_of
from campaign.management.common import load_scenario
from campaign.management.database import prepare_database
from campaign.management.drill.records import Cast, Journal, Player, Turn
from campaign.roster.models import Campaign, Person
from campaign.roster.services import Contact
from campaign.turns.events import Opened, SheetSubmitted, TurnHeld, TurnResolved
from campaign.turns.schedules import read_schedule
from campaign.turns.selectors import codec_of
from campaign.turns.starting import start_campaign
from rules.kernel.events import Verdict

CAMPAIGNS, SEATS, TURN = 3, ("Red", "Blue", "Green"), "10s"
SCENARIO = 'ruleset = "empires"\ntitle = "Drill"\nrealms_max = 3\nyears = 50\nmonths = 12\n'  # it outlasts any drill


def main() -> None:
    sys.stdout.buffer.write(msgspec.json.encode({"set-up": set_up, "journals": journals}[sys.argv[1]]()))


def set_up() -> Cast:
    if connection.vendor == "postgresql":
        call_command("migrate", verbosity=0, skip_checks=True)
    prepare_database()
    Path("drill.toml").write_text(SCENARIO)
    loaded, players = load_scenario("drill.toml"), []
    for number in range(1, CAMPAIGNS + 1):
        campaign = start_campaign(
            loaded=loaded,
            slug=f"drill-{number}",
            referee=Contact("referee@drill.example"),
            players=[(name, Contact(f"{name.lower()}{number}@drill.example")) for name in SEATS],
            schedule=read_schedule(TURN),
            most_missed=None,
            seed=number,
        )
        seats = campaign.seats.order_by("code")
        players += [Player(campaign.slug, s.code, s.holder.address, _token(s.holder)) for s in seats if s.holder]
    return Cast(players, _token(campaign.referee), _queues())


def _token(person: Person) -> str:
    make_token(person=person, name="drill", secret=(secret := new_secret()))
    return secret


def _queues() -> list[str]:
    if not settings.CELERY_BROKER_URL:
        return []
    from campaign.celery import app  # it refuses to load without a broker

    return sorted(app.amqp.queues)


def journals() -> list[Journal]:
    return [journal_of(campaign) for campaign in Campaign.objects.order_by("slug")]


def journal_of(campaign: Campaign) -> Journal:
    """Read from the events alone: the tables of openings and sheets are what a fault might have spoilt."""
    turns: list[Turn] = []
    opened: dict[UUID, Turn] = {}
    for _sequence, at, event in records_of(entries(campaign.stream_id), codec_of(campaign)):
        match event:
            case Opened():
                turns.append(opened.setdefault(event.opening, Turn(event.turn)))
            case SheetSubmitted() if not opened[event.opening].resolutions:
                opened[event.opening].sheets.setdefault(event.seat, []).append(list(event.lines))
            case TurnHeld():
                opened[event.opening].holds.append(event.cause)
            case TurnResolved():
                opened[event.opening].resolutions.append(at.timestamp())
                opened[event.opening].is_forced = event.by == "referee"
            case Verdict() if turns:
                turns[-1].judged.append(event.order)
        opening = getattr(event, "opening", None)
        if isinstance(deadline := getattr(event, "deadline", None), datetime) and opening in opened:
            opened[opening].deadlines.append((at.timestamp(), deadline.timestamp()))
    return Journal(campaign.slug, turns, verify_campaign(campaign.id).faults)
