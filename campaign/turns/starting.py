"""Starting a campaign: all of it, or nothing."""

import re
import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db import IntegrityError, transaction

from campaign.journal.chain import open_stream
from campaign.roster.models import Campaign
from campaign.roster.services import Contact, enrol
from campaign.turns.battles.following import follow_battles
from campaign.turns.openings import open_first_turn
from campaign.turns.resolution import play_bot_turns
from campaign.turns.schedules import Schedule
from rules.kernel.dice import secret_from_seed
from rules.kernel.game import Game
from rules.kernel.scenarios import Loaded
from rules.kernel.seats import lay_seats

MOST_MISSED = 3  # turns in a row, after which a caretaker minds a seat


class BadName(ValueError):
    pass


def read_slug(text: str) -> str:
    slug = text.strip().lower()
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,49}", slug):
        raise BadName(f"“{text}” cannot name a campaign. Use up to 50 letters, digits and hyphens, like spring-war.")
    return slug


def start_campaign(
    *,
    loaded: Loaded,
    slug: str,
    referee: Contact,
    players: Sequence[tuple[str, Contact]],
    schedule: Schedule,
    bots: int = 0,
    grace: timedelta = timedelta(),
    early_close: bool = False,
    extra_time: timedelta | None = None,
    reminder: timedelta | None = None,
    most_missed: int | None = MOST_MISSED,
    seed: int | None = None,
    language: str = "",
    zone: str = "",
    title: str = "",
    has_spectators: bool = False,
    secret: bytes | None = None,
) -> Campaign:
    """`players` pairs each seat's name with its holder. `language` and `zone` are for people new to us.
    Unless `extra_time` says otherwise, each seat may spend twice a usual turn on extensions.
    `secret` is one that nobody has seen, for a campaign whose map was drawn beforehand.

    Raises BadName, or the kernel's SeatError or ScenarioError.
    """
    slug = read_slug(slug)
    secret = (secret or secrets.token_bytes(32)) if seed is None else secret_from_seed(seed)
    seats = lay_seats([name for name, _contact in players], bots)
    game = Game(loaded.ruleset, secret)
    set_up = game.start(loaded.scenario, seats)

    with transaction.atomic():
        campaign = Campaign(
            slug=slug,
            title=title,
            has_spectators=has_spectators,
            ruleset=loaded.ruleset.name,
            referee=enrol(referee, language=language, zone=zone),
            stream=open_stream(),
            secret_hex=secret.hex(),
            is_seeded=seed is not None,
            schedule=str(schedule),
            grace=grace,
            early_close=early_close,
            extra_time=2 * schedule.usual_turn if extra_time is None else extra_time,
            reminder=reminder,
            most_missed=most_missed,
        )
        try:
            campaign.save()
        except IntegrityError:
            raise BadName(f"There is already a campaign named {slug}.") from None
        holders = [enrol(contact, language=language, zone=zone) for _name, contact in players]
        for seat, holder in zip(seats, [*holders, *[None] * bots], strict=True):
            campaign.seats.create(code=seat.id, name=seat.name, holder=holder)
        follow_battles(open_first_turn(campaign, game, set_up), game)
    play_bot_turns(campaign.id)
    return Campaign.objects.get(id=campaign.id)
