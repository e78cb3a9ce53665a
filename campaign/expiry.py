"""Deletes what has run out: rate limits, sign-in links, sessions, and invitations that nobody accepted."""

from django.db.models import Model, QuerySet

from campaign.lobby.models import ADDRESS_KEPT, Guest
from campaign.referee.models import Offer
from campaign.roster.models import Session, SignInLink, Tally
from campaign.turns.uptime import trusted_time


def tables_to_sweep() -> list[int]:
    return [number for number, rows in enumerate(_expired()) if rows.exists()]


def sweep(number: int) -> None:
    _expired()[number].delete()


def _expired() -> tuple[QuerySet[Model], ...]:
    now = trusted_time()
    return (
        Tally.objects.filter(expires_at__lt=now),
        SignInLink.objects.filter(expires_at__lt=now - SignInLink.KEPT),
        Session.objects.filter(expire_date__lt=now),
        Guest.objects.filter(person=None, since__lt=now - ADDRESS_KEPT),
        Offer.objects.filter(made_at__lt=now - ADDRESS_KEPT),
    )
