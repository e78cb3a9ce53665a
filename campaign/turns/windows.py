"""Fair warning in a window: time to answer a late act, and a reminder before silence counts."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaign.journal.chain import append
from campaign.roster.models import Campaign
from campaign.roster.services import lock_campaign
from campaign.turns.deadlines import yet_to_remind
from campaign.turns.events import DeadlineMoved, SeatsReminded
from campaign.turns.models import Opening
from campaign.turns.schedules import whole_second
from campaign.turns.sheets import sheets_of
from campaign.turns.signals import announce_work
from campaign.turns.timetable import holidays_of
from rules.kernel.seats import SeatId


def give_time_to_answer(opening: Opening, seats: Sequence[SeatId]) -> None:
    """Once for each seat, or one player could keep a window open for ever. The caller saves the opening."""
    if opening.answer_time is None:
        return
    # From now, and not from when the act arrived: they hear of it only now.
    deadline = whole_second(holidays_of(opening.campaign).after(timezone.now(), opening.answer_time))
    if deadline <= opening.deadline:
        return
    if owed := tuple(seat for seat in seats if seat not in opening.given_time):
        append(opening.campaign.stream_id, [DeadlineMoved(opening=opening.id, deadline=deadline, for_seats=owed)])
        opening.deadline, opening.given_time = deadline, [*opening.given_time, *owed]
    else:
        # Otherwise a loser could spend the extra time with a true claim, and swap it for a false one at the close.
        opening.caught_late = sorted({*opening.caught_late, *seats})


def campaigns_to_remind(now: datetime) -> list[int]:
    return list(_owing_reminders(now).values_list("campaign_id", flat=True))


def remind(campaign_id: int) -> None:
    """Safe to repeat and to race. Most calls find nothing, and are spared the lock."""
    if _owing_reminders(timezone.now()).filter(campaign=campaign_id).exists():
        _remind(campaign_id)


@transaction.atomic
def _remind(campaign_id: int) -> None:
    campaign = lock_campaign(campaign_id)
    for opening in _owing_reminders(timezone.now()).filter(campaign=campaign):
        seats = tuple(yet_to_remind(opening, sheets_of(opening)))
        append(campaign.stream_id, [SeatsReminded(opening=opening.id, seats=seats, deadline=opening.deadline)])
        opening.reminded, opening.remind_at = [*opening.reminded, *seats], None
        opening.save(update_fields=["reminded", "remind_at"])
        announce_work()


def _owing_reminders(now: datetime) -> QuerySet[Opening]:
    due = Opening.objects.filter(is_open=True, remind_at__lte=now, deadline__gt=now)
    return due.exclude(campaign__state=Campaign.State.PAUSED)
