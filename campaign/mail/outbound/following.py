"""The mail that each of the service's events calls for."""

import logging
from collections.abc import Callable, Mapping
from functools import partial

from django.db import Error as DatabaseFailure
from django.utils.translation import gettext as _

from campaign.mail.models import OutgoingMail
from campaign.mail.outbound import deferred
from campaign.mail.outbound.letters import post
from campaign.reports import notices, referee, seat_news
from campaign.reports.loading import public_gazette
from campaign.reports.rulings import ruling_wanted_report
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Person, Seat
from campaign.turns.events import (
    CampaignFinished,
    CampaignStarted,
    DeadlineExtended,
    MessageSent,
    Reacted,
    RefereeNeeded,
    SeatResigned,
    SeatsReminded,
    TurnHeld,
    TurnOpened,
)
from campaign.turns.models import Opening
from campaign.turns.selectors import game_after, game_events
from rules.kernel.events import Event, told
from rules.kernel.languages import all_of
from rules.kernel.report import Item, Report
from rules.kernel.seats import REFEREE

log = logging.getLogger(__name__)

Kind = OutgoingMail.Kind


def post_for(event: Event, sequence: int, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    key = f"event {campaign.id}.{sequence}"
    match event:
        case CampaignStarted():
            first = campaign.openings.earliest()
            _tell_referee(key, first, lambda: referee.started_report(campaign, first))
        case TurnOpened():
            _report(campaign.openings.get(id=event.opening), seats)
        case CampaignFinished():
            final, winners = campaign.openings.get(id=event.opening), [seats[code].name for code in event.winners]
            _report(final, seats)
            _tell_referee(key, final, lambda: referee.finished_report(campaign, winners))
        case RefereeNeeded() | TurnHeld(cause="referee"):
            _ask_for_ruling(key, campaign.openings.get(id=event.opening), sequence, isinstance(event, TurnHeld))
        case TurnHeld():
            opening = campaign.openings.get(id=event.opening)
            _tell_referee(key, opening, partial(referee.held_report, campaign, event.turn, event.cause))
        case MessageSent():
            _pass_on(event, key, campaign.openings.get(id=event.opening), seats)
        case Reacted():
            _tell_of_acts(event, key, campaign.openings.get(id=event.opening), sequence, seats)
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
    _tell_referee(f"gazette {opening.id}", opening, lambda: _from_the_rules(lambda: public_gazette(opening)))


def _tell_referee(key: str, opening: Opening, write: Callable[[], Report | None]) -> None:
    with speaking(opening.campaign.referee.language):
        if report := write():
            post(key, Kind.NOTICE, opening, None, report)


def _tell_players(key: str, opening: Opening, seats: Mapping[str, Seat], write: Callable[[Person], Report]) -> None:
    """Once each, however many seats they hold."""
    for person, seat in {seat.holder: seat for seat in seats.values() if seat.holder}.items():
        with speaking(person.language):
            post(f"{key} {seat.code}", Kind.NOTICE, opening, seat, write(person))


def _tell_of_extension(event: DeadlineExtended, key: str, opening: Opening, seats: Mapping[str, Seat]) -> None:
    report, zone = partial(seat_news.extended_report, opening.turn, event.deadline), opening.campaign.referee.zone
    _tell_players(key, opening, seats, lambda person: report(person.zone))
    _tell_referee(key, opening, lambda: report(zone, asker=seats[event.seat].name))


def _tell_of_resignation(event: SeatResigned, key: str, opening: Opening, seats: Mapping[str, Seat]) -> None:
    """The person who left is told in the answer to their CONFIRM."""
    seat = seats[event.seat]
    _tell_players(key, opening, seats, lambda _person: seat_news.resigned_report(seat.name))
    _tell_referee(key, opening, lambda: referee.resigned_report(seat, pauses=event.pauses))


def _ask_for_ruling(key: str, opening: Opening, sequence: int, is_held: bool) -> None:
    with speaking(opening.campaign.referee.language):
        wanted = _from_the_rules(lambda: game_after(opening.campaign, sequence).notice(REFEREE))
        report = ruling_wanted_report(opening, wanted, is_held=is_held)
    post(key, Kind.NOTICE, opening, None, report, takes_ruling=True)


def _tell_of_acts(reacted: Reacted, key: str, opening: Opening, sequence: int, seats: Mapping[str, Seat]) -> None:
    game, events = game_after(opening.campaign, sequence), list(game_events(opening.campaign, reacted.after, sequence))
    for code, seat in seats.items():
        if seat.holder and code != reacted.actor and told(events, code):
            with speaking(seat.language):
                notice = _from_the_rules(partial(game.notice, code, events))
                report = notices.act_report(notice, reacted, code, seat.holder.zone)
            if report:
                post(f"{key} {code}", Kind.NOTICE, opening, seat, report)


def _remind(event: SeatsReminded, key: str, opening: Opening, sequence: int, seats: Mapping[str, Seat]) -> None:
    game = game_after(opening.campaign, sequence)
    for seat in (seats[code] for code in event.seats):
        if seat.holder:
            with speaking(seat.language):
                notice = _from_the_rules(partial(game.notice, seat.code))
                report = notices.reminder_report(notice, event.deadline, seat.holder.zone)
            post(f"{key} {seat.code}", Kind.REMINDER, opening, seat, report)


def _from_the_rules(write: Callable[[], Report | None]) -> Report | None:
    """If this raised, the bookmark would never pass it, and the campaign would get no more mail at all."""
    try:
        return write()
    except DatabaseFailure:
        raise
    except Exception:
        log.exception("The rules failed to write their part of a mail.")
        return None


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
