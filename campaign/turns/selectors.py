"""Reading a campaign: its openings, its game at any of them, and its events."""

from collections.abc import Iterator
from datetime import datetime
from functools import cache

from campaign.journal import chain
from campaign.journal.reading import Recorded, entries, events_of, records_of
from campaign.journal.snapshots import nearest_game
from campaign.roster.models import Campaign
from campaign.turns.events import PREFIX, SERVICE_EVENTS
from campaign.turns.models import Opening
from rules.kernel import scenarios
from rules.kernel.events import Codec, Event, Rolled, tag_of
from rules.kernel.game import AnyRuleset, Game

SERVICE_CODEC = Codec(SERVICE_EVENTS)


def ruleset_of(campaign: Campaign) -> AnyRuleset:
    return scenarios.find_ruleset(campaign.ruleset)


@cache
def codec_for(events: tuple[type[Event], ...]) -> Codec:
    return Codec([*SERVICE_EVENTS, *events])


def codec_of(campaign: Campaign) -> Codec:
    return codec_for(tuple(ruleset_of(campaign).events))


def current_opening(campaign: Campaign) -> Opening:
    """The open turn, or a finished campaign's final opening."""
    return campaign.openings.latest()


def opening_of_turn(campaign: Campaign, turn: int) -> Opening | None:
    return campaign.openings.filter(turn=turn).order_by("sequence").last()


def campaigns_due(now: datetime) -> list[int]:
    due = Opening.objects.filter(is_open=True, due_at__lte=now, campaign__state=Campaign.State.OPEN)
    return list(due.order_by("due_at").values_list("campaign_id", flat=True))


def game_at(opening: Opening) -> Game:
    """The game as it stood when the turn opened."""
    return _game(opening.campaign, opening.sequence)


def game_now(campaign: Campaign) -> Game:
    """The same for the open turn, with whatever was done at once since."""
    return _game(campaign, None)


def events_leading_to(opening: Opening) -> list[Event]:
    """The game's events since the last opening that had a report. They are unfiltered: see `told`."""
    earlier = opening.campaign.openings.filter(sequence__lt=opening.sequence, kind=Opening.Kind.PLAYED)
    after = earlier.order_by("-sequence").values_list("sequence", flat=True).first() or 0
    return list(_game_events(opening.campaign, after, opening.sequence))


def service_events_after(campaign: Campaign, sequence: int, *, until: int | None = None) -> list[Recorded]:
    """What mail follows from its bookmark. `campaign.stream.length` is the journal's last sequence."""
    found = entries(campaign.stream_id, after=sequence, until=until).filter(tag__startswith=PREFIX)
    return list(records_of(found, SERVICE_CODEC))


def rolls_of(campaign: Campaign) -> Iterator[Event]:
    return events_of(entries(campaign.stream_id).filter(tag=tag_of(Rolled)), SERVICE_CODEC)


def seal_of(opening: Opening) -> str:
    """The keyed hash of the journal's head at the opening, for a report's footer."""
    return chain.seal(opening.campaign.stream, opening.sequence)


def _game(campaign: Campaign, until: int | None) -> Game:
    game, saved_at = nearest_game(campaign.stream_id, ruleset_of(campaign), campaign.secret, until)
    game.replay(_game_events(campaign, saved_at, until))
    return game


def _game_events(campaign: Campaign, after: int, until: int | None) -> Iterator[Event]:
    found = entries(campaign.stream_id, after=after, until=until).exclude(tag__startswith=PREFIX)
    return events_of(found, codec_of(campaign))
