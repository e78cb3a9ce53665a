"""All that the players have been told of the referee's acts."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from campaign.journal.reading import entries_tagged, records_of
from campaign.roster.models import Campaign
from campaign.turns.events import SERVICE_CODEC
from campaign.turns.referee_events import REFEREE_EVENTS
from campaign.turns.referee_events.base import Names, RefereeAct
from rules.kernel.events import tag_of


class Announcement(NamedTuple):
    at: datetime
    text: str
    reason: str


def announcements_of(campaign: Campaign, names: Names) -> Iterator[Announcement]:
    """The newest first, and read only as far as is asked. Page by counting these: a sequence would count secrets."""
    tags = [tag_of(kind) for kind in REFEREE_EVENTS if issubclass(kind, RefereeAct)]
    for _sequence, at, act in records_of(entries_tagged(campaign.stream_id, tags).reverse(), SERVICE_CODEC):
        if isinstance(act, RefereeAct) and (text := act.announcement(names)):
            yield Announcement(at, text, act.public_reason())
