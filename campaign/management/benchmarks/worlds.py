"""The campaigns that are timed. Every seat is a person's, and its orders come in as a player's do."""

import math
from collections.abc import Callable, Iterator, Mapping
from datetime import timedelta

from django.conf import settings
from django.core.management.base import CommandError
from django.utils import timezone

from campaign.mail.outbound.outbox import follow_journal
from campaign.reports.loading import report_of
from campaign.reports.text import as_text
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign
from campaign.roster.services import Contact
from campaign.turns.resolution import resolve_turn
from campaign.turns.schedules import Interval
from campaign.turns.selectors import current_opening, game_now
from campaign.turns.starting import start_campaign
from campaign.turns.submission import submit
from rules.kernel.game import Game
from rules.kernel.languages import LANGUAGES
from rules.kernel.scenarios import Loaded, ScenarioError, parse_scenario
from rules.kernel.seats import SeatId, lay_seats

FORCES_A_REALM = 20
MOST_REALMS = 100


def empires(changes: Mapping[str, object]) -> Loaded:
    try:
        return parse_scenario((settings.VEDETTE_FIXTURES / "empires.toml").read_text("utf-8"), changes)
    except ScenarioError as error:
        raise CommandError(f"There is no world of that scale: {error}") from None


def crowded(columns: int, rows: int) -> Loaded:
    army = {"army_points": 1000 * FORCES_A_REALM, "force_min": 1000, "force_max": 1000}
    return empires({"realms_max": MOST_REALMS, "map.columns": columns, "map.rows": rows, **army})


def board_for(realms: int) -> tuple[int, int]:
    """64 by 32 for 100 realms, and as crowded as the rules allow for fewer."""
    hexes = max(20.48 * realms, 20 * realms + 30)
    rows = max(6, round(math.sqrt(hexes / 2)))
    return math.ceil(hexes / rows), rows


def start(loaded: Loaded, slug: str, seats: int) -> Campaign:
    """Half of the players read French."""
    players = [
        (seat.name, Contact(f"{seat.name.lower()}@bench.invalid", LANGUAGES[number % len(LANGUAGES)]))
        for number, seat in enumerate(lay_seats([], seats))
    ]
    referee, schedule = Contact("referee@bench.invalid"), Interval(timedelta(days=3))
    campaign = start_campaign(loaded=loaded, slug=slug, referee=referee, players=players, schedule=schedule, seed=1)
    follow_journal(campaign.id)
    return campaign


def give_orders(campaign: Campaign, write: Callable[[Game, SeatId], str] = Game.bot_text) -> None:
    opening, game = current_opening(campaign), game_now(campaign)
    for seat in campaign.seats.filter(code__in=opening.awaits):
        submit(seat=seat, opening=opening, lines=write(game, seat.code).splitlines(), received_at=timezone.now())


def resolve(campaign: Campaign) -> None:
    """Loads the game, plays the turn, stores it, and notes in the outbox that reports are owed."""
    outcome = resolve_turn(campaign.id, unread_before=lambda _campaign, _moment: "none", force=True)
    if outcome != "resolved":
        raise CommandError(f"A turn of {campaign.slug} did not resolve: {outcome}.")
    follow_journal(campaign.id)


def text_reports(campaign: Campaign) -> Iterator[str]:
    opening = current_opening(campaign)
    for seat in campaign.seats.select_related("holder"):
        with speaking(seat.language):
            text = as_text(report_of(seat, opening))
        yield text


def pieces(game: Game, seat: SeatId, kind: str = "force") -> list[str]:
    return list(game.ruleset.things(game.view(seat)).get(kind, ()))
