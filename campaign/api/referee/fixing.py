from functools import partial
from uuid import UUID

from django.http import Http404
from django.urls import path
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.errors import ApiError
from campaign.api.inputs import LARGEST, Text, Texts, Whole
from campaign.api.referee.base import ActInput, Done, RefereeRoute
from campaign.api.schema import IDEMPOTENCY_KEY
from campaign.api.shapes.language import Language, things_of, verb_of
from campaign.api.shapes.reports import Item, Section, item_of, sections_of
from campaign.referee import fixing
from campaign.referee.acts import Warrant
from campaign.referee.proxy import SheetMoved, enter_orders
from campaign.referee.stories import MAX_TITLE, tell_story
from campaign.reports.text import as_text
from campaign.turns.acts import MAX_ACTS
from campaign.turns.messages import MAX_TEXT
from campaign.turns.overrides import rehearsal_for
from campaign.turns.selectors import current_opening
from campaign.turns.sheets import sheets_of
from campaign.turns.standing import battles_to_rule
from rules.kernel.languages import spoken
from rules.kernel.parser import Parser
from rules.kernel.seats import PUBLIC, REFEREE
from rules.kernel.sheets import MAX_LINES

tagged = extend_schema(tags=["referee"])


class OverrideDraft(ActInput):
    lines = Texts(child=Text(allow_blank=True), max_length=MAX_ACTS, help_text="One override each.")


class Override(OverrideDraft):
    seen = Text(max_length=64, required=False, help_text="From a preview: refuses if anything has changed since.")


class SheetForPlayer(ActInput):
    lines = Texts(child=Text(allow_blank=True), max_length=MAX_LINES, help_text="The whole sheet, one order each.")
    revision = Whole(min_value=0, max_value=LARGEST, help_text="Of the sheet that you read.")


class Story(ActInput):
    to = Texts(child=Text(max_length=10), max_length=1000, help_text="Seats' codes, or `all`.")
    title = Text(max_length=MAX_TITLE, allow_blank=True, required=False)
    text = Text(max_length=MAX_TEXT)


class BattleToRule(Struct):
    """`text` holds the players' reports, and `lines` are overrides that would settle it."""

    title: str
    text: str
    seats: tuple[str, ...]
    lines: list[str]


class OverrideLanguage(Language):
    """A blind referee who has not looked gets only the verbs that enter results, and the things that are public."""

    battles: list[BattleToRule]


class SeatSheet(Struct):
    """`lines` are canonical: English, with ids."""

    turn: int
    opening: UUID
    revision: int
    is_ready: bool
    lines: list[str]


class SeatTold(Struct):
    """`mail` is in the player's language, and null if the seat is told nothing."""

    seat: str
    mail: str | None


class OverridePreview(Struct):
    """`areas` are those of the map that change. `announcement`, unless empty, goes to every player."""

    opening: UUID
    seen: str
    lines: tuple[str, ...]
    warnings: list[str]
    notice: list[Section]
    changes: list[Item]
    areas: list[str]
    told: list[SeatTold]
    announcement: str
    closes_turn: bool


@tagged
class Overrides(RefereeRoute):
    @extend_schema("get_overrides", responses=OverrideLanguage, summary="The overrides that can be made now")
    def get(self, request: Request, slug: str) -> Response:
        opening = current_opening(self.campaign)
        now = rehearsal_for(self.person, opening)
        desk, stored = now.game.desk(REFEREE if now.standing.sees else PUBLIC), Parser(now.verbs).stored
        verbs = [verb_of(verb, [stored(line).written(spoken()) for line in verb.examples]) for verb in now.verbs]
        battles = [
            BattleToRule(each.title, each.text, each.seats, [answer.line for answer in each.answers])
            for each in battles_to_rule(now.game)
        ]
        # What both sides of a linked battle know is still a secret of its campaign.
        things = {} if self.campaign.parent_id and not now.standing.sees else things_of(desk)
        return Response(OverrideLanguage(opening.turn, opening.id, verbs, things, battles))

    @extend_schema("override", [IDEMPOTENCY_KEY], Override, Done, summary="Make overrides: all of them, or none")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(Override, fixing.override)


@tagged
class Preview(RefereeRoute):
    shows_secrets = changes_nothing = True

    @extend_schema("preview_override", request=OverrideDraft, responses=OverridePreview, summary="Try overrides")
    def post(self, request: Request, slug: str) -> Response:
        """Nothing is stored. Send its `seen` with the same lines to make exactly this override."""
        given = OverrideDraft.read(request.data)
        warrant = Warrant(self.person, self.campaign, given["opening"], given["reason"])
        shown = fixing.preview(warrant, lines=given["lines"])
        ruling = shown.ruling
        return Response(
            OverridePreview(
                opening=warrant.opening,
                seen=shown.seen,
                lines=ruling.done,
                warnings=[f"{problem.cause} {problem.fix}".strip() for problem in ruling.problems],
                notice=sections_of(ruling.notice) if ruling.notice else [],
                changes=list(map(item_of, shown.changes)),
                areas=shown.areas,
                told=[SeatTold(each.seat.code, as_text(each.mail) if each.mail else None) for each in shown.told],
                announcement=shown.announcement,
                closes_turn=ruling.is_closing,
            )
        )


@tagged
class PlayerSheet(RefereeRoute):
    shows_secrets = True
    refusals = (*RefereeRoute.refusals, "sheet_changed")

    @extend_schema("get_player_sheet", responses=SeatSheet, summary="A seat's sheet as it stands")
    def get(self, request: Request, slug: str, code: str) -> Response:
        opening = current_opening(self.campaign)
        if (sheet := sheets_of(opening).get(code)) is None:
            raise Http404
        return Response(SeatSheet(opening.turn, opening.id, sheet.revision, sheet.is_ready, sheet.lines))

    @extend_schema("enter_orders", [IDEMPOTENCY_KEY], SheetForPlayer, Done, summary="Enter a player's orders")
    def put(self, request: Request, slug: str, code: str) -> Response:
        """One refused line refuses all. The player gets a receipt with the reason."""
        try:
            return self.act(SheetForPlayer, partial(enter_orders, seat=code))
        except SheetMoved as moved:
            raise ApiError("sheet_changed", str(moved)) from None


@tagged
class Stories(RefereeRoute):
    @extend_schema("tell_story", [IDEMPOTENCY_KEY], Story, Done, summary="Write to some seats, or to all")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(Story, tell_story)


urlpatterns = [
    path("overrides/", Overrides.as_view()),
    path("overrides/preview/", Preview.as_view()),
    path("seats/<slug:code>/sheet/", PlayerSheet.as_view()),
    path("stories/", Stories.as_view()),
]
