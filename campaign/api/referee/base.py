"""What every route of the referee's shares."""

from collections.abc import Callable, Sequence
from typing import Any
from uuid import UUID

import msgspec
from django.shortcuts import get_object_or_404
from rest_framework.response import Response

from campaign.api.base import Route
from campaign.api.errors import ApiError, invalid
from campaign.api.inputs import Id, Input, Text, idempotency_key
from campaign.api.tokens import refereed_within
from campaign.referee.acts import MAX_REASON, AlreadyDone, Impossible, MustLook, Warrant
from campaign.referee.looks import require_sight
from campaign.roster.models import Campaign, Person
from campaign.turns.keys import KeyReused, digest_of
from campaign.turns.refusals import CampaignOver, Refused, TurnClosed
from campaign.turns.selectors import current_opening

CODES = {TurnClosed: "turn_closed", CampaignOver: "campaign_over", KeyReused: "key_reused", MustLook: "must_look"}


class ActInput(Input):
    opening = Id(help_text="Of the turn that the act is meant for, as the campaign's status gives it.")
    reason = Text(max_length=MAX_REASON, allow_blank=True, default="", help_text="Most acts need one.")


class Done(msgspec.Struct):
    """The campaign after the act. `is_repeat` means that an earlier request with this key carried it out."""

    opening: UUID
    turn: int
    state: str
    is_repeat: bool


class RefereeRoute(Route):
    refusals: Sequence[str] = (*CODES.values(), "impossible")
    shows_secrets = False
    campaign: Campaign

    @property
    def person(self) -> Person:
        return self.token.person

    def find(self, **path: Any) -> None:
        self.campaign = get_object_or_404(refereed_within(self.token), slug=path["slug"])
        if self.shows_secrets:
            require_sight(self.person, self.campaign)

    def act(self, form: type[ActInput], service: Callable[..., object]) -> Response:
        """Calls `service(warrant, **the form's other fields)`."""
        given, key = form.read(self.request.data), f"api {idempotency_key(self.request)}"
        digest = digest_of([self.request.path, repr(sorted(given.items()))])
        warrant = Warrant(self.person, self.campaign, given.pop("opening"), given.pop("reason"), key, digest)
        try:
            service(warrant, **given)
        except AlreadyDone:
            return self._done(is_repeat=True)
        return self._done(is_repeat=False)

    def handle_exception(self, exc: Exception) -> Any:
        if isinstance(exc, Impossible) and exc.field:
            return super().handle_exception(invalid(exc.field, str(exc)))
        if isinstance(exc, Refused):
            return super().handle_exception(ApiError(CODES.get(type(exc), "impossible"), str(exc)))
        return super().handle_exception(exc)

    def _done(self, *, is_repeat: bool) -> Response:
        self.campaign.refresh_from_db()
        opening = current_opening(self.campaign)
        return Response(Done(opening.id, opening.turn, self.campaign.state, is_repeat))
