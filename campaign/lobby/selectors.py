import hashlib
from urllib.parse import urlsplit

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import Resolver404, resolve

from campaign.lobby.models import Guest, Plan
from campaign.roster.models import Person


def gathering() -> QuerySet[Plan]:
    return Plan.objects.filter(is_draft=False, campaign=None)


def guests_who_are(person: Person) -> QuerySet[Guest]:
    """Their seats, and the invitations to any of their addresses that await an answer."""
    invited = Q(state=Guest.State.INVITED, key__in=person.addresses.values("key"))
    return Guest.objects.filter(Q(person=person) | invited)


def plans_of(person: Person) -> list[Plan]:
    """The campaigns not yet started that they host, have accepted or are invited to.

    Each also has `is_host` and `has_accepted`.
    """
    theirs = gathering().filter(Q(host=person) | Q(id__in=guests_who_are(person).values("plan_id")))
    seated = Exists(Guest.objects.filter(plan=OuterRef("id"), person=person))
    return list(theirs.annotate(is_host=Q(host=person), has_accepted=seated).defer("source").order_by("made_at"))


def players_of(plan: Plan) -> list[Guest]:
    """In the order of their seats."""
    return list(plan.guests.filter(state=Guest.State.ACCEPTED))


def free_seats(plan: Plan) -> int:
    return plan.seats - len(players_of(plan))


def plan_by_link(token: str) -> Plan | None:
    return gathering().filter(link_token=token).first()


def guest_by_token(token: str) -> Guest | None:
    """Whether or not the link can still be used."""
    return Guest.objects.filter(token_hash=hash_of(token)).select_related("plan").first()


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def is_open_invitation_path(path: str) -> bool:
    """Whether it is the shared link of a plan that has a seat left."""
    try:
        match = resolve(urlsplit(path).path)
    except (Resolver404, ValueError):
        return False
    plan = plan_by_link(match.kwargs["token"]) if match.url_name == "join" else None
    return plan is not None and free_seats(plan) > 0
