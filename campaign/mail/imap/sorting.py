"""Which mail of a mailbox is meant for Vedette. The rest is its owner's, and is neither stored nor answered."""

import re

from django.db.models import Q

from campaign.mail.addresses import token_in
from campaign.mail.inbound.headers import Headers
from campaign.mail.models import OutgoingMail

PROBE = "doctor-"  # what follows the + in the address of a test mail

_FORWARD = re.compile(r"\W*(fwd?|tr|wg|rv|i|enc|doorst|pd|vb|vl)\s*:", re.IGNORECASE)


def is_for_us(headers: Headers) -> bool:
    tokens = [token for address in headers.recipients if (token := token_in(address))][:20]
    if any(token.startswith(PROBE) for token in tokens) or OutgoingMail.objects.filter(token__in=tokens).exists():
        return True
    # Some programs ignore Reply-To. But a report that a player forwards to the referee is between the two of them.
    if not headers.all("In-Reply-To") or headers.all("X-Vedette-Kind") or _FORWARD.match(headers.subject):
        return False
    answerable = OutgoingMail.objects.filter(Q(seat__isnull=False) | Q(takes_ruling=True))
    return answerable.filter(message_id__in=headers.thread[:1]).exists()


def returns_mail_of_ours(bounce: bytes) -> bool:
    """The owner's own mail bounces too, and only the body of a bounce says whose it was."""
    text = bounce[:200_000].decode("ascii", errors="replace")
    ids, tokens = re.findall(r"<[!-;=?-~]{1,250}>", text)[:200], re.findall(r"\+([a-z2-7]{24})@", text)[:20]
    return OutgoingMail.objects.filter(Q(message_id__in=ids) | Q(token__in=tokens)).exists()
