"""The referee's routes for the clock, the timetable, the options and an early end."""

from datetime import date, datetime, timedelta
from typing import Any

import msgspec
from django.urls import path
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.inputs import Flag, Text, Whole
from campaign.api.referee.base import ActInput, Done, RefereeRoute
from campaign.api.schema import IDEMPOTENCY_KEY
from campaign.lobby.scenarios import value_of
from campaign.referee import amendments, timetable, timing
from campaign.turns.schedules import ScheduleError, read_duration, read_schedule, spell_duration
from campaign.turns.selectors import game_now
from campaign.turns.timetable import holidays_of

tagged = extend_schema(tags=["referee"])


class Length(Text):
    def __init__(self, help_text: str, **options: Any) -> None:
        super().__init__(required=False, help_text=f"{help_text} Written like 3d, 12h or 1d12h.", **options)

    def run_validation(self, *data: Any) -> timedelta | None:
        text = super().run_validation(*data)
        try:
            return None if text is None else read_duration(text[:200])
        except ScheduleError as error:
            raise serializers.ValidationError(str(error)) from None


class Moment(serializers.DateTimeField):
    def to_internal_value(self, value: Any) -> datetime:
        moment = super().to_internal_value(value)
        if (written := parse_datetime(value)) is None or written.tzinfo is None:
            raise serializers.ValidationError(_("Give the time with its offset, like 2030-05-01T20:00:00+02:00."))
        return moment


class Resumption(ActInput):
    deadline = Moment(required=False, help_text="By default, the time that was left is given back.")


class NewDeadline(ActInput):
    length = Length("The time to add.")
    deadline = Moment(required=False, help_text="In place of `length`. It may be sooner, but not in the past.")


class Forcing(ActInput):
    past_hold = Flag(default=False, help_text="Without it, a held turn is not resolved.")


class HolidayDays(ActInput):
    first = serializers.DateField()
    last = serializers.DateField(required=False, help_text="It is part of the holiday. By default, `first`.")


class NewPace(ActInput):
    schedule = Text(max_length=200, required=False, help_text="`3d`, or `mon,thu 20:00 Europe/Paris`.")
    grace = Length("Past the deadline, for those who have sent nothing.")
    early_close = Flag(required=False)
    reminder = Length("Before the deadline; 0 for none, null for the usual.", allow_null=True)
    extra_time = Length("That each seat may spend in the whole campaign.")
    most_missed = Whole(
        min_value=1,
        max_value=timetable.MOST_MISSED,
        required=False,
        allow_null=True,
        help_text="Turns in a row after which a caretaker minds a seat; null for never.",
    )

    def validate_schedule(self, text: str) -> str:
        try:
            return str(read_schedule(text))
        except ScheduleError as error:
            raise serializers.ValidationError(str(error)) from None


class NewOptions(ActInput):
    options = serializers.DictField(help_text="New values, by the keys that the timetable lists.")


class EarlyEnd(ActInput):
    confirm = Text(max_length=200, help_text="The campaign's slug or title.")


class DaysOff(msgspec.Struct):
    first: date
    last: date


class Timetable(msgspec.Struct):
    """`holidays` are those to come, in days of `zone`. `options` are those that may change, as from the next turn."""

    schedule: str
    grace: str
    early_close: bool
    reminder: str | None
    extra_time: str
    most_missed: int | None
    paused_at: datetime | None
    zone: str
    holidays: list[DaysOff]
    options: dict[str, Any]


@tagged
class TheTimetable(RefereeRoute):
    @extend_schema("get_timetable", responses=Timetable, summary="The pace, holidays and options")
    def get(self, request: Request, slug: str) -> Response:
        campaign = self.campaign
        loaded, options = amendments.options_in_play(game_now(campaign))
        return Response(
            Timetable(
                schedule=campaign.schedule,
                grace=spell_duration(campaign.grace),
                early_close=campaign.early_close,
                reminder=None if campaign.reminder is None else spell_duration(campaign.reminder),
                extra_time=spell_duration(campaign.extra_time),
                most_missed=campaign.most_missed,
                paused_at=campaign.paused_at,
                zone=holidays_of(campaign).zone,
                holidays=[DaysOff(*holiday) for holiday in timetable.holidays_to_come(campaign)],
                options={option.key: value_of(loaded, option) for option in options},
            )
        )

    @extend_schema("set_pace", [IDEMPOTENCY_KEY], NewPace, Done, summary="Change the pace")
    def post(self, request: Request, slug: str) -> Response:
        """What is left out stays as it is. The open turn keeps its deadline."""
        return self.act(NewPace, timetable.set_pace)


@tagged
class Pause(RefereeRoute):
    @extend_schema("pause", [IDEMPOTENCY_KEY], ActInput, Done, summary="Pause the campaign")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(ActInput, timing.pause)


@tagged
class Resume(RefereeRoute):
    @extend_schema("resume", [IDEMPOTENCY_KEY], Resumption, Done, summary="Resume the campaign")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(Resumption, timing.resume)


@tagged
class Extend(RefereeRoute):
    @extend_schema("extend", [IDEMPOTENCY_KEY], NewDeadline, Done, summary="Extend or set the deadline")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(NewDeadline, timing.extend)


@tagged
class Resolve(RefereeRoute):
    @extend_schema("resolve_now", [IDEMPOTENCY_KEY], Forcing, Done, summary="Resolve the turn now")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(Forcing, timing.resolve)


@tagged
class AddHoliday(RefereeRoute):
    @extend_schema("add_holiday", [IDEMPOTENCY_KEY], HolidayDays, Done, summary="Add a holiday")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(HolidayDays, timetable.add_holiday)


@tagged
class DropHoliday(RefereeRoute):
    @extend_schema("drop_holiday", [IDEMPOTENCY_KEY], HolidayDays, Done, summary="Call a holiday off")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(HolidayDays, timetable.drop_holiday)


@tagged
class ChangeOptions(RefereeRoute):
    @extend_schema("change_options", [IDEMPOTENCY_KEY], NewOptions, Done, summary="Change options from the next turn")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(NewOptions, amendments.change_options)


@tagged
class End(RefereeRoute):
    @extend_schema("end_campaign", [IDEMPOTENCY_KEY], EarlyEnd, Done, summary="End the campaign early")
    def post(self, request: Request, slug: str) -> Response:
        """It needs a reason. The last reports lift the fog and reveal the dice secret."""
        return self.act(EarlyEnd, amendments.end_campaign)


urlpatterns = [
    path("timetable/", TheTimetable.as_view()),
    path("pause/", Pause.as_view()),
    path("resume/", Resume.as_view()),
    path("extend/", Extend.as_view()),
    path("resolve/", Resolve.as_view()),
    path("holidays/", AddHoliday.as_view()),
    path("holidays/drop/", DropHoliday.as_view()),
    path("options/", ChangeOptions.as_view()),
    path("end/", End.as_view()),
]
