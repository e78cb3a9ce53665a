"""A campaign's deadlines, by its schedule and its holidays."""

from datetime import datetime, timedelta

from campaign.roster.models import Campaign
from campaign.turns.battles.pace import turn_deadline
from campaign.turns.holidays import Holidays
from campaign.turns.models import Opening
from campaign.turns.schedules import DAY, Weekly, read_schedule, whole_second, window_deadline
from rules.kernel.ruleset import Step


def holidays_of(campaign: Campaign) -> Holidays:
    campaign = campaign.root
    schedule = read_schedule(campaign.schedule)
    return Holidays.read(campaign.holidays, schedule.zone if isinstance(schedule, Weekly) else campaign.referee.zone)


def deadline_for(campaign: Campaign, step: Step, turn: int, now: datetime, after: Opening | None) -> datetime:
    schedule, holidays = read_schedule(campaign.schedule), holidays_of(campaign)
    if campaign.parent_id:
        return turn_deadline(campaign, step, turn, holidays, now)
    if step.window:
        return window_deadline(step.window, schedule, campaign.referee.zone, now, holidays)
    last_played = campaign.openings.filter(kind=Opening.Kind.PLAYED).order_by("sequence").last()
    if last_played and last_played.is_window:
        return schedule.after_full_turn(now, step.share, holidays)
    return schedule.next_deadline(now, step.share, after.deadline if after else None, holidays)


def clock_of(opening: Opening, now: datetime) -> datetime:
    """The moment that the turn has reached. It stands still during a pause."""
    campaign = opening.campaign
    if campaign.state == Campaign.State.PAUSED and campaign.paused_at:
        return max(campaign.paused_at, opening.opened_at)
    return now


def deadline_on_resuming(opening: Opening, now: datetime) -> datetime:
    """With the time that was left, but never so little that a player could miss the news."""
    holidays, least = holidays_of(opening.campaign), min(DAY, read_schedule(opening.campaign.schedule).usual_turn / 2)
    return whole_second(holidays.after(now, max(holidays.between(clock_of(opening, now), opening.deadline), least)))


def deadline_clear_of(opening: Opening, before: Holidays, now: datetime) -> datetime:
    """The open turn's deadline, now that the campaign has more holidays than `before`."""
    schedule, holidays = read_schedule(opening.campaign.schedule), holidays_of(opening.campaign)
    start, deadline = clock_of(opening, now), opening.deadline
    if deadline <= start:
        return deadline
    if not isinstance(schedule, Weekly) or opening.is_window:
        return holidays.after(start, before.between(start, deadline))
    # A day off in midweek must not cost a whole week, so the usual time stands as long as it leaves a fair turn.
    owed = min(before.between(opening.opened_at, deadline), schedule.shortest_turn / 2)
    earliest = max(deadline, holidays.after(opening.opened_at, owed))
    if earliest == deadline and not holidays.covers(deadline):
        return deadline
    return schedule.first_after(earliest - timedelta(seconds=1), holidays)
