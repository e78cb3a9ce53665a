"""What every route does before and after its own work."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.views import APIView

from campaign.api import guards
from campaign.api.errors import ApiError, failure_for
from campaign.api.inputs import TurnQuery
from campaign.api.models import Token
from campaign.api.tokens import seats_within
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign, Seat
from campaign.turns.models import Opening
from campaign.turns.selectors import current_opening, game_at, game_now, opening_of_turn
from rules.kernel.game import Game


class Moment(NamedTuple):
    opening: Opening
    game: Game
    is_now: bool


def present(campaign: Campaign) -> Moment:
    """A turn may resolve between two reads, and one turn's view must never go out under another's number."""
    while True:
        opening, game = current_opening(campaign), game_now(campaign)
        if opening == (latest := current_opening(campaign)):
            return Moment(latest, game, is_now=True)


class OpenRoute(APIView):
    authentication_classes = ()
    http_method_names = ["get", "head", "post", "put", "patch"]

    def handle_exception(self, exc: Exception) -> Any:
        return failure_for(exc)


class Route(OpenRoute):
    authentication_classes: Any = (guards.BearerAuthentication,)
    limits: Sequence[guards.Limit] = (guards.REQUESTS,)
    changes_nothing = False  # although it takes a POST
    refusals: Sequence[str] = ()  # the codes of the errors that only its writes can give
    token: Token

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with ExitStack() as self._request_scope:
            return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        # First of all, so that every later error is in the person's language.
        assert isinstance(request.auth, Token)
        self.token = request.auth
        self._request_scope.enter_context(speaking(self.token.person.language))
        self.headers["Content-Language"] = self.token.person.language
        is_write = request.method in self.allowed_methods and request.method not in ("GET", "HEAD")
        guards.check_limits(self.token, [*self.limits, *([guards.WRITES] if is_write else [])])
        super().initial(request, *args, **kwargs)
        self.find(**kwargs)
        if is_write and not self.changes_nothing:
            guards.check_may_write(self.token)

    def find(self, **path: Any) -> None:
        """Fetches what the path names, if the token can reach it."""


class SeatRoute(Route):
    seat: Seat

    def find(self, **path: Any) -> None:
        self.seat = get_object_or_404(seats_within(self.token), campaign__slug=path["slug"], code=path["code"])

    def opening(self, turn: int) -> Opening:
        if turn >= self.seat.first_turn and (opening := opening_of_turn(self.seat.campaign, turn)):
            return opening
        raise ApiError("not_found", _("This campaign has had no turn %(turn)s.") % {"turn": turn})

    def moment_asked_for(self) -> Moment:
        if turn := TurnQuery.of(self.request).get("turn"):
            opening = self.opening(turn)
            return Moment(opening, game_at(opening), is_now=False)
        return present(self.seat.campaign)
