from itertools import islice

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from msgspec import structs
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api import guards
from campaign.api.base import SeatRoute
from campaign.api.errors import ApiError
from campaign.api.formats import PngRenderer, SvgRenderer
from campaign.api.inputs import PageQuery, TurnQuery, numbers_in
from campaign.api.shapes.campaigns import EventPage, SeatView, ToldEvent
from campaign.api.shapes.reports import ListedReport, Report, ReportPage, sections_of
from campaign.api.shapes.scenes import Scene, scene_of
from campaign.reports.loading import report_and_scene
from campaign.reports.maps import as_png, as_svg
from campaign.reports.text import as_text
from campaign.turns.models import Opening
from campaign.turns.selectors import reports_of
from campaign.turns.sheets import sheet_of
from campaign.turns.told import Place, Told, told_after
from rules.kernel import scene as kernel
from rules.kernel.events import tag_of

tagged = extend_schema(tags=["knowledge"])


@tagged
class View(SeatRoute):
    @extend_schema("get_view", [TurnQuery], responses=SeatView, summary="All that the seat knows")
    def get(self, request: Request, slug: str, code: str) -> Response:
        opening, game, _is_now = self.moment_asked_for()
        return Response(SeatView(opening.turn, opening.id, game.ruleset.name, game.view(code)))


@tagged
class ReportList(SeatRoute):
    @extend_schema("list_reports", [PageQuery], responses=ReportPage, summary="Its reports, the newest first")
    def get(self, request: Request, slug: str, code: str) -> Response:
        """A turn that awaited only bots has none."""
        asked = PageQuery.of(request)
        found = reports_of(self.seat).reverse()
        if "cursor" in asked:
            found = found.filter(turn__lt=numbers_in(asked["cursor"], 1)[0])
        openings = list(found[: asked["limit"] + 1])
        results = [_listed(opening) for opening in openings[: asked["limit"]]]
        return Response(ReportPage(results, str(results[-1].turn) if len(openings) > len(results) else None))


@tagged
class OneReport(SeatRoute):
    @extend_schema("get_report", responses=Report, summary="One report, as blocks and as text")
    def get(self, request: Request, slug: str, code: str, turn: int) -> Response:
        opening = self.opening(turn)
        if opening.kind == Opening.Kind.BOTS:
            raise ApiError("not_found", _("There is no report for turn %(turn)s.") % {"turn": turn})
        report, _scene = report_and_scene(self.seat, opening)
        whole = Report(
            **structs.asdict(_listed(opening)),
            title=report.title,
            headline=report.headline,
            sections=sections_of(report),
            text=as_text(report),
        )
        return Response(whole)


def _listed(opening: Opening) -> ListedReport:
    return ListedReport(opening.turn, opening.id, opening.opened_at, opening.kind == Opening.Kind.FINAL)


class MapRoute(SeatRoute):
    def scene(self) -> tuple[kernel.Scene, int]:
        opening, game, is_now = self.moment_asked_for()
        orders = game.orders(sheet_of(opening, self.seat).lines) if is_now else []
        return game.ruleset.scene(game.view(self.seat.code), orders), opening.turn


@tagged
class MapData(MapRoute):
    @extend_schema("get_map", [TurnQuery], responses=Scene, summary="Its map, as data")
    def get(self, request: Request, slug: str, code: str) -> Response:
        """Without `turn`, it shows the orders on the sheet too."""
        return Response(scene_of(*self.scene()))


@tagged
class MapSvg(MapRoute):
    renderer_classes = (SvgRenderer,)

    @extend_schema("get_map_svg", [TurnQuery], responses=bytes, summary="Its whole map, as SVG")
    def get(self, request: Request, slug: str, code: str) -> Response:
        return Response(as_svg(self.scene()[0]).encode())


@tagged
class MapPng(MapRoute):
    renderer_classes = (PngRenderer,)
    limits = guards.REQUESTS, guards.PICTURES

    @extend_schema("get_map_png", [TurnQuery], responses=bytes, summary="Its part of the map, as PNG")
    def get(self, request: Request, slug: str, code: str) -> Response:
        return Response(as_png(self.scene()[0]))


@tagged
class EventList(SeatRoute):
    @extend_schema("list_events", [PageQuery], responses=EventPage, summary="What it was told, the oldest first")
    def get(self, request: Request, slug: str, code: str) -> Response:
        asked = PageQuery.of(request)
        after = Place(*numbers_in(asked.get("cursor", "0-0"), 2))
        found = list(islice(told_after(self.seat, after), asked["limit"] + 1))
        page = found[: asked["limit"]]
        resume = "-".join(map(str, page[-1].place if page else after))
        return Response(EventPage(list(map(_event, page)), resume if len(found) > len(page) else None, resume))


def _event(told: Told) -> ToldEvent:
    data = structs.asdict(told.event)
    del data["audience"]
    return ToldEvent(told.turn, tag_of(told.event), told.event.version, data)
