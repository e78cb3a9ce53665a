"""Telling a second copy of a mail, which a provider may have rebuilt, from a second mail."""

import hashlib
from collections.abc import Sequence
from email.utils import parsedate_tz

from campaign.mail.inbound.headers import Headers
from campaign.mail.inbound.reading import read
from campaign.mail.models import IncomingMail


def fingerprint_of(raw: bytes, headers: Headers, tokens: Sequence[str]) -> str:
    """Its headers name a mail. What was typed in it decides only when they are those of a mail already stored."""
    if not headers.message_id:
        return headers.fingerprint(tokens)
    name = _digest(headers.message_id, str(parsedate_tz(headers.first("Date"))), headers.sender, *tokens)
    namesake = IncomingMail.objects.filter(fingerprint=name).values_list("raw", flat=True).first()
    if namesake is None or bytes(namesake) == raw:
        return name
    typed = _typed(raw)
    return name if typed == _typed(bytes(namesake)) else _digest(name, typed)


def _typed(raw: bytes) -> str:
    try:
        return " ".join(" ".join(read(raw).lines).split())
    except Exception:
        # Whatever went wrong, the mail must be stored. It is dealt with when its turn comes to be read.
        return "\0"


def _digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()
