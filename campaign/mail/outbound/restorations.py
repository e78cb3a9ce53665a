"""Everyone is told when a campaign has been restored from a backup."""

from collections.abc import Mapping

from campaign.mail.outbound.telling import tell_each_referee, tell_players
from campaign.reports.restorations import restored_for_player, restored_for_referee
from campaign.roster.models import Campaign, Seat
from campaign.turns.referee_events.timing import CampaignRestored
from rules.kernel.events import Event


def post_for(event: Event, key: str, sequence: int, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    if isinstance(event, CampaignRestored):
        opening, made_at = campaign.openings.get(id=event.opening), event.made_at
        tell_players(key, opening, seats, lambda person: restored_for_player(opening.turn, made_at, person.zone))
        tell_each_referee(
            key, opening, lambda person: restored_for_referee(campaign, opening.turn, made_at, person.zone)
        )
