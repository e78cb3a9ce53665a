from datetime import datetime
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.inputs import LARGEST, Query, Text, Texts, Whole
from campaign.api.referee.base import ActInput, Done, RefereeRoute
from campaign.api.schema import IDEMPOTENCY_KEY
from campaign.api.shapes.reports import Section, sections_of
from campaign.api.shapes.scenes import Scene, scene_of
from campaign.referee import reviewing
from campaign.referee.acts import Impossible
from campaign.referee.trials import DICE_NAME, try_turn
from campaign.reports.rolls import RollNames
from campaign.turns.selectors import current_opening
from rules.kernel.seats import REFEREE

MOST_FACES = 100

tagged = extend_schema(tags=["referee"])


class ReviewSettings(Struct):
    """`hours` is null when turns are not reviewed. `ends_at` is set while the open turn is in review."""

    hours: int | None
    ends_at: datetime | None


class FixedRoll(Struct):
    rule: str
    subject: str
    nth: int
    faces: list[int]


class TrialRoll(FixedRoll):
    """`rule`, `subject` and `nth` name it for fixing. `title` and `about` say the first two in words."""

    sides: int
    is_fixed: bool
    title: str
    about: str


class TrialRun(Struct):
    """`dice` names throwaway dice, and is null for the real ones. With a `failure` of the rules there is no outcome."""

    opening: UUID
    turn: int
    dice: str | None
    failure: str | None
    changes: list[Section]
    report: list[Section]
    map: Scene | None
    rolls: list[TrialRoll]
    fixed: list[FixedRoll]


class ReviewInput(ActInput):
    hours = Whole(min_value=1, max_value=reviewing.MOST_HOURS, allow_null=True, help_text="Null for no review.")


class ReleaseInput(ActInput):
    pass


class TrialQuery(Query):
    dice = serializers.RegexField(DICE_NAME, required=False, help_text="Of an earlier trial. By default, new dice.")
    seat = serializers.RegexField("^S[0-9]{1,3}$", required=False, help_text="As this seat would be told of it.")


class FixRollInput(ActInput):
    rule = Text(max_length=200)
    subject = Text(max_length=200, allow_blank=True)
    nth = Whole(min_value=1, max_value=LARGEST)
    faces = Texts(child=Whole(), max_length=MOST_FACES, help_text="Empty to leave the roll to the dice again.")
    dice = serializers.RegexField(
        DICE_NAME, allow_null=True, default=None, help_text="Of the trial that made the roll."
    )


@tagged
class Review(RefereeRoute):
    @extend_schema("get_review", responses=ReviewSettings, summary="Whether turns wait for your review")
    def get(self, request: Request, slug: str) -> Response:
        ends_at = current_opening(self.campaign).review_ends_at
        return Response(ReviewSettings(reviewing.review_hours(self.campaign), ends_at))

    @extend_schema("set_review", [IDEMPOTENCY_KEY], request=ReviewInput, responses=Done, summary="Set review mode")
    def post(self, request: Request, slug: str) -> Response:
        """Every player is told. A review that has begun runs its course."""
        return self.act(ReviewInput, reviewing.set_review)


@tagged
class Release(RefereeRoute):
    @extend_schema("release_turn", [IDEMPOTENCY_KEY], request=ReleaseInput, responses=Done, summary="End the review")
    def post(self, request: Request, slug: str) -> Response:
        """The turn resolves. If the rules fail, it is held instead."""
        return self.act(ReleaseInput, reviewing.release)


@tagged
class Trial(RefereeRoute):
    shows_secrets = True

    @extend_schema("try_turn", [TrialQuery], responses=TrialRun, summary="Play the open turn, and store nothing")
    def get(self, request: Request, slug: str) -> Response:
        """With the real dice in review and after an annulment, and with throwaway dice otherwise."""
        asked, opening = TrialQuery.of(request), current_opening(self.campaign)
        viewer = get_object_or_404(self.campaign.seats, code=asked["seat"]).code if "seat" in asked else REFEREE
        if not opening.is_open:
            raise Impossible(_("There is no turn left to try."))
        trial = try_turn(opening, asked.get("dice"))
        names = RollNames(trial.before)
        run = TrialRun(
            opening=opening.id,
            turn=opening.turn,
            dice=trial.dice or None,
            failure=trial.failure or None,
            changes=sections_of(trial.changes(viewer)),
            report=[] if trial.failure else sections_of(trial.report(viewer)),
            map=None if trial.failure else scene_of(trial.scene(viewer), opening.turn + 1),
            rolls=[
                TrialRoll(
                    rule=roll.rule,
                    subject=roll.subject,
                    nth=roll.nth,
                    faces=list(roll.faces),
                    sides=roll.sides,
                    is_fixed=roll.is_fixed,
                    title=names.rule(roll.rule),
                    about=names.subject(roll.subject),
                )
                for roll in trial.rolls
            ],
            fixed=[FixedRoll(*roll, list(faces)) for roll, faces in trial.fixed.items()],
        )
        return Response(run)


@tagged
class FixRoll(RefereeRoute):
    @extend_schema("fix_roll", [IDEMPOTENCY_KEY], request=FixRollInput, responses=Done, summary="Fix a coming roll")
    def post(self, request: Request, slug: str) -> Response:
        """Where a referee is blind or plays, every player is told that a roll was fixed, but not which."""
        return self.act(FixRollInput, reviewing.fix_roll)


urlpatterns = [
    path("review/", Review.as_view()),
    path("release/", Release.as_view()),
    path("trial/", Trial.as_view()),
    path("trial/roll/", FixRoll.as_view()),
]
