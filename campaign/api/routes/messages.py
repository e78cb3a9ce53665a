from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import SeatRoute
from campaign.api.errors import ApiError
from campaign.api.inputs import Input, PageQuery, Text, Texts, bad_cursor, idempotency_key
from campaign.api.schema import IDEMPOTENCY_KEY
from campaign.api.shapes.messages import MessagePage, SentMessage, message_of
from campaign.roster.models import Campaign
from campaign.turns import threads
from campaign.turns.keys import KeyReused
from campaign.turns.messages import MAX_TEXT
from campaign.turns.sending import NotSent

MOST_RECIPIENTS = 200


class NewMessage(Input):
    to = Texts(
        child=Text(max_length=20),
        min_length=1,
        max_length=MOST_RECIPIENTS,
        help_text="Seats' codes, `all` or `referee`; or `anonymously`, for the next gazette.",
    )
    text = Text(max_length=MAX_TEXT)


@extend_schema(tags=["messages"])
class Messages(SeatRoute):
    refusals = "not_sent", "key_reused", "campaign_over"

    @extend_schema("list_messages", [PageQuery], responses=MessagePage, summary="Sent and received, the newest first")
    def get(self, request: Request, slug: str, code: str) -> Response:
        asked = PageQuery.of(request)
        try:
            page = threads.messages_of(self.seat, before=asked.get("cursor", ""), most=asked["limit"])
        except threads.UnknownMessage:
            raise bad_cursor() from None
        return Response(MessagePage(list(map(message_of, page.messages)), page.older or None))

    @extend_schema("send_message", [IDEMPOTENCY_KEY], NewMessage, {201: SentMessage}, summary="Send a message")
    def post(self, request: Request, slug: str, code: str) -> Response:
        given = NewMessage.read(request.data)
        try:
            sent = threads.say(seat=self.seat, key=f"api {idempotency_key(request)}", **given)
        except KeyReused as refusal:
            raise ApiError("key_reused", str(refusal)) from None
        except NotSent as refusal:
            is_over = self.seat.campaign.state == Campaign.State.FINISHED
            raise ApiError("campaign_over" if is_over else "not_sent", str(refusal)) from None
        return Response(SentMessage(message_of(sent.message), sent.notes), status=201)
