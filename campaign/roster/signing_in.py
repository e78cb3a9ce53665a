"""Links that sign a person in once. Only a hash of each token is kept."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaign.roster.models import Person, SignInLink
from campaign.roster.services import Contact, enrol, person_at

MINUTES = 30
LIFE = timedelta(minutes=MINUTES)
DOUBLE_CLICK = timedelta(seconds=5)


def issue_link(email: str, leads_to: str = "/") -> str:
    """Returns the link's path. The token is in the query, which is not logged with the path."""
    token = secrets.token_urlsafe(24)
    SignInLink.objects.create(
        digest=_digest(token), email=email, person=person_at(email), leads_to=leads_to, expires_at=timezone.now() + LIFE
    )
    return f"/sign-in/link/?token={token}"


def was_just_issued(email: str, leads_to: str) -> bool:
    fresh = SignInLink.objects.filter(expires_at__gt=timezone.now() + LIFE - DOUBLE_CLICK)
    return fresh.filter(email=email, leads_to=leads_to).exists()


def find_link(token: str) -> SignInLink | None:
    """Whether or not it still works."""
    return SignInLink.objects.select_related("person").filter(digest=_digest(token)).first()


def is_live(link: SignInLink) -> bool:
    # An address may be removed because someone else can read its mail.
    return link.expires_at > timezone.now() and (link.person is None or link.person.has_address(link.email))


@transaction.atomic
def use_link(link: SignInLink, *, language: str, zone: str) -> Person | None:
    """None if it no longer works. `language` and `zone` are only for someone new."""
    unused = SignInLink.objects.filter(digest=link.digest, expires_at=link.expires_at)
    if not (is_live(link) and unused.update(expires_at=timezone.now() - LIFE)):
        return None
    return link.person or enrol(Contact(link.email), language=language, zone=zone)


@transaction.atomic
def sign_out_everywhere(person: Person) -> None:
    person.sessions.all().delete()
    person.sign_in_links.all().delete()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
