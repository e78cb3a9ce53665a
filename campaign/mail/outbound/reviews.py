"""Word to the referees of a turn in review."""

from collections.abc import Mapping

from campaign.roster.models import Campaign, Seat
from rules.kernel.events import Event


def post_for(event: Event, key: str, sequence: int, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    pass
