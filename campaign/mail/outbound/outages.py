"""Word to everyone that a turn waits because of a fault on our side."""

from collections.abc import Mapping

from django.utils import timezone

from campaign.mail.models import Reminder
from campaign.mail.outbound.reminders import reminder_time
from campaign.mail.outbound.telling import tell_each_referee, tell_players
from campaign.reports.outages import held_report, put_off_report
from campaign.roster.models import Campaign, Person, Seat
from campaign.turns.events import DeadlinePutOff, TurnHeld
from rules.kernel.events import Event
from rules.kernel.report import Report


def post_for(event: Event, key: str, sequence: int, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    """Players hear of no other hold: most would tell them who has written."""
    if isinstance(event, DeadlinePutOff):
        _tell_of_new_deadline(event, key, campaign, seats)
    elif isinstance(event, TurnHeld) and event.cause in ("outage", "mailbox"):
        others = {code: seat for code, seat in seats.items() if seat.holder not in campaign.referees}
        opening = campaign.openings.get(id=event.opening)
        tell_players(f"{key} to all", opening, others, lambda _person: held_report(opening.turn))


def _tell_of_new_deadline(event: DeadlinePutOff, key: str, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    opening, players = campaign.openings.get(id=event.opening), {seat.holder for seat in seats.values()}

    def write(person: Person) -> Report:
        return put_off_report(opening.turn, event, person.zone, is_player=person in players)

    tell_players(key, opening, seats, write)
    tell_each_referee(key, opening, lambda person: None if person in players else write(person))
    if (at := reminder_time(opening)) and at <= timezone.now():  # it would come with this, and say the same
        done = [Reminder(opening=opening, seat=seat, deadline=event.deadline) for seat in seats.values()]
        Reminder.objects.bulk_create(done, ignore_conflicts=True)
