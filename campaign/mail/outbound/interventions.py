"""Word of acts, overrides, stories, and orders entered for a player."""

from collections.abc import Mapping

from campaign.mail.models import OutgoingMail
from campaign.mail.outbound.letters import post
from campaign.mail.outbound.telling import from_the_rules, tell_players
from campaign.reports.reactions import Aftermath
from campaign.reports.rulings import orders_entered_report, story_report
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Seat
from campaign.turns.events import Reacted
from campaign.turns.models import Opening, Sheet
from campaign.turns.proxy import read_for_player, receipt_for
from campaign.turns.referee_events.fixing import OrdersEntered, StoryTold
from campaign.turns.selectors import game_after
from rules.kernel.events import Event
from rules.kernel.report import Report

Kind = OutgoingMail.Kind


def post_for(event: Event, key: str, sequence: int, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    if not isinstance(event, Reacted | StoryTold | OrdersEntered):
        return
    opening = campaign.openings.get(id=event.opening)
    if isinstance(event, Reacted):
        aftermath = Aftermath(campaign, event, sequence)
        for code, seat in seats.items():
            with speaking(seat.language):
                report = aftermath.word_for(seat)
            if report:
                post(f"{key} {code}", Kind.NOTICE, opening, seat, report)
    elif isinstance(event, StoryTold):
        tell_players(key, opening, {code: seats[code] for code in event.to}, lambda _person: story_report(event))
    elif (seat := seats[event.seat]).holder:
        with speaking(seat.language):
            receipt = from_the_rules(lambda: _receipt(event, opening, sequence, seat))
        if receipt:
            post(f"{key} {seat.code}", Kind.RECEIPT, opening, seat, receipt)


def _receipt(entered: OrdersEntered, opening: Opening, sequence: int, seat: Seat) -> Report:
    sheet = Sheet(opening=opening, seat=seat, lines=list(entered.before))
    reading = read_for_player(game_after(opening.campaign, sequence), sheet, entered.lines)
    return orders_entered_report(receipt_for(opening, sheet, reading, is_ready=entered.is_ready), entered.reason)
