from datetime import datetime
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import present
from campaign.api.inputs import Flag
from campaign.api.referee.base import ActInput, Done, RefereeRoute
from campaign.api.schema import IDEMPOTENCY_KEY
from campaign.api.shapes.reports import Section, sections_of
from campaign.api.shapes.scenes import Scene, scene_of
from campaign.referee import looks
from campaign.referee.desk import Orders, desk_of
from campaign.reports.loading import scene_without_fog, turn_as_known
from campaign.roster.models import Campaign
from campaign.turns.selectors import current_opening
from campaign.turns.sheets import sheet_of, sheets_of
from rules.kernel.seats import REFEREE

tagged = extend_schema(tags=["referee"])


class DeskNeed(Struct):
    """`kind` is held, ruling, review, annulled, paused, mail, bounce or silent."""

    kind: str
    text: str
    advice: str


class DeskMessage(Struct):
    seat: str
    at: datetime
    text: str


class DeskSeat(Struct):
    """`orders` is null while you are blind, and once the campaign is over."""

    code: str
    name: str
    orders: Orders | None


class Desk(Struct):
    """`is_veiled` means that you referee blind, and have not looked this turn."""

    opening: UUID
    turn: int
    state: str
    deadline: datetime | None
    review_ends_at: datetime | None
    blind: str
    is_veiled: bool
    has_spectators: bool
    needs: list[DeskNeed]
    messages: list[DeskMessage]
    seats: list[DeskSeat]


class RefereeView(Struct):
    """The whole game, in the ruleset's own shape, with every seat's canonical orders."""

    opening: UUID
    turn: int
    view: dict[str, Any]
    sheets: dict[str, list[str]]
    map: Scene


class BorrowedView(Struct):
    """What one seat knows, its canonical orders, and its latest report."""

    opening: UUID
    turn: int
    view: dict[str, Any]
    sheet: list[str]
    is_ready: bool
    map: Scene
    report: list[Section]


class LookInput(ActInput):
    pass


class BlindInput(ActInput):
    blind = serializers.ChoiceField(Campaign.Blind.values, help_text="Which referees are blind.")


class SpectatorsInput(ActInput):
    is_open = Flag()


@tagged
class TheDesk(RefereeRoute):
    @extend_schema("get_desk", responses=Desk, summary="What needs you, and who has ordered")
    def get(self, request: Request, slug: str) -> Response:
        campaign, opening = self.campaign, current_opening(self.campaign)
        desk = desk_of(self.person, opening)
        answer = Desk(
            opening=opening.id,
            turn=opening.turn,
            state=campaign.state,
            deadline=opening.deadline if opening.is_open else None,
            review_ends_at=opening.review_ends_at,
            blind=campaign.blind,
            is_veiled=desk.is_veiled,
            has_spectators=campaign.has_spectators,
            needs=[DeskNeed(need.kind, need.text, need.advice) for need in desk.needs],
            messages=[DeskMessage(each.seat.code, each.at, each.text) for each in desk.messages],
            seats=[DeskSeat(seat.code, seat.name, orders) for seat, orders in desk.seats],
        )
        return Response(answer)


@tagged
class Look(RefereeRoute):
    @extend_schema("take_a_look", [IDEMPOTENCY_KEY], request=LookInput, responses=Done, summary="Look, though blind")
    def post(self, request: Request, slug: str) -> Response:
        """Every player is told, with the reason. You then see everything until the turn ends."""
        return self.act(LookInput, looks.look)


@tagged
class Blind(RefereeRoute):
    @extend_schema("set_blind", [IDEMPOTENCY_KEY], request=BlindInput, responses=Done, summary="Choose who is blind")
    def post(self, request: Request, slug: str) -> Response:
        """Every player is told. A change that lets a blind referee see counts as a look, and needs a reason."""
        return self.act(BlindInput, looks.set_blind)


@tagged
class Spectators(RefereeRoute):
    @extend_schema(
        "set_spectators",
        [IDEMPOTENCY_KEY],
        request=SpectatorsInput,
        responses=Done,
        summary="Let spectators in, or not",
    )
    def post(self, request: Request, slug: str) -> Response:
        return self.act(SpectatorsInput, looks.set_spectators)


@tagged
class WholeView(RefereeRoute):
    shows_secrets = True

    @extend_schema("get_referee_view", responses=RefereeView, summary="The game without fog")
    def get(self, request: Request, slug: str) -> Response:
        opening, game, _is_now = present(self.campaign)
        sheets = {code: sheet.lines for code, sheet in sheets_of(opening).items() if sheet.lines}
        scene = scene_of(scene_without_fog(game, sheets), opening.turn)
        return Response(RefereeView(opening.id, opening.turn, game.view(REFEREE), sheets, scene))


@tagged
class AsSeat(RefereeRoute):
    shows_secrets = True

    @extend_schema("get_view_as_seat", responses=BorrowedView, summary="The game as any seat knows it")
    def get(self, request: Request, slug: str, code: str) -> Response:
        seat = get_object_or_404(self.campaign.seats, code=code)
        opening, game, _is_now = present(self.campaign)
        sheet, view = sheet_of(opening, seat), game.view(code)
        scene = scene_of(game.ruleset.scene(view, game.orders(sheet.lines)), opening.turn)
        report = sections_of(turn_as_known(seat, opening).news)
        return Response(BorrowedView(opening.id, opening.turn, view, sheet.lines, sheet.is_ready, scene, report))


urlpatterns = [
    path("desk/", TheDesk.as_view()),
    path("look/", Look.as_view()),
    path("blind/", Blind.as_view()),
    path("spectators/", Spectators.as_view()),
    path("view/", WholeView.as_view()),
    path("view/<slug:code>/", AsSeat.as_view()),
]
