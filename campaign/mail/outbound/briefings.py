"""Word to those who take or leave a seat, or the referee's role."""

from collections.abc import Callable, Mapping
from uuid import UUID

from django.utils.translation import gettext as _

from campaign.mail.models import OutgoingMail
from campaign.mail.outbound.letters import FAREWELL, cut_off, post
from campaign.mail.outbound.telling import from_the_rules, tell_each_referee
from campaign.reports import briefings
from campaign.reports.announcements import names_for, reason_given
from campaign.reports.parts import letter
from campaign.reports.reminders import to_page
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Person, Seat
from campaign.turns.models import Opening
from campaign.turns.referee_events import seating
from campaign.turns.selectors import current_opening
from rules.kernel.events import Event
from rules.kernel.report import Paragraph, Report

Kind = OutgoingMail.Kind
Announced = (
    seating.SeatHandedOver | seating.SeatAdded | seating.RefereeJoined | seating.RefereeLeft | seating.ChiefNamed
)


def post_for(event: Event, key: str, sequence: int, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    if isinstance(event, Announced):
        _tell_referees(event, key, campaign, seats)
    match event:
        case seating.SeatHandedOver():
            seat = seats[event.seat]
            if event.former and event.former != seat.holder_id:
                # Again: mail may have been written for them while the seat was changing hands.
                cut_off(event.former, campaign, seat)
                _write_to(event.former, key, campaign, lambda: briefings.farewell_report(seat, event.reason))
            if seat.handed_over_in == sequence:
                _brief(key, current_opening(campaign), seat)
        case seating.SeatAdded() if holder := seats[event.seat].holder:
            with speaking(holder.language):
                report = briefings.bare_briefing(seats[event.seat], _("Your side has joined the campaign."))
            post(f"{key} briefing", Kind.NOTICE, current_opening(campaign), seats[event.seat], report)
        case seating.PromiseWithdrawn() if event.holder:
            _write_to(event.holder, key, campaign, lambda: _called_off(event))
        case seating.RefereeLeft():
            if all(person.id != event.person for person in campaign.referees):
                cut_off(event.person, campaign, None)
            _write_to(event.person, key, campaign, lambda: _dismissal(campaign, event.reason))


def brief_for_battle(event: seating.SeatHandedOver, key: str, sequence: int, seat: Seat) -> None:
    """The others have heard of the handover in the battle's campaign."""
    if event.former and event.former != seat.holder_id:
        cut_off(event.former, seat.campaign, seat)
    if seat.handed_over_in == sequence:
        _brief(key, current_opening(seat.campaign), seat)


def _brief(key: str, opening: Opening, seat: Seat) -> None:
    if (holder := seat.holder) is None or not opening.is_open:
        return
    with speaking(holder.language):
        report = from_the_rules(lambda: briefings.briefing_report(seat, opening, holder.zone))
        report = report or briefings.bare_briefing(seat, _("The seat is yours."))
    post(f"{key} briefing", Kind.NOTICE, opening, seat, report)
    has_report = seat.mails.filter(opening=opening, person=holder, kind=Kind.REPORT, status=OutgoingMail.Status.OWED)
    # A turn that has opened since brings its own report.
    if opening.kind == Opening.Kind.PLAYED and opening.sequence < seat.handed_over_in and not has_report.exists():
        post(f"{key} report", Kind.REPORT, opening, seat, None)


def _tell_referees(event: Announced, key: str, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    """But for those who play, who have had the announcement, and one who has just done it themselves."""
    players = {seat.holder_id for seat in seats.values()}
    is_acceptance = isinstance(event, seating.RefereeJoined | seating.SeatAdded) or (
        isinstance(event, seating.SeatHandedOver) and event.holder is not None
    )

    def write(person: Person) -> Report | None:
        if isinstance(event, seating.RefereeJoined) and person.id == event.person:
            return _welcome(campaign)
        is_paused = campaign.state == Campaign.State.PAUSED
        if not is_paused and (person.id in players or (person.id == event.author and not is_acceptance)):
            return None
        paused = [Paragraph(_("The campaign stays paused until a referee resumes it."), "warning")] * is_paused
        news = event.announcement(names_for(seats.values(), person.zone))
        blocks = (*paused, *reason_given(event.reason), *briefings.to_people(campaign))
        return letter(_("A change of people"), news, *blocks)

    tell_each_referee(f"{key} to referees", current_opening(campaign), write)


def _write_to(person_id: UUID, key: str, campaign: Campaign, write: Callable[[], Report]) -> None:
    """With no seat, so that it has no reply address."""
    if person := Person.objects.filter(id=person_id).first():
        with speaking(person.language):
            post(f"{key}{FAREWELL}", Kind.NOTICE, current_opening(campaign), None, write(), person=person)


def _welcome(campaign: Campaign) -> Report:
    headline = _("You are now a referee of %(campaign)s.") % {"campaign": campaign.name}
    routine = _("Turns resolve by themselves. You will be told when one is held or needs a ruling.")
    console = to_page(_("Open the campaign"), "campaign", campaign.slug)
    return letter(_("Welcome, referee"), headline, Paragraph(routine), *console)


def _dismissal(campaign: Campaign, reason: str) -> Report:
    title = _("You no longer referee %(campaign)s") % {"campaign": campaign.name}
    return letter(title, _("Its console is closed to you. Thank you for your work."), *reason_given(reason))


def _called_off(event: seating.PromiseWithdrawn) -> Report:
    news = event.in_words(names_for((), "UTC"))
    return letter(_("Word from the referee"), news, *reason_given(event.reason))
