"""The signed links that stop a person's reminders or digest, and can do nothing else."""

from django.conf import settings
from django.core.signing import BadSignature, Signer

from campaign.mail.models import OutgoingMail
from campaign.roster.models import Person

FIELDS = {
    OutgoingMail.Subscription.REMINDERS.value: "takes_reminders",
    OutgoingMail.Subscription.DIGEST.value: "takes_digest",
}


def _signer() -> Signer:
    return Signer(salt="unsubscribe", sep=".")


def unsubscribe_code(person: Person, subscription: str) -> str:
    return _signer().sign(f"{subscription}.{person.id.hex}")


def unsubscribe_url(person: Person, subscription: str) -> str:
    return f"{settings.VEDETTE_URL.rstrip('/')}/unsubscribe/{unsubscribe_code(person, subscription)}"


def read_code(code: str) -> tuple[Person, str] | None:
    try:
        subscription, _, person_id = _signer().unsign(code).partition(".")
        return Person.objects.get(id=person_id), subscription
    except (BadSignature, Person.DoesNotExist):
        return None


def set_subscription(person: Person, subscription: str, *, is_taken: bool) -> None:
    setattr(person, FIELDS[subscription], is_taken)
    person.save(update_fields=[FIELDS[subscription]])
