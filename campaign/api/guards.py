"""Who is calling, whether they may write, and how often."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from campaign.api.errors import ApiError
from campaign.api.models import Token
from campaign.api.tokens import use_token
from campaign.roster.limits import allow, seconds_left
from campaign.roster.models import Person

PERIOD = timedelta(minutes=1)


@dataclass(frozen=True)
class Limit:
    name: str
    most: int  # in a period


REQUESTS, WRITES, PICTURES = Limit("requests", 600), Limit("writes", 120), Limit("pictures", 20)


class BearerAuthentication(BaseAuthentication):
    """A browser's session is never enough, so there is no request to forge."""

    def authenticate(self, request: Request) -> tuple[Person, Token]:
        scheme, _space, secret = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            cause = _("Send the header “Authorization: Bearer TOKEN”. Tokens are made at /settings/tokens/.")
            raise ApiError("not_authenticated", cause, {"WWW-Authenticate": "Bearer"})
        if token := use_token(secret.strip()):
            return token.person, token
        challenge = {"WWW-Authenticate": 'Bearer error="invalid_token"'}
        raise ApiError("bad_token", _("This token is unknown, or has been revoked."), challenge)


def check_may_write(token: Token) -> None:
    if token.is_read_only:
        raise ApiError("read_only", _("This token is read-only."))


def check_limits(token: Token, limits: Iterable[Limit]) -> None:
    """By person, or more tokens would buy more requests."""
    for limit in limits:
        key = f"api {limit.name} {token.person_id}"
        if not allow(key, most=limit.most, per=PERIOD):
            seconds = seconds_left(key)
            cause = ngettext(
                "At most %(most)s such requests are taken in a minute. Try again in %(seconds)s second.",
                "At most %(most)s such requests are taken in a minute. Try again in %(seconds)s seconds.",
                seconds,
            )
            raise ApiError("throttled", cause % {"most": limit.most, "seconds": seconds}, {"Retry-After": str(seconds)})
