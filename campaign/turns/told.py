"""The game's events that a seat was told, in order, from any point on."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q

from campaign.journal.models import Stream
from campaign.journal.reading import entries, records_of
from campaign.roster.models import Seat
from campaign.turns.events import PREFIX
from campaign.turns.selectors import codec_of
from rules.kernel.events import EVERYONE, Event, told


class Place(NamedTuple):
    """Where an event stands, counted only in what the seat knows: a journal sequence would count hidden events."""

    opening: int  # how many turns had opened; 0 during the set-up
    nth: int  # of those told to the seat since then, from 1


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
    found = entries(campaign.stream_id, after=starts[after.opening], until=end).exclude(tag__startswith=PREFIX)
    # This only spares decoding most of the others: `told` decides.
    found = found.filter(Q(text__contains=f'"{seat.code}"') | Q(text__contains=f'"{EVERYONE[0]}"'))
    place = Place(after.opening, 0)
    for record in records_of(found, codec_of(campaign)):
        for event in told([record.event], seat.code):
            opening = bisect_left(starts, record.sequence) - 1
            place = Place(opening, place.nth + 1 if opening == place.opening else 1)
            if place > after:
                yield Told(place, openings[opening][1], event)
