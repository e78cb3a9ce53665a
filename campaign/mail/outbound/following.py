"""The mail that each of the service's events calls for."""

import logging
from collections.abc import Mapping
from functools import partial

from django.utils.translation import gettext as _

from campaign.mail.models import OutgoingMail
from campaign.mail.outbound import (
    battles,
    briefings,
    corrections,
    deferred,
    interventions,
    outages,
    restorations,
    reviews,
    timekeeping,
)
from campaign.mail.outbound.letters import post
from campaign.mail.outbound.telling import announce, from_the_rules, tell_each_referee, tell_players, tell_referee
from campaign.reports import notices, referee, seat_news
from campaign.reports.loading import public_gazette
from campaign.reports.rulings import ruling_wanted_report
from campaign.roster.access import is_blind
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Person, Seat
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
from campaign.turns.referee_events.seating import SeatHandedOver
from campaign.turns.resignation import is_out
from campaign.turns.selectors import current_opening, game_after
from rules.kernel.events import Event
from rules.kernel.languages import all_of
from rules.kernel.report import Block, Item, Items, Lines, Report, Section
from rules.kernel.seats import REFEREE

log = logging.getLogger(__name__)

Kind = OutgoingMail.Kind


def post_for(event: Event, sequence: int, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    key = f"event {campaign.id}.{sequence}"
    if battles.is_unsaid(event, campaign):
        return
    if battles.calls_for_last_report(event, campaign):
        _report(current_opening(campaign), seats)
    if isinstance(event, SeatHandedOver) and campaign.parent_id:
        briefings.brief_for_battle(event, key, sequence, seats[event.seat])
        return
    if isinstance(event, RefereeAct):
        announce(event, key, campaign.openings.get(id=event.opening), seats)
    for part in corrections, interventions, briefings, timekeeping, outages, restorations, reviews, battles:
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
            _ask_for_ruling(key, campaign.openings.get(id=event.opening), sequence, isinstance(event, TurnHeld))
        case TurnHeld():
            opening = campaign.openings.get(id=event.opening)
            tell_referee(key, opening, partial(referee.held_report, campaign, event.turn, event.cause))
        case MessageSent():
            _pass_on(event, key, campaign.openings.get(id=event.opening), sequence, seats)
        case SeatsReminded():
            _remind(event, key, campaign.openings.get(id=event.opening), sequence, seats)
        case DeadlineExtended():
            _tell_of_extension(event, key, campaign.openings.get(id=event.opening), seats)
        case SeatResigned():
            _tell_of_resignation(event, key, campaign.openings.get(id=event.opening), seats)


def _report(opening: Opening, seats: Mapping[str, Seat]) -> None:
    for seat in seats.values():
        if not seat.is_bot and seat.first_turn <= opening.turn:
            deferred.put_messages_in(post(f"report {opening.id} {seat.code}", Kind.REPORT, opening, seat, None))
    deferred.free_messages(opening.campaign_id)
    if opening.campaign.parent_id is None:
        tell_referee(f"gazette {opening.id}", opening, lambda: from_the_rules(lambda: public_gazette(opening)))


def _tell_of_extension(event: DeadlineExtended, key: str, opening: Opening, seats: Mapping[str, Seat]) -> None:
    report = partial(seat_news.extended_report, opening.turn, event.deadline)
    # Someone whose battle is a game of its own must not take the window's deadline for that of their move.
    awaited = {seat.holder for code, seat in seats.items() if code in (*opening.first_awaits, *opening.awaits)}
    tell_players(key, opening, seats, lambda person: report(person.zone, is_awaited=person in awaited))
    players = {seat.holder for seat in seats.values()}

    def write(person: Person) -> Report | None:
        if not is_blind(person, opening.campaign):
            return report(person.zone, asker=seats[event.seat].name)
        return None if person in players else report(person.zone)

    tell_each_referee(key, opening, write)


def _tell_of_resignation(event: SeatResigned, key: str, opening: Opening, seats: Mapping[str, Seat]) -> None:
    """The person who left is told in the answer to their CONFIRM."""
    seat = seats[event.seat]
    others = {code: other for code, other in seats.items() if other != seat}
    was_out = not event.surrenders and is_out(seat)
    if not was_out:
        news = partial(seat_news.resigned_report, seat.name, surrenders=event.surrenders)
        tell_players(key, opening, others, lambda _person: news())
    word = partial(referee.resigned_report, seat, pauses=event.pauses, surrenders=event.surrenders or was_out)
    tell_referee(key, opening, word)


def _ask_for_ruling(key: str, opening: Opening, sequence: int, is_held: bool) -> None:
    def write(person: Person) -> Report:
        wanted = from_the_rules(lambda: game_after(opening.campaign, sequence).notice(REFEREE))
        if wanted and is_blind(person, opening.campaign):
            wanted = _without_secrets(wanted)
        return ruling_wanted_report(opening, wanted, person.zone, is_held=is_held)

    tell_each_referee(key, opening, write, takes_ruling=True)


def _without_secrets(wanted: Report) -> Report:
    """What is to be ruled on, and the lines to copy, but nothing of what the sides have."""

    def lines_of(block: Block) -> tuple[str, ...]:
        if isinstance(block, Items):
            return tuple(item.suggestion for item in block.items if item.suggestion)
        return block.lines if isinstance(block, Lines) else ()

    sections = (
        Section(each.title, tuple(Lines(lines) for lines in map(lines_of, each.blocks) if lines))
        for each in wanted.sections
    )
    return Report(wanted.title, tuple(sections), wanted.headline)


def _remind(event: SeatsReminded, key: str, opening: Opening, sequence: int, seats: Mapping[str, Seat]) -> None:
    game = game_after(opening.campaign, sequence)
    for seat in (seats[code] for code in event.seats):
        if seat.holder:
            with speaking(seat.language):
                notice = from_the_rules(partial(game.notice, seat.code))
                report = notices.reminder_report(notice, event.deadline, seat.holder.zone)
            post(f"{key} {seat.code}", Kind.REMINDER, opening, seat, report)


def _pass_on(message: MessageSent, key: str, opening: Opening, sequence: int, seats: Mapping[str, Seat]) -> None:
    sender = seats[message.sender]

    def names() -> str:
        players = [_("everyone")] if message.to_all else [seats[code].name for code in message.to]
        return all_of([*players, _("the referee")] if message.to_referee else players)

    def pass_to(own_key: str, person: Person, seat: Seat | None) -> None:
        with speaking(person.language):
            how = notices.how_to_answer_a_seat(sender.name) if seat else referee.how_to_answer_a_player(sender)
            report = notices.message_report(sender.name, names(), message.text, how)
            heading = _("%(sender)s writes to %(names)s:") % {"sender": sender.name, "names": names()}
        mail = post(own_key, Kind.MESSAGE, opening, seat, report, person=person)
        deferred.defer_message(mail, Item(message.text, title=heading))

    for seat in (seats[code] for code in message.to):
        if seat.holder and seat.handed_over_in < sequence:
            pass_to(f"{key} {seat.code}", seat.holder, seat)
    for person in opening.campaign.referees if message.to_referee else ():
        pass_to(f"{key} {person.id}", person, None)
