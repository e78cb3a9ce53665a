"""Reading a campaign: its openings, its game at any of them, and its events."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache

from django.db.models import Q, QuerySet

from campaign.journal import chain
from campaign.journal.annulments import standing_entries
from campaign.journal.models import Entry
from campaign.journal.reading import Recorded, entries, entries_tagged, events_of, records_of
from campaign.journal.snapshots import nearest_game
from campaign.roster.models import Campaign, Seat
from campaign.turns.events import (
    PREFIX,
    SERVICE_CODEC,
    SERVICE_EVENTS,
    CampaignFinished,
    CampaignStarted,
    LetterPosted,
    MessageSent,
)
from campaign.turns.models import Opening
from campaign.turns.referee_events.undoing import TurnAnnulled
from campaign.turns.sheets import sheets_of
from rules.kernel import scenarios
from rules.kernel.events import Codec, Event, Rolled, tag_of
from rules.kernel.game import AnyRuleset, Game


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
    return history_of(campaign).filter(turn=turn).last()


def history_of(campaign: Campaign) -> QuerySet[Opening]:
    """The openings that stand, in order: each turn's last, and none beyond the turn that the campaign is at."""
    return campaign.openings.filter(annulled_at=None).order_by("sequence")


def reported_history_of(campaign: Campaign) -> QuerySet[Opening]:
    """Those of them that have a report."""
    return history_of(campaign).exclude(kind=Opening.Kind.BOTS)


def reports_of(seat: Seat) -> QuerySet[Opening]:
    """Those that the seat had one for: it may have joined late."""
    return reported_history_of(seat.campaign).filter(turn__gte=seat.first_turn)


def played_before(opening: Opening) -> QuerySet[Opening]:
    """The earlier turns that had a report, as they stood at this opening."""
    stood = Q(annulled_at=None) | Q(annulled_at__gt=opening.sequence)
    earlier = opening.campaign.openings.filter(stood, sequence__lt=opening.sequence, kind=Opening.Kind.PLAYED)
    return earlier.order_by("sequence")


def seats_owing(opening: Opening) -> list[Seat]:
    """The people awaited who have no order on their sheet and are not READY. In a window, all who are still awaited."""
    if not opening.is_open:
        return []
    free = [code for code in opening.awaits if code not in opening.locked]
    awaited = opening.campaign.seats.filter(code__in=free).exclude(holder=None).select_related("holder")
    if opening.is_window:
        return list(awaited)
    sheets = sheets_of(opening)
    return [seat for seat in awaited if not (sheets[seat.code].lines or sheets[seat.code].is_ready)]


def campaigns_due(now: datetime) -> list[int]:
    due = Opening.objects.filter(is_open=True, due_at__lte=now, campaign__state=Campaign.State.OPEN)
    return list(due.order_by("due_at").values_list("campaign_id", flat=True))


def game_at(opening: Opening) -> Game:
    """The game as it stood when the turn opened."""
    return game_after(opening.campaign, opening.began)


def game_now(campaign: Campaign) -> Game:
    """The same for the open turn, with whatever was done at once since."""
    return game_after(campaign, None)


def events_leading_to(opening: Opening) -> list[Event]:
    """The game's events since the last opening that had a report. They are unfiltered: see `told`."""
    return list(game_events(opening.campaign, _last_reported(opening), opening.began))


def letters_leading_to(opening: Opening) -> list[str]:
    """The anonymous letters of the same span, annulled turns included."""
    return letters_to_print(opening.campaign, _last_reported(opening), opening.began)


def letters_to_print(campaign: Campaign, after: int, until: int) -> list[str]:
    """Sorted, since when each came could betray it."""
    return sorted({letter.text for letter in letters_after(campaign, after, until)})


def letters_after(campaign: Campaign, after: int, until: int | None = None) -> list[LetterPosted]:
    found = entries(campaign.stream_id, after=after, until=until).filter(tag=tag_of(LetterPosted))
    return [event for event in events_of(found, SERVICE_CODEC) if isinstance(event, LetterPosted)]


def speakers_in(opening: Opening) -> set[str]:
    """The seats that sent a message or a letter before the open turn fell due."""
    kinds = MessageSent, LetterPosted
    found = entries(opening.campaign.stream_id, after=opening.sequence)
    said = records_of(found.filter(tag__in=[tag_of(MessageSent), tag_of(LetterPosted)]), SERVICE_CODEC)
    return {event.sender for _sequence, at, event in said if isinstance(event, kinds) and at <= opening.due_at}


def _last_reported(opening: Opening) -> int:
    last = played_before(opening).last()
    return last.began if last else 0


def service_events_after(campaign: Campaign, sequence: int, *, until: int | None = None) -> list[Recorded]:
    """What mail follows from its bookmark. `campaign.stream.length` is the journal's last sequence."""
    found = entries(campaign.stream_id, after=sequence, until=until).filter(tag__startswith=PREFIX)
    return list(records_of(found, SERVICE_CODEC))


def commitment_at(opening: Opening) -> str:
    """To the dice secret of the time when the turn first opened."""
    found = entries_tagged(opening.campaign.stream_id, [tag_of(CampaignStarted), tag_of(TurnAnnulled)])
    events = events_of(found.filter(sequence__lte=opening.began), SERVICE_CODEC)
    made = [event.commitment for event in events if isinstance(event, CampaignStarted | TurnAnnulled)]
    return next(filter(None, reversed(made)), "")


def secret_revealed_at(opening: Opening) -> str:
    """Not the campaign's: if that end was annulled, it has another, which must stay hidden."""
    [event] = events_of(entries(opening.campaign.stream_id).filter(sequence=opening.sequence), SERVICE_CODEC)
    return event.secret if isinstance(event, CampaignFinished) else ""


def winners_at(opening: Opening) -> tuple[str, ...] | None:
    """None unless it is final. The journal knows even if the game does not: a linked battle may be cut short."""
    if opening.kind != Opening.Kind.FINAL:
        return None
    [event] = events_of(entries(opening.campaign.stream_id).filter(sequence=opening.sequence), SERVICE_CODEC)
    return event.winners if isinstance(event, CampaignFinished) else ()


def seal_of(opening: Opening) -> str:
    """The keyed hash of the journal's head at the opening, for a report's footer."""
    return chain.seal(opening.campaign.stream, opening.began)


def game_after(campaign: Campaign, until: int | None) -> Game:
    """The game as that event of the journal left it, even if it has since been annulled."""
    game, saved_at = nearest_game(campaign.stream_id, ruleset_of(campaign), campaign.secret, until)
    game.replay(game_events(campaign, saved_at, until))
    return game


def games_after(campaign: Campaign, sequences: Sequence[int]) -> Iterator[tuple[int, Game]]:
    """The same for each of these, which rise, in one replay. A game is good only until the next is asked for."""
    game = game_after(campaign, sequences[0])
    records = records_of(_game_entries(campaign, sequences[0], sequences[-1]), codec_of(campaign))
    record = next(records, None)
    for sequence in sequences:
        while record and record.sequence <= sequence:
            game.replay([record.event])
            record = next(records, None)
        yield sequence, game


def game_events(campaign: Campaign, after: int, until: int | None) -> Iterator[Event]:
    return events_of(_game_entries(campaign, after, until), codec_of(campaign))


def news_between(campaign: Campaign, after: int, until: int) -> list[Event]:
    """The same without the bare rolls, which are half of them and told to nobody."""
    return list(events_of(_game_entries(campaign, after, until).exclude(tag=tag_of(Rolled)), codec_of(campaign)))


def _game_entries(campaign: Campaign, after: int, until: int | None) -> QuerySet[Entry]:
    return standing_entries(campaign.stream_id, after=after, until=until).exclude(tag__startswith=PREFIX)
