"""Word to those who take or leave a seat."""

from collections.abc import Mapping

from campaign.roster.models import Campaign, Seat
from rules.kernel.events import Event


def post_for(event: Event, key: str, sequence: int, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    pass
