"""The deadline of a turn that opens."""

from datetime import datetime

from campaign.roster.models import Campaign
from campaign.turns.models import Opening
from campaign.turns.schedules import read_schedule, window_deadline
from rules.kernel.ruleset import Step


def deadline_for(campaign: Campaign, step: Step, now: datetime, after: Opening | None) -> datetime:
    schedule = read_schedule(campaign.schedule)
    if step.window:
        return window_deadline(step.window, schedule, campaign.referee.zone, now)
    last_played = campaign.openings.filter(kind=Opening.Kind.PLAYED).order_by("sequence").last()
    if last_played and last_played.is_window:
        return schedule.after_full_turn(now, step.share)
    return schedule.next_deadline(now, step.share, after.deadline if after else None)
