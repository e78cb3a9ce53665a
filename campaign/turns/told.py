"""The game's events that a seat was told, in order, from any point on."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q

from campaign.journal.annulments import standing_entries
from campaign.journal.models import Stream
from campaign.journal.reading import records_of
from campaign.roster.models import Seat
from campaign.turns.events import PREFIX, TurnReopened
from campaign.turns.selectors import codec_of, game_events
from rules.kernel.events import EVERYONE, Event, tag_of, told


class Place(NamedTuple):
    """Where an event stands, counted only in what the seat knows: a journal sequence would count hidden events."""

    opening: int  # how many turns had opened; 0 during the set-up
    nth: int  # of those told to the seat since then, from 1


class Rewound(Event, frozen=True, kw_only=True, tag="service.rewound"):
    """Never journalled. It tells a reader to forget the events of later turns, and all but the first `kept` of this."""

    kept: int


class Told(NamedTuple):
    place: Place
    turn: int  # during which it happened, or at whose end; 0 for the set-up
    event: Event


def told_after(seat: Seat, after: Place) -> Iterator[Told]:
    """Reads only as far as it is asked to, and starts at the turn of `after`, however old the campaign is."""
    campaign = seat.campaign
    # Read first, so that a turn which resolves meanwhile cannot bring events without their opening.
    end = Stream.objects.values_list("length", flat=True).get(id=campaign.stream_id)
    openings = [(0, 0), *campaign.openings.order_by("sequence").values_list("sequence", "turn")]
    if after.opening >= len(openings):
        return
    starts = [sequence for sequence, _turn in openings]
    # This only spares decoding most of the others: `told` decides.
    named = Q(text__contains=f'"{seat.code}"') | Q(text__contains=f'"{EVERYONE[0]}"')
    found = standing_entries(campaign.stream_id, after=max(starts[after.opening] - 1, 0), until=end)
    found = found.filter(Q(tag=tag_of(TurnReopened)) | (named & ~Q(tag__startswith=PREFIX)))
    place = Place(after.opening, 0)
    for record in records_of(found, codec_of(campaign)):
        heard = _rewound(seat, record.event) if isinstance(record.event, TurnReopened) else record.event
        for event in told([heard], seat.code):
            opening = bisect_right(starts, record.sequence) - 1
            place = Place(opening, place.nth + 1 if opening == place.opening else 1)
            if place > after:
                yield Told(place, openings[opening][1], event)


def _rewound(seat: Seat, reopened: TurnReopened) -> Rewound:
    opening = seat.campaign.openings.get(id=reopened.opening)
    standing = told(game_events(seat.campaign, opening.began, opening.sequence), seat.code)
    return Rewound(audience=EVERYONE, kept=len(standing))
