from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_serializer
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import SeatRoute, present
from campaign.api.errors import ApiError
from campaign.api.inputs import LARGEST, Flag, Id, Input, PageQuery, Text, Texts, Whole, bad_cursor, idempotency_key
from campaign.api.schema import IDEMPOTENCY_KEY
from campaign.api.shapes.language import Language, things_of, verbs_of
from campaign.api.shapes.orders import KeptReceipt, Receipt, ReceiptPage, Sheet, receipt_of
from campaign.mail.inbound.inbox import read_mail
from campaign.turns import receipts
from campaign.turns.annulled import orders_to_offer
from campaign.turns.editing import SheetChanged, amend_sheet, check_sheet, save_sheet
from campaign.turns.kept import receipts_of
from campaign.turns.keys import KeyReused
from campaign.turns.refusals import CampaignOver, Refused, SheetLocked, TooLong, TurnClosed
from campaign.turns.sheets import sheet_of
from rules.kernel.sheets import MAX_LINES

REFUSALS = {
    SheetChanged: "sheet_changed",
    SheetLocked: "sheet_locked",
    KeyReused: "key_reused",
    TurnClosed: "turn_closed",
    CampaignOver: "campaign_over",
    TooLong: "too_long",
}
tagged = extend_schema(tags=["orders"])


def example(**more: object) -> Any:
    body = {"opening": str(UUID(int=0)), "lines": ["SCOUT F1 N", "MOVE F2 0405"], **more}
    return extend_schema_serializer(examples=[OpenApiExample("Two orders", body)])


@example()
class Draft(Input):
    opening = Id(help_text="From the sheet or the status, so that late orders never land on the next turn.")
    lines = Texts(child=Text(allow_blank=True), max_length=MAX_LINES, help_text="One order each, as in a mail.")


@example(revision=0, is_ready=True)
class WholeSheet(Draft):
    revision = Whole(min_value=0, max_value=LARGEST, help_text="Of the sheet that you read.")
    is_ready = Flag(required=False, help_text="Lets the turn close early. By default, it stays as it was.")


class Amendment(Draft):
    revision = Whole(min_value=0, max_value=LARGEST, required=False, help_text="To amend only the sheet that you read.")


class SheetRoute(SeatRoute):
    refusals = tuple(REFUSALS.values())

    def answer(self, service: Callable[..., receipts.Receipt], given: dict[str, Any], **more: Any) -> Response:
        opening = self.seat.campaign.openings.filter(id=given.pop("opening")).first()
        if opening is None:
            raise ApiError("turn_closed", _("This is not the opening of the turn. Read the sheet again."))
        lines = [part for line in given.pop("lines") for part in line.splitlines() or [""]]
        try:
            return Response(receipt_of(service(seat=self.seat, opening=opening, lines=lines, **given, **more)))
        except Refused as refusal:
            raise ApiError(REFUSALS[type(refusal)], str(refusal)) from None

    def write(self, service: Callable[..., receipts.Receipt], form: type[Input]) -> Response:
        given = form.read(self.request.data)
        # A key that comes again in a later turn must not pass for a repeat: that turn's orders would be lost.
        key = f"api {given['opening']} {idempotency_key(self.request)}"
        read_mail(self.seat.campaign_id)  # a mail that came first must not be applied after this
        return self.answer(service, given, key=key, received_at=timezone.now(), via="api")


@tagged
class OrderLanguage(SeatRoute):
    @extend_schema("get_language", responses=Language, summary="The orders that can be given now")
    def get(self, request: Request, slug: str, code: str) -> Response:
        opening, game, _is_now = present(self.seat.campaign)
        desk = game.desk(code)
        return Response(Language(opening.turn, opening.id, verbs_of(desk) if opening.is_open else [], things_of(desk)))


@tagged
class TheSheet(SheetRoute):
    @extend_schema("get_sheet", responses=Sheet, summary="The sheet as it stands")
    def get(self, request: Request, slug: str, code: str) -> Response:
        opening, game, _is_now = present(self.seat.campaign)
        sheet = sheet_of(opening, self.seat)
        spelt, is_awaited = list(map(game.desk(code).spell, sheet.lines)), code in opening.awaits
        standing = Sheet(
            opening.turn,
            opening.id,
            sheet.revision,
            sheet.is_ready,
            is_awaited,
            sheet.lines,
            spelt,
            is_locked=code in opening.locked,
            offered=orders_to_offer(opening, self.seat),
        )
        return Response(standing)

    @extend_schema("save_sheet", [IDEMPOTENCY_KEY], WholeSheet, Receipt, summary="Replace the whole sheet")
    def put(self, request: Request, slug: str, code: str) -> Response:
        """A refused line is no HTTP error: look in `problems`. The good lines are then saved, but no earlier order
        is taken off, and READY lines, messages and orders that act at once are left undone."""
        return self.write(save_sheet, WholeSheet)


@tagged
class Check(SheetRoute):
    changes_nothing = True
    refusals = "turn_closed", "campaign_over", "sheet_locked", "too_long"

    @extend_schema("check_sheet", request=Draft, responses=Receipt, summary="Try a whole sheet, and save nothing")
    def post(self, request: Request, slug: str, code: str) -> Response:
        return self.answer(check_sheet, Draft.read(request.data))


@tagged
class Amend(SheetRoute):
    @extend_schema("amend_sheet", [IDEMPOTENCY_KEY], Amendment, Receipt, summary="Amend the sheet, as a mail does")
    def post(self, request: Request, slug: str, code: str) -> Response:
        """Each line replaces the one in its slot, and the rest stand. CANCEL, READY, SAY and EXTEND work too."""
        return self.write(amend_sheet, Amendment)


@tagged
class ReceiptList(SeatRoute):
    @extend_schema("list_receipts", [PageQuery], responses=ReceiptPage, summary="Its receipts, the newest first")
    def get(self, request: Request, slug: str, code: str) -> Response:
        asked, found = PageQuery.of(request), receipts_of(self.seat)
        if "cursor" in asked:
            found = found.filter(number__lt=self._number_of(asked["cursor"]))
        kept = list(found[: asked["limit"] + 1])
        results = [
            KeptReceipt(each.id, each.at, each.via, each.opening_id, receipt_of(each.receipt))
            for each in kept[: asked["limit"]]
        ]
        return Response(ReceiptPage(results, str(results[-1].id) if len(kept) > len(results) else None))

    def _number_of(self, cursor: str) -> int:
        found = receipts_of(self.seat)
        try:
            return found.get(id=UUID(cursor)).number
        except (ValueError, found.model.DoesNotExist):
            raise bad_cursor() from None
