"""What a host does with a plan, from picking its scenario to starting it."""

import hashlib
import json
import secrets
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from campaign.lobby import letters
from campaign.lobby.models import Guest, Plan, new_token
from campaign.lobby.previews import loaded_of, secret_of
from campaign.lobby.scenarios import card_of, original, usual_seats
from campaign.lobby.selectors import players_of
from campaign.roster.limits import allow
from campaign.roster.models import Address, Campaign, Person
from campaign.roster.services import Contact
from campaign.turns.schedules import DAY, read_schedule
from campaign.turns.starting import start_campaign
from rules.kernel.scenarios import ScenarioError
from rules.kernel.seats import SeatError, lay_seats

DRAFTS_KEPT = 5
CHANGES_TOLD = 5  # in a day; each mail leads to the set-up as it then stands
_TERMS = ["title", "options", "seats", "schedule", "grace", "early_close", "reminder", "has_spectators", "draw"]


class Refused(ValueError):
    """Things are no longer as the page showed them. `field` is the part of a form to correct, if one is."""

    def __init__(self, cause: str, field: str | None = None) -> None:
        super().__init__(cause)
        self.field = field


def lock_plan(plan: Plan, *, or_draft: bool = False) -> Plan:
    """The plan as it now stands, locked until the transaction ends. Whatever changes it or its guests holds this."""
    locked = Plan.objects.select_for_update().filter(id=plan.id, campaign=None).first()
    if locked is None or (locked.is_draft and not or_draft):
        raise Refused(_("This campaign has started, or was called off."))
    return locked


def draft_plan(*, host: Person, source: str, seats: int | None = None) -> Plan:
    forgotten = host.plans.filter(is_draft=True).order_by("-made_at").values_list("id", flat=True)[DRAFTS_KEPT:]
    Plan.objects.filter(id__in=list(forgotten)).delete()
    loaded = original(source)
    seats, early_close = seats or usual_seats(loaded), loaded.ruleset.takes_turns
    return host.plans.create(source=source, title=card_of(loaded).title, seats=seats, early_close=early_close)


@transaction.atomic
def save_plan(plan: Plan, *, host_seat: str) -> None:
    """Stores the terms that were set on `plan`. `host_seat` names the host's own seat, if they have one."""
    before = lock_plan(plan, or_draft=True)
    others = [guest.seat_name for guest in players_of(plan) if guest.person_id != plan.host_id]
    if (taken := len(others) + bool(host_seat)) > plan.seats:
        raise Refused(_("%(count)s seats are taken. Remove a player first.") % {"count": taken}, "seats")
    own = plan.guests.filter(person=plan.host)
    if not host_seat:
        own.delete()
    elif not own.update(seat_name=(name := free_name(plan, host_seat, plan.host))):
        give_seat(plan, plan.host, plan.host.address, name)
    plan.is_draft = False
    plan.save(update_fields=[*_TERMS, "is_draft"])
    _tell_of_changes(before, Plan.objects.get(id=plan.id))


def fingerprint_of(plan: Plan) -> str:
    """Of the terms that a guest agrees to."""
    terms = json.dumps([getattr(plan, term) for term in _TERMS], default=str, sort_keys=True)
    return hashlib.sha256(terms.encode()).hexdigest()


def _tell_of_changes(before: Plan, plan: Plan) -> None:
    changed = [term for term in _TERMS if getattr(before, term) != getattr(plan, term)]
    if changed and (others := _other_players(plan)) and allow(f"changes of plan {plan.id}", most=CHANGES_TOLD, per=DAY):
        for person in others:
            letters.tell(person, partial(letters.set_up_changed, plan, changed))


def _other_players(plan: Plan) -> list[Person]:
    return [guest.person for guest in players_of(plan) if guest.person and guest.person_id != plan.host_id]


def free_name(plan: Plan, name: str, person: Person | None) -> str:
    """The name as the game will spell it, if `person` can have it."""
    others = [guest.seat_name for guest in players_of(plan) if not person or guest.person_id != person.id]
    try:
        return lay_seats([*others, name], 0)[-1].name
    except SeatError as error:
        raise Refused(str(error), "seat_name") from None


def give_seat(plan: Plan, person: Person, email: str, name: str) -> None:
    # The invitation to this address may have been accepted under another account.
    if plan.guests.filter(key=Address.key_of(email)).exclude(person=None).exists():
        raise Refused(_("You have a seat in this campaign already."))
    seated = {"email": email, "state": Guest.State.ACCEPTED, "person": person, "seat_name": name}
    plan.guests.update_or_create(key=Address.key_of(email), defaults={**seated, "since": timezone.now()})


def reset_link(plan: Plan) -> None:
    Plan.objects.filter(id=plan.id).update(link_token=new_token())


@transaction.atomic
def abandon_plan(plan: Plan) -> None:
    plan = lock_plan(plan, or_draft=True)
    for person in _other_players(plan):
        letters.tell(person, partial(letters.called_off, plan))
    # As a draft it is nobody's to see, and is soon dropped. Until then a second click finds nothing left to do.
    plan.guests.all().delete()
    plan.is_draft, plan.link_token = True, new_token()
    plan.save()


@transaction.atomic
def start_plan(plan: Plan, *, most_bots: int) -> Campaign:
    """Asking twice gives the same campaign. Bots take the free seats, but never more than the host agreed to."""
    if started := Plan.objects.select_for_update().filter(id=plan.id).values_list("campaign_id", flat=True).first():
        return Campaign.objects.get(id=started)
    plan = lock_plan(plan)
    players = [(guest.seat_name, Contact(guest.person.address)) for guest in players_of(plan) if guest.person]
    if not players:
        raise Refused(_("Nobody has a seat yet. A campaign needs at least one player."))
    if plan.seats - len(players) > most_bots:
        raise Refused(_("A seat has come free since you opened this page. Look again before you start."))
    try:
        plan.campaign = start_campaign(
            loaded=loaded_of(plan),
            slug=_slug_for(plan.title),
            title=plan.title,
            referee=Contact(plan.host.address),
            players=players,
            bots=plan.seats - len(players),
            schedule=read_schedule(plan.schedule),
            grace=plan.grace,
            early_close=plan.early_close,
            reminder=plan.reminder,
            has_spectators=plan.has_spectators,
            secret=secret_of(plan),
        )
    except (ScenarioError, SeatError) as error:
        raise Refused(str(error)) from None
    # The row stays only to lead its old address to the campaign.
    plan.guests.all().delete()
    plan.source = plan.secret_hex = ""
    plan.save()
    return plan.campaign


def _slug_for(title: str) -> str:
    """It always ends at random: a number added only on a clash would give away a private campaign."""
    stem = slugify(title)[:32].strip("-_") or "campaign"
    while Campaign.objects.filter(slug=(slug := f"{stem}-{secrets.token_hex(2)}")).exists():
        continue
    return slug
