"""Word of annulled turns."""

from collections.abc import Mapping

from django.db import transaction

from campaign.mail.models import OutgoingMail
from campaign.mail.outbound.letters import gist_of, post
from campaign.reports.backlog import messages_report
from campaign.reports.corrections import unlocked_report
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Seat
from campaign.turns.annulled import report_stands
from campaign.turns.referee_events.undoing import SheetsUnlocked
from campaign.turns.selectors import game_after
from campaign.turns.sheets import sheet_of
from rules.kernel.events import Event

Kind, Status = OutgoingMail.Kind, OutgoingMail.Status


def post_for(event: Event, key: str, sequence: int, campaign: Campaign, seats: Mapping[str, Seat]) -> None:
    if not isinstance(event, SheetsUnlocked):
        return
    opening, game = campaign.openings.get(id=event.opening), game_after(campaign, sequence)
    for seat in (seats[code] for code in event.seats):
        if seat.holder:
            with speaking(seat.language):
                sheet = list(map(game.desk(seat.code).spell, sheet_of(opening, seat).lines))
                report = unlocked_report(opening.turn, sheet, event.deadline, seat.holder.zone)
            post(f"{key} {seat.code}", Kind.NOTICE, opening, seat, report)


def is_annulled_report(mail: OutgoingMail) -> bool:
    return mail.kind == Kind.REPORT and not report_stands(mail.opening)


@transaction.atomic
def drop(report: OutgoingMail) -> None:
    """The messages that were to come with it still go."""
    was_owed = OutgoingMail.objects.filter(id=report.id, status=Status.OWED).update(status=Status.LAPSED)
    if was_owed and report.seat and report.seat.holder_id == report.person_id and (messages := gist_of(report)):
        with speaking(report.person.language):
            alone = messages_report(messages, is_for_referee=False)
        post(f"messages of {report.id}", Kind.MESSAGE, report.opening, report.seat, alone)
