from django.urls import path
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.inputs import LARGEST, Text, Texts, TurnQuery, Whole
from campaign.api.referee.base import ActInput, Done, RefereeRoute
from campaign.api.referee.timing import Moment
from campaign.api.schema import IDEMPOTENCY_KEY
from campaign.referee import undoing
from campaign.referee.undone import Deed, undone_by
from campaign.turns.selectors import current_opening

tagged = extend_schema(tags=["referee"])


class Annulment(ActInput):
    turn = Whole(min_value=1, max_value=LARGEST, required=False, help_text="By default, the last that resolved.")


class Unlocking(ActInput):
    seats = Texts(child=Text(max_length=4), max_length=100, help_text="Their codes.")
    deadline = Moment()


class DoneAtOnce(Struct):
    turn: int
    by: str
    words: str


class SeatExposure(Struct):
    """The turns whose report was mailed to the seat, and those that it has given orders for."""

    seat: str
    reports: list[int]
    ordered_for: list[int]


class AnnulmentPreview(Struct):
    """With `is_veiled`, it holds only what every player was told. `results` are kept if their battles recur."""

    turn: int
    is_veiled: bool
    renews_secret: bool
    lost: list[DoneAtOnce]
    standing: list[DoneAtOnce]
    results: list[DoneAtOnce]
    seats: list[SeatExposure]


def _shaped(deeds: list[Deed]) -> list[DoneAtOnce]:
    return [DoneAtOnce(*deed) for deed in deeds]


@tagged
class Annul(RefereeRoute):
    @extend_schema("preview_annulment", [TurnQuery], responses=AnnulmentPreview, summary="What annulling would undo")
    def get(self, request: Request, slug: str) -> Response:
        undone = undone_by(self.person, current_opening(self.campaign), TurnQuery.of(request).get("turn"))
        preview = AnnulmentPreview(
            turn=undone.turn,
            is_veiled=undone.is_veiled,
            renews_secret=undone.renews_secret,
            lost=_shaped(undone.lost),
            standing=_shaped(undone.standing),
            results=_shaped(undone.results),
            seats=[SeatExposure(each.seat.code, each.reports, each.ordered_for) for each in undone.exposures],
        )
        return Response(preview)

    @extend_schema("annul", [IDEMPOTENCY_KEY], Annulment, Done, summary="Go back to a turn that has resolved")
    def post(self, request: Request, slug: str) -> Response:
        """It opens again with its sheets locked, and is held until you re-run it or unlock a seat."""
        return self.act(Annulment, undoing.annul)


@tagged
class Unlock(RefereeRoute):
    @extend_schema("unlock", [IDEMPOTENCY_KEY], Unlocking, Done, summary="Let seats change an annulled turn's orders")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(Unlocking, undoing.unlock)


@tagged
class Rerun(RefereeRoute):
    @extend_schema("rerun", [IDEMPOTENCY_KEY], ActInput, Done, summary="Play the annulled turn again, now")
    def post(self, request: Request, slug: str) -> Response:
        return self.act(ActInput, undoing.rerun)


urlpatterns = [
    path("annul/", Annul.as_view()),
    path("unlock/", Unlock.as_view()),
    path("rerun/", Rerun.as_view()),
]
