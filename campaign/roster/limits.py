"""Rate limits. They are kept in the database, so they hold across processes and restarts."""

import math
from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign.roster.models import Tally


@transaction.atomic
def allow(key: str, *, most: int, per: timedelta) -> bool:
    """Counts this attempt. The period starts with the first, and attempts that are refused do not lengthen it."""
    now = timezone.now()
    digest = _digest(key)
    tally, _created = Tally.objects.select_for_update().get_or_create(digest=digest, defaults={"expires_at": now})
    if tally.expires_at <= now:
        tally.count, tally.expires_at = 0, now + per
    tally.count += 1
    tally.save()
    return tally.count <= most


def seconds_left(key: str) -> int:
    """Of the period in which an attempt has just been refused. Rounded up, so that waiting so long is enough."""
    tally = Tally.objects.filter(digest=_digest(key)).first()
    return max(1, math.ceil((tally.expires_at - timezone.now()).total_seconds())) if tally else 1


def forget(keys: Iterable[str]) -> None:
    Tally.objects.filter(digest__in=map(_digest, keys)).delete()


def _digest(key: str) -> str:
    return salted_hmac("limits", key, algorithm="sha256").hexdigest()  # a key may hold an address
