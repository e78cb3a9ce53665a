"""Word of caretakers."""

from collections.abc import Callable, Mapping

from campaign.mail.models import OutgoingMail
from campaign.mail.outbound.letters import post
from campaign.mail.outbound.telling import tell_each_referee
from campaign.reports import seat_news
from campaign.roster.access import is_blind
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Seat
from campaign.turns.models import Opening
from campaign.turns.referee_events.timing import SeatMinded, SeatRetaken
from campaign.turns.selectors import current_opening
from rules.kernel.events import Event
from rules.kernel.report import Report


def post_for(event: Event, key: str, sequence: int, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    if not isinstance(event, SeatMinded | SeatRetaken):
        return
    # The open turn and not the missed one, so that a reply to this mail counts.
    opening, seat = current_opening(campaign), seats[event.seat]
    if not opening.is_open:
        return
    if isinstance(event, SeatRetaken):
        _tell_referees(key, opening, seat, seat_news.back_report)
        return
    _tell_referees(key, opening, seat, seat_news.absent_report)
    if seat.has_caretaker and seat.holder_id == event.person:
        with speaking(seat.language):
            post(f"{key} {seat.code}", OutgoingMail.Kind.NOTICE, opening, seat, seat_news.minded_report(event.missed))


def _tell_referees(key: str, opening: Opening, seat: Seat, write: Callable[[str], Report]) -> None:
    tell_each_referee(key, opening, lambda person: write("" if is_blind(person, opening.campaign) else seat.name))
