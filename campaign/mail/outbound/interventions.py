"""Word of acts, overrides and stories."""

from collections.abc import Mapping
from functools import partial

from campaign.mail.models import OutgoingMail
from campaign.mail.outbound.letters import post
from campaign.mail.outbound.telling import from_the_rules
from campaign.reports import notices
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Seat
from campaign.turns.events import (
    Reacted,
)
from campaign.turns.models import Opening
from campaign.turns.selectors import game_after, game_events
from rules.kernel.events import Event, told

Kind = OutgoingMail.Kind


def post_for(event: Event, key: str, sequence: int, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    if isinstance(event, Reacted):
        _tell_of_acts(event, key, campaign.openings.get(id=event.opening), sequence, seats)


def _tell_of_acts(reacted: Reacted, key: str, opening: Opening, sequence: int, seats: Mapping[str, Seat]) -> None:
    game, events = game_after(opening.campaign, sequence), list(game_events(opening.campaign, reacted.after, sequence))
    for code, seat in seats.items():
        if seat.holder and code != reacted.actor and told(events, code):
            with speaking(seat.language):
                notice = from_the_rules(partial(game.notice, code, events))
                report = notices.act_report(notice, reacted, code, seat.holder.zone)
            if report:
                post(f"{key} {code}", Kind.NOTICE, opening, seat, report)
