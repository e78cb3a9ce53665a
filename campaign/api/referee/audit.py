from functools import partial
from typing import Any

from django.http import Http404
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.inputs import LARGEST, Flag, PageQuery, Query, Text, numbers_in
from campaign.api.referee.base import ActInput, Done, RefereeRoute
from campaign.api.schema import IDEMPOTENCY_KEY
from campaign.api.shapes import audit as shapes
from campaign.referee.audit.kinds import KINDS
from campaign.referee.audit.pages import Filter, log_page
from campaign.referee.audit.provenance import provenance_of
from campaign.referee.audit.trails import pieces_of, trail_of
from campaign.referee.held import held_in_words
from campaign.referee.mailing import held_mail, reject_mail, release_mail
from campaign.referee.resending import reports_sent, resend_report
from campaign.turns.selectors import game_now, reported_history_of

PIECE = OpenApiParameter("piece", str, OpenApiParameter.PATH, description="Its id, from the list of pieces.")
SEQUENCE = OpenApiParameter("sequence", int, OpenApiParameter.PATH, description="Of a line of the log.")
MAIL = OpenApiParameter("mail", int, OpenApiParameter.PATH, description="Its id, from the list of held mail.")


class LogQuery(PageQuery):
    turn = serializers.IntegerField(min_value=0, max_value=LARGEST, required=False, help_text="0 is the set-up.")
    seat = serializers.RegexField("^S[0-9]{1,3}$", required=False)
    kind = serializers.ChoiceField(list(KINDS), required=False)
    routine = serializers.BooleanField(default=False, help_text="With every roll and all book-keeping.")


class TrailQuery(Query):
    cursor = Text(max_length=100, required=False, help_text="From an earlier page of the same trail.")


class Resend(ActInput):
    seat = Text(max_length=4, help_text="Its code.")
    afresh = Flag(default=False, help_text="Draw it again. By default it goes as it was first sent.")


def _cursor(asked: dict[str, Any]) -> int | None:
    return numbers_in(asked["cursor"], 1)[0] if "cursor" in asked else None


def _next(older: int | None) -> str | None:
    return None if older is None else str(older)


@extend_schema(tags=["referee"])
class Log(RefereeRoute):
    @extend_schema("read_log", [LogQuery], responses=shapes.LogPage, summary="The journal in words, newest first")
    def get(self, request: Request, slug: str) -> Response:
        asked = LogQuery.of(request)
        wanted = Filter(asked.get("turn"), asked.get("seat", ""), asked.get("kind", ""), asked["routine"])
        page = log_page(self.person, self.campaign, wanted, _cursor(asked), asked["limit"])
        return Response(shapes.LogPage(list(map(shapes.line_of, page.lines)), _next(page.older), page.is_blind))


@extend_schema(tags=["referee"])
class Provenance(RefereeRoute):
    shows_secrets = True

    @extend_schema("trace_order", [SEQUENCE], responses=shapes.Provenance, summary="How an order came, and its receipt")
    def get(self, request: Request, slug: str, sequence: int) -> Response:
        if (found := provenance_of(self.person, self.campaign, sequence)) is None:
            raise Http404
        return Response(shapes.provenance_shape(found))


@extend_schema(tags=["referee"])
class Pieces(RefereeRoute):
    shows_secrets = True

    @extend_schema("list_trails", responses=shapes.TracedPieces, summary="The pieces that have a trail")
    def get(self, request: Request, slug: str) -> Response:
        return Response(shapes.TracedPieces(list(pieces_of(game_now(self.campaign)))))


@extend_schema(tags=["referee"])
class Trail(RefereeRoute):
    shows_secrets = True

    @extend_schema("read_trail", [PIECE, TrailQuery], responses=shapes.Trail, summary="Why a piece is where it is")
    def get(self, request: Request, slug: str, piece: str) -> Response:
        if (found := next((each for each in pieces_of(game_now(self.campaign)) if each.id == piece), None)) is None:
            raise Http404
        trail = trail_of(self.person, self.campaign, found, _cursor(TrailQuery.of(request)))
        strides = [shapes.Stride(shapes.line_of(each.line), shapes.line_or_none(each.cause)) for each in trail.strides]
        return Response(shapes.Trail(trail.piece, strides, _next(trail.older)))


@extend_schema(tags=["referee"])
class Reports(RefereeRoute):
    @extend_schema("list_sent_reports", responses=shapes.SentReports, summary="What became of a turn's reports")
    def get(self, request: Request, slug: str, turn: int) -> Response:
        if (opening := reported_history_of(self.campaign).filter(turn=turn).first()) is None:
            raise Http404
        sent = reports_sent(self.person, opening)
        return Response(shapes.SentReports(turn, {seat.code: deliveries for seat, deliveries in sent.items()}))

    @extend_schema("resend_report", [IDEMPOTENCY_KEY], Resend, Done, summary="Send a seat its report again")
    def post(self, request: Request, slug: str, turn: int) -> Response:
        return self.act(Resend, partial(resend_report, turn=turn))


@extend_schema(tags=["referee"])
class Held(RefereeRoute):
    shows_secrets = True

    @extend_schema("list_held_mail", responses=shapes.HeldMail, summary="Mail that was set aside, or awaits a CONFIRM")
    def get(self, request: Request, slug: str) -> Response:
        return Response(shapes.HeldMail(held_in_words(self.campaign), held_mail(self.campaign).count()))


@extend_schema(tags=["referee"])
class Release(RefereeRoute):
    @extend_schema(
        "release_mail", [MAIL, IDEMPOTENCY_KEY], ActInput, Done, summary="Apply a held mail to the open turn"
    )
    def post(self, request: Request, slug: str, mail: int) -> Response:
        return self.act(ActInput, partial(release_mail, mail_id=mail))


@extend_schema(tags=["referee"])
class Reject(RefereeRoute):
    @extend_schema(
        "reject_mail", [MAIL, IDEMPOTENCY_KEY], ActInput, Done, summary="Drop a held mail, and tell its seat"
    )
    def post(self, request: Request, slug: str, mail: int) -> Response:
        return self.act(ActInput, partial(reject_mail, mail_id=mail))


urlpatterns = [
    path("log/", Log.as_view()),
    path("log/<int:sequence>/provenance/", Provenance.as_view()),
    path("trails/", Pieces.as_view()),
    path("trails/<str:piece>/", Trail.as_view()),
    path("reports/<int:turn>/", Reports.as_view()),
    path("held-mail/", Held.as_view()),
    path("held-mail/<int:mail>/release/", Release.as_view()),
    path("held-mail/<int:mail>/reject/", Reject.as_view()),
]
