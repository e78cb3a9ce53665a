"""Mail that a provider posts. Anymail answers 200 once `take_in` returns, and 500, to be tried again, if it raises."""

import logging
from email import policy
from email.message import EmailMessage
from email.utils import getaddresses
from typing import Any

from campaign.mail.inbound.door import MAX_BYTES, Refused, receive, without_body

log = logging.getLogger(__name__)

# Refolding would have to parse every header, and a malformed one can make that raise.
_AS_IT_CAME = policy.SMTPUTF8.clone(refold_source="none")
# From other providers, an empty sender may only mean that they do not say.
_GIVE_THE_NULL_SENDER = ("Mailgun", "Postmark")


def take_in(event: Any, esp_name: str, **_signal: object) -> None:
    if (message := event.message) is None:
        log.warning("%s announced a mail without its content. Set it to post whole mails.", esp_name)
        return
    raw = _raw_field(event.esp_event, esp_name).encode(errors="replace") or _rebuilt(message)
    recipients = [address for _name, address in getaddresses([message.envelope_recipient or ""])]
    sender = message.envelope_sender
    is_automatic = sender == "<>" or (sender == "" and esp_name in _GIVE_THE_NULL_SENDER)
    try:
        receive(raw if len(raw) <= MAX_BYTES else without_body(raw), recipients=recipients, is_automatic=is_automatic)
    except Refused as refusal:
        log.warning("What %s posted was not stored. %s", esp_name, refusal)  # posting it again would not help


def _raw_field(posted: Any, esp_name: str) -> str:
    if esp_name == "Mailgun":
        return str(posted.POST.get("body-mime", ""))
    return str(posted.get("RawEmail") or "") if esp_name == "Postmark" else ""


def _rebuilt(message: EmailMessage) -> bytes:
    # For a plain mail some providers give an empty HTML body, which would be read in place of the orders.
    for part in message.walk():
        if part.get_content_type() == "multipart/alternative" and part.is_multipart():
            bodies: list[Any] = list(part.iter_parts())
            part.set_payload([body for body in bodies if body.get_payload()] or bodies)
    return message.as_bytes(policy=_AS_IT_CAME)
