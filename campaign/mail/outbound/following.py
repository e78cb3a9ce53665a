"""The mail that each of the service's events calls for."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from campaign.mail.models import OutgoingMail
from campaign.mail.outbound.letters import post
from campaign.reports import notices, referee
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Seat
from campaign.turns.events import CampaignFinished, CampaignStarted, MessageSent, TurnHeld, TurnOpened
from campaign.turns.models import Opening
from rules.kernel.events import Event
from rules.kernel.languages import all_of
from rules.kernel.report import Report

Kind = OutgoingMail.Kind


def post_for(event: Event, sequence: int, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    key = f"event {campaign.id}.{sequence}"
    if isinstance(event, TurnOpened | CampaignFinished):
        opening = campaign.openings.get(id=event.opening)
        for seat in seats.values():
            if not seat.is_bot:
                post(f"report {opening.id} {seat.code}", Kind.REPORT, opening, seat, None)
    if isinstance(event, MessageSent):
        _pass_on(event, key, campaign.openings.get(id=event.opening), seats)
    with speaking(campaign.referee.language):
        if notice := _for_the_referee(event, campaign, seats):
            post(key, Kind.NOTICE, notice[0], None, notice[1])


def _for_the_referee(event: Event, campaign: Campaign, seats: Mapping[str, Seat]) -> tuple[Opening, Report] | None:
    match event:
        case CampaignStarted():
            first = campaign.openings.earliest()
            return first, referee.started_report(campaign, first)
        case TurnHeld():
            return campaign.openings.get(id=event.opening), referee.held_report(campaign, event.turn, event.cause)
        case CampaignFinished():
            winners = [seats[code].name for code in event.winners]
            return campaign.openings.get(id=event.opening), referee.finished_report(campaign, winners)
    return None


def _pass_on(message: MessageSent, key: str, opening: Opening, seats: Mapping[str, Seat]) -> None:
    sender = seats[message.sender]

    def names() -> str:
        players = [_("everyone")] if message.to_all else [seats[code].name for code in message.to]
        return all_of([*players, _("the referee")] if message.to_referee else players)

    for seat in (seats[code] for code in message.to if not seats[code].is_bot):
        with speaking(seat.language):
            report = notices.message_report(
                sender.name, names(), message.text, notices.how_to_answer_a_seat(sender.name)
            )
        post(f"{key} {seat.code}", Kind.MESSAGE, opening, seat, report)
    if message.to_referee:
        with speaking(opening.campaign.referee.language):
            report = notices.message_report(sender.name, names(), message.text, referee.how_to_answer_a_player(sender))
        post(key, Kind.MESSAGE, opening, None, report)
