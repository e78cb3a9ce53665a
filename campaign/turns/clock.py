"""Putting right the times that were worked out from a clock which has since gone back."""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from campaign.journal.chain import append
from campaign.roster.models import Tally
from campaign.roster.services import lock_campaign
from campaign.turns.deadlines import set_deadline
from campaign.turns.events import DeadlinePutOff
from campaign.turns.models import Opening
from campaign.turns.outages import RETRY_TIME, deadlines_of
from campaign.turns.schedules import read_schedule, whole_second
from campaign.turns.signals import announce_work


def follow_clock_back(by: timedelta, *, had_leapt: bool) -> None:
    """Deadlines move only if the clock is known to have been wrong before. If it is wrong now, they wait for it."""
    now = timezone.now()
    Tally.objects.filter(expires_at__gt=now + by).update(expires_at=F("expires_at") - by)
    if had_leapt:
        running = Opening.objects.filter(is_open=True).order_by("campaign_id")
        for campaign_id in running.values_list("campaign_id", flat=True):
            if opening := lock_campaign(campaign_id).openings.filter(is_open=True).first():
                _bring_back(opening, by, now)


def _bring_back(opening: Opening, by: timedelta, now: datetime) -> None:
    """The turn keeps the time that it had left, and any later deadline that it was given while the clock was right."""
    if opening.opened_at > now:
        opening.opened_at -= by
    if opening.review_ends_at and opening.review_ends_at > now + by:
        opening.review_ends_at -= by
    deadline = opening.deadline
    promised = [each for at, each in deadlines_of(opening) if at <= now][-1:]
    if opening.kind == Opening.Kind.BOTS or opening.review_ends_at:
        deadline = min(deadline, now)
    elif promised != [deadline]:
        notice = min(RETRY_TIME, read_schedule(opening.campaign.schedule).usual_turn / 2)
        deadline = whole_second(max(deadline - by, now + notice, *promised))
        append(opening.campaign.stream_id, [DeadlinePutOff(opening=opening.id, deadline=deadline, cause="clock")])
        announce_work()
    set_deadline(opening, deadline)
