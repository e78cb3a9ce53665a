"""Word of acts, overrides, stories, and orders entered for a player."""

from collections.abc import Mapping

from campaign.mail.models import OutgoingMail
from campaign.mail.outbound.letters import post
from campaign.mail.outbound.telling import from_the_rules, tell_each_referee, tell_players
from campaign.reports.reactions import Aftermath
from campaign.reports.rulings import orders_entered_report, ruling_wanted_report, standing_aside_report, story_report
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Person, Seat
from campaign.turns.events import Reacted
from campaign.turns.models import Opening, Sheet
from campaign.turns.overrides import wanted_blind
from campaign.turns.proxy import read_for_player, receipt_for
from campaign.turns.referee_events.fixing import OrdersEntered, StoryTold
from campaign.turns.selectors import game_after
from campaign.turns.standing import battles_to_rule, standing_of
from rules.kernel.events import Event
from rules.kernel.report import Report
from rules.kernel.seats import REFEREE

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


def ask_for_ruling(key: str, opening: Opening, sequence: int, *, is_held: bool) -> None:
    """Each referee is shown only what they may see."""

    def write(person: Person) -> Report:
        standing = standing_of(person, opening)

        def in_full() -> Report:
            game = game_after(opening.campaign, sequence)
            battles = battles_to_rule(game)
            if battles and all(standing.must_stand_aside(set(battle.seats)) for battle in battles):
                return standing_aside_report(opening)
            wanted = game.notice(REFEREE) if standing.sees else wanted_blind(game)
            return ruling_wanted_report(opening, wanted, person.zone, is_held=is_held)

        return from_the_rules(in_full) or ruling_wanted_report(opening, None, person.zone, is_held=is_held)

    tell_each_referee(key, opening, write, takes_ruling=True)


def _receipt(entered: OrdersEntered, opening: Opening, sequence: int, seat: Seat) -> Report:
    sheet = Sheet(opening=opening, seat=seat, lines=list(entered.before))
    reading = read_for_player(game_after(opening.campaign, sequence), sheet, entered.lines)
    return orders_entered_report(receipt_for(opening, sheet, reading, is_ready=entered.is_ready), entered.reason)
