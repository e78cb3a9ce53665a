"""Making, finding and revoking tokens, and what each may reach."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.api.models import Token
from campaign.roster import access
from campaign.roster.models import Campaign, Person, Seat
from campaign.turns.messages import plain

PREFIX = "vdt_"  # so that one pasted in the wrong place can be recognised
LONGEST_NAME = 40
MOST_TOKENS = 50
USE_NOTED_EVERY = timedelta(minutes=5)


class TokenError(ValueError):
    """The text says why, in the language being spoken."""


def new_secret() -> str:
    return PREFIX + secrets.token_hex(32)


def digest_of(secret: str) -> str:
    """A secret of 256 random bits needs neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@transaction.atomic
def make_token(
    *, person: Person, name: str, secret: str, seat: Seat | None = None, is_read_only: bool = False
) -> Token:
    """The same secret again finds the token that it made."""
    Person.objects.select_for_update().get(id=person.id)
    if made := person.api_tokens.filter(digest=digest_of(secret)).first():
        return made
    name = plain(" ".join(name.split())).strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise TokenError(_("Give the token a name of 1 to %(most)s characters.") % {"most": LONGEST_NAME})
    if tokens_of(person).filter(name=name).exists():
        raise TokenError(_("There is already a token named “%(name)s”.") % {"name": name})
    if tokens_of(person).count() >= MOST_TOKENS:
        raise TokenError(_("One person may have %(most)s tokens. Revoke one first.") % {"most": MOST_TOKENS})
    return person.api_tokens.create(
        name=name, digest=digest_of(secret), seat=seat, is_read_only=is_read_only, made_at=timezone.now()
    )


def revoke_token(token: Token) -> None:
    Token.objects.filter(id=token.id, revoked_at=None).update(revoked_at=timezone.now())


def revoke_every_token() -> None:
    Token.objects.filter(revoked_at=None).update(revoked_at=timezone.now())


def tokens_of(person: Person) -> QuerySet[Token]:
    return person.api_tokens.filter(revoked_at=None).select_related("seat__campaign").order_by("-made_at")


def use_token(secret: str) -> Token | None:
    token = Token.objects.filter(digest=digest_of(secret), revoked_at=None).select_related("person", "seat").first()
    now = timezone.now()
    if token and (token.used_at is None or now - token.used_at >= USE_NOTED_EVERY):
        Token.objects.filter(id=token.id).update(used_at=now)
    return token


def seats_within(token: Token) -> QuerySet[Seat]:
    """Asked at each request, so a seat that changes hands leaves its old holder's tokens behind."""
    seats = access.seats_of(token.person)
    return seats.filter(_itself_or_in_battle(token.seat)) if token.seat else seats


def _itself_or_in_battle(seat: Seat) -> Q:
    """Whatever plays a seat must be able to play its linked battles."""
    attacks = Q(code="S1", campaign__link__terms__sides__0__seat=seat.code)
    defends = Q(code="S2", campaign__link__terms__sides__1__seat=seat.code)
    return Q(id=seat.id) | (Q(campaign__parent=seat.campaign_id) & (attacks | defends))


def campaigns_within(token: Token) -> QuerySet[Campaign]:
    if token.seat_id:
        return Campaign.objects.filter(id__in=seats_within(token).values("campaign_id"))
    return access.campaigns_of(token.person)


def refereed_within(token: Token) -> QuerySet[Campaign]:
    """A token for one seat never referees, even if its owner does."""
    return Campaign.objects.none() if token.seat_id else access.campaigns_refereed(token.person)
