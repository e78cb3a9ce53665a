"""The mail that each of the service's events calls for."""

import logging
from collections.abc import Mapping
from functools import partial

from django.utils.translation import gettext as _

from campaign.mail.models import OutgoingMail
from campaign.mail.outbound import briefings, corrections, deferred, interventions, reviews, timekeeping
from campaign.mail.outbound.letters import post
from campaign.mail.outbound.telling import announce, from_the_rules, tell_players, tell_referee
from campaign.reports import notices, referee, seat_news
from campaign.reports.loading import public_gazette
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Seat
from campaign.turns.events import (
    CampaignFinished,
    CampaignStarted,
    DeadlineExtended,
    MessageSent,
    RefereeNeeded,
    SeatResigned,
    SeatsReminded,
    TurnHeld,
    TurnOpened,
)
from campaign.turns.models import Opening
from campaign.turns.referee_events.base import RefereeAct
from campaign.turns.selectors import game_after
from rules.kernel.events import Event
from rules.kernel.languages import all_of
from rules.kernel.report import Item

log = logging.getLogger(__name__)

Kind = OutgoingMail.Kind


def post_for(event: Event, sequence: int, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    key = f"event {campaign.id}.{sequence}"
    if isinstance(event, RefereeAct):
        announce(event, key, campaign.openings.get(id=event.opening), seats)
    for part in corrections, interventions, briefings, timekeeping, reviews:
        part.post_for(event, key, sequence, campaign, seats)
    match event:
        case CampaignStarted():
            first = campaign.openings.earliest()
            tell_referee(key, first, lambda: referee.started_report(campaign, first))
        case TurnOpened():
            _report(campaign.openings.get(id=event.opening), seats)
        case CampaignFinished():
            final, winners = campaign.openings.get(id=event.opening), [seats[code].name for code in event.winners]
            _report(final, seats)
            tell_referee(key, final, lambda: referee.finished_report(campaign, winners))
        case RefereeNeeded() | TurnHeld(cause="referee"):
            opening = campaign.openings.get(id=event.opening)
            interventions.ask_for_ruling(key, opening, sequence, is_held=isinstance(event, TurnHeld))
        case TurnHeld():
            opening = campaign.openings.get(id=event.opening)
            tell_referee(key, opening, partial(referee.held_report, campaign, event.turn, event.cause))
        case MessageSent():
            _pass_on(event, key, campaign.openings.get(id=event.opening), seats)
        case SeatsReminded():
            _remind(event, key, campaign.openings.get(id=event.opening), sequence, seats)
        case DeadlineExtended():
            _tell_of_extension(event, key, campaign.openings.get(id=event.opening), seats)
        case SeatResigned():
            _tell_of_resignation(event, key, campaign.openings.get(id=event.opening), seats)


def _report(opening: Opening, seats: Mapping[str, Seat]) -> None:
    for seat in seats.values():
        if not seat.is_bot:
            deferred.put_messages_in(post(f"report {opening.id} {seat.code}", Kind.REPORT, opening, seat, None))
    deferred.free_messages(opening.campaign_id)
    tell_referee(f"gazette {opening.id}", opening, lambda: from_the_rules(lambda: public_gazette(opening)))


def _tell_of_extension(event: DeadlineExtended, key: str, opening: Opening, seats: Mapping[str, Seat]) -> None:
    report, zone = partial(seat_news.extended_report, opening.turn, event.deadline), opening.campaign.referee.zone
    tell_players(key, opening, seats, lambda person: report(person.zone))
    asker = "" if referee.has_blind_referee(opening.campaign) else seats[event.seat].name
    tell_referee(key, opening, lambda: report(zone, asker=asker))


def _tell_of_resignation(event: SeatResigned, key: str, opening: Opening, seats: Mapping[str, Seat]) -> None:
    """The person who left is told in the answer to their CONFIRM."""
    seat = seats[event.seat]
    tell_players(key, opening, seats, lambda _person: seat_news.resigned_report(seat.name))
    tell_referee(key, opening, lambda: referee.resigned_report(seat, pauses=event.pauses))


def _remind(event: SeatsReminded, key: str, opening: Opening, sequence: int, seats: Mapping[str, Seat]) -> None:
    game = game_after(opening.campaign, sequence)
    for seat in (seats[code] for code in event.seats):
        if seat.holder:
            with speaking(seat.language):
                notice = from_the_rules(partial(game.notice, seat.code))
                report = notices.reminder_report(notice, event.deadline, seat.holder.zone)
            post(f"{key} {seat.code}", Kind.REMINDER, opening, seat, report)


def _pass_on(message: MessageSent, key: str, opening: Opening, seats: Mapping[str, Seat]) -> None:
    sender = seats[message.sender]

    def names() -> str:
        players = [_("everyone")] if message.to_all else [seats[code].name for code in message.to]
        return all_of([*players, _("the referee")] if message.to_referee else players)

    readers: list[Seat | None] = [seats[code] for code in message.to if not seats[code].is_bot]
    for seat in [*readers, None] if message.to_referee else readers:
        with speaking(seat.language if seat else opening.campaign.referee.language):
            how = notices.how_to_answer_a_seat(sender.name) if seat else referee.how_to_answer_a_player(sender)
            report = notices.message_report(sender.name, names(), message.text, how)
            heading = _("%(sender)s writes to %(names)s:") % {"sender": sender.name, "names": names()}
        mail = post(f"{key} {seat.code}" if seat else key, Kind.MESSAGE, opening, seat, report)
        deferred.defer_message(mail, Item(message.text, title=heading))
