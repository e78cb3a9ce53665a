"""Pauses, deadlines, holidays, caretakers, options and an early end."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Any
from uuid import UUID

import msgspec
from babel.dates import format_date
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.turns.referee_events.base import Names, RefereeAct
from campaign.turns.schedules import read_schedule
from campaign.turns.words import duration_in_words, schedule_in_words, value_in_words
from rules.kernel import scenarios
from rules.kernel.events import Event
from rules.kernel.languages import spoken
from rules.kernel.seats import SeatId


def _with_deadline(news: str, deadline: datetime | None, names: Names) -> str:
    if deadline is None:
        return news
    return " ".join([news, _("The deadline is now %(when)s.") % {"when": names.when(deadline)}])


def days_in_words(first: date, last: date) -> str:
    start, end = (format_date(day, "long", "en_GB" if spoken() == "en" else spoken()) for day in (first, last))
    return start if first == last else _("%(first)s to %(last)s") % {"first": start, "last": end}


class CampaignPaused(RefereeAct, frozen=True, kw_only=True, tag="service.campaign_paused"):
    def announcement(self, names: Names) -> str:
        return _("The campaign is paused. No deadline runs until it resumes, and an open turn still takes orders.")


class CampaignResumed(RefereeAct, frozen=True, kw_only=True, tag="service.campaign_resumed"):
    deadline: datetime | None  # none if the turn takes no orders

    def announcement(self, names: Names) -> str:
        return _with_deadline(_("The campaign has resumed."), self.deadline, names)


class DeadlineSet(RefereeAct, frozen=True, kw_only=True, tag="service.deadline_set"):
    turn: int
    before: datetime
    deadline: datetime

    def announcement(self, names: Names) -> str:
        is_later = self.deadline > self.before
        news = _("Turn %(turn)s has been given more time.") if is_later else _("Turn %(turn)s will close sooner.")
        return _with_deadline(news % {"turn": self.turn}, self.deadline, names)


class TurnForced(RefereeAct, frozen=True, kw_only=True, tag="service.turn_forced"):
    turn: int

    def announcement(self, names: Names) -> str:
        return _("The referee has resolved turn %(turn)s, with the orders that had come.") % {"turn": self.turn}


class HolidayAdded(RefereeAct, frozen=True, kw_only=True, tag="service.holiday_added"):
    first: date
    last: date
    deadline: datetime | None  # if a running one had to move

    def announcement(self, names: Names) -> str:
        news = _("The campaign takes a holiday: %(days)s. No deadline will fall then.")
        return _with_deadline(news % {"days": days_in_words(self.first, self.last)}, self.deadline, names)


class HolidayDropped(RefereeAct, frozen=True, kw_only=True, tag="service.holiday_dropped"):
    first: date
    last: date

    def announcement(self, names: Names) -> str:
        news = _("A holiday is called off: %(days)s. This turn's deadline does not change.")
        return news % {"days": days_in_words(self.first, self.last)}


class Pace(msgspec.Struct, frozen=True):
    """The campaign's fields of the same names."""

    schedule: str
    grace: timedelta
    early_close: bool
    reminder: timedelta | None
    extra_time: timedelta
    most_missed: int | None

    def in_words(self) -> Iterator[tuple[str, str]]:
        def length(time: timedelta) -> str:
            return duration_in_words(time) if time else _("None")

        missed = ngettext("After %(count)s missed turn", "After %(count)s missed turns", self.most_missed or 0)
        yield _("Pace"), schedule_in_words(read_schedule(self.schedule))
        yield _("Grace"), length(self.grace)
        yield _("Early close"), _("Yes") if self.early_close else _("No")
        yield _("Reminder"), _("Automatic") if self.reminder is None else length(self.reminder)
        yield _("Extra time for each seat"), length(self.extra_time)
        yield _("Caretaker"), missed % {"count": self.most_missed} if self.most_missed else _("Never")


def _change(label: str, before: str, after: str) -> str:
    return _("%(label)s: %(after)s (was: %(before)s).") % {"label": label, "before": before, "after": after}


class PaceChanged(RefereeAct, frozen=True, kw_only=True, tag="service.pace_changed"):
    before: Pace
    after: Pace

    def announcement(self, names: Names) -> str:
        terms = zip(self.before.in_words(), self.after.in_words(), strict=True)
        changes = [_change(label, old, new) for (label, old), (_label, new) in terms if old != new]
        return " ".join([_("The timetable has changed."), *changes, _("This turn's deadline does not change.")])


class OptionsChanged(RefereeAct, frozen=True, kw_only=True, tag="service.options_changed"):
    """The game's events for it follow."""

    ruleset: str
    changes: dict[str, tuple[Any, Any]]  # the old value and the new, by key

    def announcement(self, names: Names) -> str:
        options = {option.key: option for option in scenarios.find_ruleset(self.ruleset).options}
        changes = [
            _change(options[key].label(), *(value_in_words(options[key], value) or _("None") for value in values))
            for key, values in self.changes.items()
            if key in options
        ]
        return " ".join([_("The options change from the next turn."), *changes])


class CampaignEnded(RefereeAct, frozen=True, kw_only=True, tag="service.campaign_ended"):
    """The game's events for it follow."""

    def announcement(self, names: Names) -> str:
        return _("The referee has ended the campaign, on the scores as they stand.")


class SeatMinded(Event, frozen=True, kw_only=True, tag="service.seat_minded"):
    """A caretaker minds the seat, whose holder keeps it. Only they and the referees are owed word of it."""

    opening: UUID
    seat: SeatId
    person: UUID
    missed: int  # turns in a row


class SeatRetaken(Event, frozen=True, kw_only=True, tag="service.seat_retaken"):
    """Its holder is back. The referees are owed word of it."""

    opening: UUID
    seat: SeatId
    person: UUID


class CampaignRestored(Event, frozen=True, kw_only=True, tag="service.campaign_restored"):
    """All that followed the backup is lost. The campaign is paused as from `made_at`, unless its turn is annulled."""

    opening: UUID
    made_at: datetime
