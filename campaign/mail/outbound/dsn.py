"""What a mail server's notice says of a mail of ours: RFC 3464, or the plain text that some still send."""

import re
from dataclasses import dataclass
from email import message_from_bytes
from email.message import Message
from typing import Literal

from campaign.mail.outbound.mime import DELIVERY_HEADER

MOST_BYTES = 256 * 1024  # the verdict and our headers come first, and the rest is our own mail
MOST_PARTS = 50

_KEY = re.compile(rf"^[> ]*{DELIVERY_HEADER}:\s*([a-z2-7]{{24}})\b", re.IGNORECASE | re.MULTILINE)
_REFUSAL = re.compile(r"\b(5[0-5]\d[ -]|5\.\d\.\d{1,3}\b).*")
_DELAY = re.compile(r"delay|warning|still being retried|will (be )?retr|not yet been delivered", re.IGNORECASE)


@dataclass(frozen=True)
class Verdict:
    delivery_key: str
    action: Literal["failed", "delayed", "delivered"]
    cause: str


def read_dsn(raw: bytes) -> Verdict | None:
    """None unless it returns the headers of a mail of ours, and says what became of it."""
    head = raw[:MOST_BYTES]
    if len(re.findall(rb"(?im)^content-type:", head)) > MOST_PARTS:
        return None
    notice = message_from_bytes(head)
    parts = list(notice.walk())
    # Servers may send the returned headers in base64.
    decoded = [_text(part) for part in parts if part.get_content_maintype() == "text"]
    if not (key := _KEY.search("\n".join([head.decode("latin-1"), *decoded]))):
        return None
    if fields := next((part for part in parts if part["Action"]), None):
        cause = str(fields["Diagnostic-Code"] or fields["Status"] or "").removeprefix("smtp;")
        match str(fields["Action"]).lower().split()[:1]:
            case ["failed"]:
                return Verdict(key[1].lower(), "failed", cause)
            case ["delayed"]:
                return Verdict(key[1].lower(), "delayed", cause)
            case ["delivered"]:
                return Verdict(key[1].lower(), "delivered", "")
        return None
    explanation = _KEY.split(decoded[0] if decoded else "")[0]
    refusal = _REFUSAL.search(explanation)
    if _DELAY.search(str(notice["Subject"])) or (not refusal and _DELAY.search(explanation)):
        return Verdict(key[1].lower(), "delayed", "")
    if refusal or notice["X-Failed-Recipients"]:
        return Verdict(key[1].lower(), "failed", refusal[0] if refusal else "")
    return None


def _text(part: Message) -> str:
    content = part.get_payload(decode=True)
    return content.decode(errors="replace") if isinstance(content, bytes) else ""
