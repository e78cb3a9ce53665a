"""Word of acts, overrides and stories."""

from collections.abc import Mapping

from campaign.mail.models import OutgoingMail
from campaign.mail.outbound.letters import post
from campaign.reports.reactions import Aftermath
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Seat
from campaign.turns.events import Reacted
from rules.kernel.events import Event

Kind = OutgoingMail.Kind


def post_for(event: Event, key: str, sequence: int, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    if isinstance(event, Reacted):
        aftermath, opening = Aftermath(campaign, event, sequence), campaign.openings.get(id=event.opening)
        for code, seat in seats.items():
            with speaking(seat.language):
                report = aftermath.word_for(seat)
            if report:
                post(f"{key} {code}", Kind.NOTICE, opening, seat, report)
