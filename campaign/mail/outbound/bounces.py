"""What became of a mail after it left, and what is done when it did not arrive. Each function is safe to repeat."""

from anymail.signals import AnymailTrackingEvent, EventType
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from campaign.mail.addresses import without_tokens
from campaign.mail.models import IncomingMail, OutgoingMail, Question
from campaign.mail.outbound.dsn import read_dsn
from campaign.mail.outbound.letters import enter, post, to_same_reader
from campaign.reports.referee import bounce_report
from campaign.roster.languages import speaking
from campaign.roster.models import Address, Person
from campaign.secrecy import without_secrets
from campaign.turns.models import Opening
from campaign.turns.selectors import current_opening
from rules.kernel.words import clean

Kind, Status = OutgoingMail.Kind, OutgoingMail.Status


def note_bounce(mail: IncomingMail) -> None:
    if (verdict := read_dsn(bytes(mail.raw))) is None:
        return
    if sent := OutgoingMail.objects.filter(delivery_key=verdict.delivery_key, attempts__gt=0).first():
        _note(sent, {"failed": Status.BOUNCED, "delivered": Status.DELIVERED}.get(verdict.action), verdict.cause)


def note_event(event: AnymailTrackingEvent) -> None:
    """From the provider's tracking webhook, which Anymail has authenticated."""
    outcomes = {
        EventType.DEFERRED: None,
        EventType.DELIVERED: Status.DELIVERED,
        EventType.BOUNCED: Status.BOUNCED,
        EventType.REJECTED: Status.BOUNCED,
        EventType.FAILED: Status.FAILED,
    }
    if event.event_type not in outcomes or event.message_id in (None, ""):
        return
    id = fit_to_keep(str(event.message_id))
    if sent := OutgoingMail.objects.filter(Q(provider_id=id) | Q(message_id=id), attempts__gt=0).first():
        _note(
            sent, outcomes[event.event_type], str(event.mta_response or event.description or event.reject_reason or "")
        )


def _note(mail: OutgoingMail, outcome: OutgoingMail.Status | None, cause: str) -> None:
    # Notices come in any order, and a late one must not undo a bounce.
    on_its_way = OutgoingMail.objects.filter(id=mail.id, status__in=(Status.OWED, Status.SENT))
    if outcome is None:
        on_its_way.update(last_error=fit_to_keep(f"Delayed. {cause}"))
    elif outcome == Status.DELIVERED:
        on_its_way.update(status=outcome, last_error="")
    else:
        note_loss(mail, outcome, cause)


def fit_to_keep(cause: str) -> str:
    """Another server's words, as one short line for a log or a mail."""
    return without_secrets(without_tokens(clean(cause[:2000])))[:300]


@transaction.atomic
def note_loss(mail: OutgoingMail, status: OutgoingMail.Status, cause: str) -> None:
    """Marks the mail and its address, sends it to another if there is one, and tells the referee."""
    person, cause = lock_person(mail.person), fit_to_keep(cause)
    row = OutgoingMail.objects.filter(id=mail.id, status__in=(Status.OWED, Status.SENT, Status.DELIVERED))
    if not row.update(status=status, last_error=cause):
        return
    address = person.addresses.filter(key=Address.key_of(mail.to)).first()
    if address is None:
        return  # it asked an address to prove that it is theirs, or they have since given the address up
    address.bounced_at, address.bounce_cause = address.bounced_at or timezone.now(), cause
    address.save(update_fields=["bounced_at", "bounce_cause"])
    has_another = person.addresses.filter(bounced_at=None).exists()
    if has_another:
        _send_again(mail)
    # A referee who cannot be reached cannot be told so, and the notice would come back in its turn.
    for referee in mail.opening.campaign.referees:
        if has_another or person != referee:
            _tell_referee(referee, mail, address, person.address if has_another else "")


def _tell_referee(referee: Person, mail: OutgoingMail, address: Address, instead: str) -> None:
    campaign = mail.opening.campaign
    opening, key = current_opening(campaign), f"bounce {campaign.id} {address.id} "
    # Nor twice in a turn: a full mailbox can still write to us, which clears its mark each time.
    told = Q(created_at__gte=address.bounced_at) | Q(opening=opening)
    if not referee.mails.filter(told, key__startswith=key).exists():
        with speaking(referee.language):
            report = bounce_report(mail.seat, address, instead)
        post(f"{key}{mail.id} {referee.id}", Kind.NOTICE, opening, None, report, person=referee)


@transaction.atomic
def heard_from(sender: str) -> None:
    """The address works, so it is tried again, with whatever came back and still matters."""
    address = Address.objects.filter(key=Address.key_of(sender)).select_related("person").first()
    if address is None:
        return
    lock_person(address.person)
    Address.objects.filter(id=address.id).update(bounced_at=None, bounce_cause="")
    is_current = Q(opening__is_open=True) | Q(opening__kind=Opening.Kind.FINAL)
    # A new receipt says all that an old one did, unless that one asked something.
    is_news = Q(is_answer=False, subscription="") | Q(question__isnull=False, question__confirmed_at=None)
    lost = address.person.mails.filter(status__in=(Status.BOUNCED, Status.FAILED), repeat=None)
    lost = lost.filter(Q(kind=Kind.MESSAGE) | (is_current & is_news)).exclude(key__startswith="address ")
    for mail in lost.order_by("id"):
        _send_again(mail)


def _send_again(mail: OutgoingMail) -> None:
    again = to_same_reader(mail, f"again {mail.id}")
    # Left empty, a report is drawn afresh, with the deadline and the language as they now stand.
    if not (mail.kind == Kind.REPORT and mail.seat and mail.seat.holder_id == mail.person_id):
        again.subject, again.text, again.html, again.picture = mail.subject, mail.text, mail.html, mail.picture
    again.gist, again.repeats = mail.gist, mail
    Question.objects.filter(asked_in=mail).update(asked_in=enter(again, None))


def lock_person(person: Person) -> Person:
    """As they now stand, locked until the transaction ends. Take no campaign's lock after it."""
    return Person.objects.select_for_update(no_key=True).get(id=person.id)
