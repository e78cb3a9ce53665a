"""Word to the referees of a turn in review."""

from collections.abc import Mapping

from campaign.mail.outbound.telling import tell_each_referee
from campaign.reports.referee import review_report
from campaign.roster.models import Campaign, Seat
from campaign.turns.referee_events.reviewing import ReviewBegun
from rules.kernel.events import Event


def post_for(event: Event, key: str, sequence: int, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    if isinstance(event, ReviewBegun):
        opening = campaign.openings.get(id=event.opening)
        tell_each_referee(key, opening, lambda person: review_report(opening, event.ends_at, person))
