"""Word of linked battles."""

from collections.abc import Mapping
from functools import partial

from campaign.mail.outbound.deferred import free_messages
from campaign.mail.outbound.telling import tell_players, tell_referee
from campaign.reports import battles
from campaign.roster.models import Campaign, Seat
from campaign.turns.battles.events import BattleClosed, BattleRetimed
from campaign.turns.events import CampaignFinished, CampaignStarted, SeatResigned
from campaign.turns.models import Link
from campaign.turns.referee_events.timing import CampaignRestored, SeatRetaken
from campaign.turns.selectors import current_opening
from rules.kernel.events import Event


def is_unsaid(event: Event, campaign: Campaign) -> bool:
    """In a child. The parent's mail tells of these, and the last report waits to say what became of the result."""
    unsaid = CampaignStarted, CampaignFinished, SeatResigned, SeatRetaken, CampaignRestored
    return campaign.parent_id is not None and isinstance(event, unsaid)


def calls_for_last_report(event: Event, campaign: Campaign) -> bool:
    """A child's game was played to its end, and counts."""
    if campaign.parent_id is None or not isinstance(event, BattleClosed):
        return False
    return event.result is not None and not event.result.is_conceded


def post_for(event: Event, key: str, sequence: int, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    if isinstance(event, BattleRetimed) and (moment := event.deadline):
        opening = campaign.openings.get(id=event.opening)
        awaited = {code: seats[code] for code in opening.awaits if opening.is_open}
        tell_players(key, opening, awaited, lambda person: battles.retimed_report(opening.turn, moment, person.zone))
    if not isinstance(event, BattleClosed) or calls_for_last_report(event, campaign):
        return
    link, opening = Link.objects.get(opening=event.offered_in, name=event.engagement), current_opening(campaign)
    if campaign.parent_id:
        tell_players(key, opening, seats, lambda _person: battles.closing_report(link, campaign.secret_hex))
        free_messages(campaign.id)  # no report will come to bring them
    elif event.cause == "failed":
        tell_referee(key, opening, partial(battles.failure_report, link, is_for_referee=True))
        sides = {} if link.child_id else {code: seats[code] for code in link.sides}
        tell_players(key, opening, sides, lambda _person: battles.failure_report(link, is_for_referee=False))
