"""Erasing a person. The journal knows them only by an id, so no chain is touched: their leaving is added to it."""

import logging
from contextlib import suppress
from functools import partial
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.db.models import CASCADE, ManyToOneRel, Q, QuerySet
from django.utils.translation import gettext as _

from campaign.archive import traces
from campaign.lobby import invitations, letters, plans
from campaign.lobby.selectors import guests_who_are
from campaign.mail.models import Bookmark
from campaign.referee.acts import Act, Warrant
from campaign.referee.colleagues import remove_referee
from campaign.reports.parts import letter
from campaign.roster.access import campaigns_of, campaigns_refereed, is_referee
from campaign.roster.models import Campaign, Latecomer, Person
from campaign.roster.services import add_address, lock_campaign
from campaign.turns.referee_events.seating import PromiseWithdrawn
from campaign.turns.resignation import resign
from campaign.turns.selectors import current_opening
from rules.kernel.languages import all_of
from rules.kernel.report import Report

log = logging.getLogger(__name__)

NOWHERE = "erased.invalid"
FINISHED = Campaign.State.FINISHED


class CannotErase(ValueError):
    """Nothing was changed. The text gives the way out, in the language being spoken."""


def obstacles(person: Person) -> list[str]:
    found = []
    running = campaigns_refereed(person).filter(parent=None).exclude(state=FINISHED).order_by("id")
    if alone := [campaign.name for campaign in running.filter(co_referees=None)]:
        cause = _(
            "This account is the only referee of %(campaigns)s. "
            "First invite another referee and wait until they accept, or end the campaign."
        )
        found.append(cause % {"campaigns": all_of(alone)})
    if person.is_operator and not Person.objects.filter(is_operator=True).exclude(id=person.id).exists():
        cause = _("This account is the site's only operator. First name another, on the server: %(command)s")
        found.append(cause % {"command": "vedette person ADDRESS --operator"})
    return found


def erase(person: Person) -> list[str]:
    """It cannot be taken back. Returns what could not be cleared afterwards, in English: it is in the log too."""
    with transaction.atomic():
        campaigns = [
            lock_campaign(id) for id in _campaigns_known_to(person).order_by("id").values_list("id", flat=True)
        ]
        # No mail may be written meanwhile that names them, and two operators must not each count on the other.
        list(Bookmark.objects.select_for_update().filter(campaign__in=campaigns).order_by("pk"))
        locked = Person.objects.select_for_update().filter(Q(id=person.id) | Q(is_operator=True)).order_by("id")
        if (found := next((each for each in locked if each.id == person.id), None)) is None:
            return []
        if causes := obstacles(found):
            raise CannotErase(" ".join(causes))
        addresses = traces.addresses_of(found)
        for campaign in campaigns:
            _leave(found, campaign)
            traces.delete_receipts(found, campaign)
        _leave_lobby(found)
        redactor = traces.wipe(found, addresses)
        _delete(found)
    left = []
    try:
        with _register().open("a") as register:
            register.write(f"{person.id}\n")
        traces.wipe_mailbox(addresses, redactor)
    except OSError as error:
        left.append(f"{error.filename or settings.VEDETTE_HOME} could not be updated: {error.strerror}.")
    left += _shred()
    for cause in left:
        log.warning("A person was erased, but: %s", cause)
    return left


def erase_again() -> list[str]:
    """A backup brings back whoever has been erased since. Returns the addresses of those who must now stay."""
    ids, staying = [], []
    with suppress(FileNotFoundError):
        for word in _register().read_text(errors="replace").split():
            with suppress(ValueError):
                ids.append(UUID(word))
    for person in Person.objects.filter(id__in=ids).exclude(addresses__key__endswith=f"@{NOWHERE}"):
        try:
            erase(person)
        except CannotErase:
            staying.append(person.address)
    return staying


def _register() -> Path:
    """Of ids alone. It is beside the database, so that a restore does not take it back."""
    return Path(settings.VEDETTE_HOME, "erased")


def _campaigns_known_to(person: Person) -> QuerySet[Campaign]:
    promised = Latecomer.objects.filter(holder=person).values("campaign_id")
    written_from = person.mails.values("opening__campaign_id")
    return Campaign.objects.filter(
        Q(id__in=campaigns_of(person).values("id")) | Q(id__in=promised) | Q(id__in=written_from)
    )


def _leave(person: Person, campaign: Campaign) -> None:
    for seat in campaign.seats.filter(holder=person):
        resign(seat, may_surrender=False)  # the referee may still find the side a player
    campaign.refresh_from_db()
    opening = current_opening(campaign)
    for waiting in campaign.latecomers.filter(holder=person):
        Act(person, opening, "").record(PromiseWithdrawn, name=waiting.name, holder=person.id)
        waiting.delete()
        for referee in campaign.referees if opening.is_open else ():
            letters.tell(referee, partial(_promise_dropped, campaign, waiting.name))
    if campaign.parent_id is None and is_referee(person, campaign) and len(campaign.referees) > 1:
        remove_referee(Warrant(person, campaign, opening.id), person=person.id)


def _promise_dropped(campaign: Campaign, name: str) -> Report:
    return letter(campaign.name, _("%(name)s will not join the campaign after all.") % {"name": name})


def _leave_lobby(person: Person) -> None:
    for plan in person.plans.filter(campaign=None, is_draft=False):
        plans.abandon_plan(plan)
    for guest in list(guests_who_are(person).filter(person=person)):
        invitations.leave_plan(guest.plan, person=person)


def _delete(person: Person) -> None:
    """A finished campaign keeps its last players and its referee, so there a blank person stays, who is nobody."""
    if not campaigns_of(person).exists():
        person.delete()
        return
    for relation in Person._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.on_delete is CASCADE:
            relation.field.model._base_manager.filter(**{relation.field.name: person}).delete()
    blank = Person(
        id=person.id,
        language=settings.VEDETTE_LANGUAGE,
        zone="UTC",
        calendar_resets=person.calendar_resets + 1,
    )
    blank.save(force_update=True)
    add_address(blank, f"erased-{person.id.hex[:12]}@{NOWHERE}")


def _shred() -> list[str]:
    """SQLite leaves what was ever deleted in the file's free space, and in its log, until they are rewritten."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return []
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            is_busy = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        cause = "it is busy" if is_busy else ""
    except OperationalError as error:
        cause = str(error)
    return [f"The database's free space could not be wiped ({cause}), so it may still hold traces."] if cause else []
