"""Changing a campaign's pace, and its holidays."""

from datetime import date
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import asdict, replace

from campaign.referee.acts import Impossible, Warrant, acting
from campaign.referee.timing import takes_orders
from campaign.roster.models import Campaign
from campaign.turns import deadlines
from campaign.turns.holidays import Holiday
from campaign.turns.referee_events.timing import HolidayAdded, HolidayDropped, Pace, PaceChanged
from campaign.turns.schedules import DAY, LONGEST, read_schedule
from campaign.turns.sheets import sheets_of
from campaign.turns.timetable import deadline_clear_of, holidays_of
from campaign.turns.words import duration_in_words

MOST_HOLIDAYS = 30  # still to come
FURTHEST_HOLIDAY = 5 * 366 * DAY
MOST_MISSED = 99  # the highest that the limit can be set


def pace_of(campaign: Campaign) -> Pace:
    return Pace(*(getattr(campaign, name) for name in Pace.__struct_fields__))


def set_pace(warrant: Warrant, **changes: Any) -> None:
    """`changes` are fields of Pace. A schedule counts from the next turn, and the rest at once."""
    with acting(warrant, needs_reason=False, not_in_battle=True) as act:
        campaign, before = act.campaign, pace_of(act.campaign)
        after = replace(before, **changes)
        if after == before:
            raise Impossible(_("Nothing differs from how it is now."))
        usual = read_schedule(after.schedule).usual_turn
        is_untouched = (after.reminder, after.schedule) == (before.reminder, before.schedule)
        if after.reminder and after.reminder >= usual and not is_untouched:
            cause = _("A turn lasts %(time)s. Give a shorter time.") % {"time": duration_in_words(usual)}
            raise Impossible(cause, "reminder")
        act.record(PaceChanged, before=before, after=after)
        for name, value in asdict(after).items():
            setattr(campaign, name, value)
        campaign.save(update_fields=Pace.__struct_fields__)
        if takes_orders(act.opening):
            deadlines.reschedule(act.opening, sheets_of(act.opening), timezone.now())


def holidays_to_come(campaign: Campaign) -> list[Holiday]:
    holidays = holidays_of(campaign)
    return [holiday for holiday in holidays.ranges if holiday.last >= holidays.day_of(timezone.now())]


def add_holiday(warrant: Warrant, first: date, last: date | None = None) -> None:
    """Both days are part of it. With no `last`, it is one day."""
    with acting(warrant, needs_reason=False, not_in_battle=True) as act:
        opening, campaign, now = act.opening, act.campaign, timezone.now()
        before, holiday = holidays_of(campaign), Holiday(first, last or first)
        _check(holiday, before.day_of(now), holidays_to_come(campaign))
        _store(campaign, [*before.ranges, holiday])
        deadline = deadline_clear_of(opening, before, now) if takes_orders(opening) else opening.deadline
        is_news = deadline != opening.deadline and campaign.state == Campaign.State.OPEN
        act.record(HolidayAdded, first=first, last=holiday.last, deadline=deadline if is_news else None)
        if deadline != opening.deadline:
            deadlines.set_deadline(opening, deadline)


def _check(holiday: Holiday, today: date, others: list[Holiday]) -> None:
    first, last = holiday
    if last < first:
        raise Impossible(_("The last day comes before the first."), "last")
    if last < today:
        raise Impossible(_("Those days have passed."), "first")
    if first > today + FURTHEST_HOLIDAY:
        raise Impossible(_("A holiday begins at most five years from now."), "first")
    if last - first >= LONGEST:
        raise Impossible(_("A holiday lasts at most a year. For a longer break, pause the campaign."), "last")
    if any(other.first <= first and last <= other.last for other in others):
        raise Impossible(_("Those days are a holiday already."), "first")
    if len(others) >= MOST_HOLIDAYS:
        raise Impossible(_("A campaign has at most %(most)s holidays to come.") % {"most": MOST_HOLIDAYS})


def drop_holiday(warrant: Warrant, first: date, last: date | None = None) -> None:
    """The open turn keeps its deadline: players have planned on it."""
    with acting(warrant, needs_reason=False, not_in_battle=True) as act:
        holiday = Holiday(first, last or first)
        if holiday not in holidays_to_come(act.campaign):
            raise Impossible(_("There is no such holiday to come."))
        _store(act.campaign, [other for other in holidays_of(act.campaign).ranges if other != holiday])
        act.record(HolidayDropped, first=first, last=holiday.last)


def _store(campaign: Campaign, holidays: list[Holiday]) -> None:
    campaign.holidays = [[first.isoformat(), last.isoformat()] for first, last in sorted(holidays)]
    campaign.save(update_fields=["holidays"])
