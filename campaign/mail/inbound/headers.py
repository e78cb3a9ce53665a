"""What a mail's headers say: who sent it, what it answers, and whether a person wrote it."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import getaddresses
from typing import Literal

from rules.kernel.words import clean

Kind = Literal["message", "auto-reply", "bounce"]
Dmarc = Literal["pass", "fail", "none"]

MAX_HEADERS = 256 * 1024  # bytes
_RECIPIENTS = ("Delivered-To", "X-Original-To", "Envelope-To", "To", "Cc")
_ROBOT_MARKS = ("X-Autoreply", "X-Autorespond", "X-Vedette-Kind")
_AWAY = re.compile(r"(automatic reply|auto-?reply|out of (the )?office|r\S+ponse automatique)\b", re.IGNORECASE)


class Headers:
    """Read with the standard library's oldest policy, which does not raise on a malformed header."""

    def __init__(self, raw: bytes) -> None:
        self._raw = raw
        self._head: Message = BytesHeaderParser().parsebytes(raw[:MAX_HEADERS])

    def all(self, name: str) -> list[str]:
        return [clean(str(value))[:4000] for value in self._head.get_all(name, [])[:100]]

    def first(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def addresses(self, *names: str) -> list[str]:
        values = [value for name in names for value in self.all(name)]
        # Comments nest, and the library's parser recurses into them.
        pairs = (pair for value in values if value.count("(") < 50 for pair in getaddresses([value]))
        return [address.lower() for _name, address in pairs if "@" in address and len(address) <= 254]

    @property
    def is_mail(self) -> bool:
        return any(self.all(name) for name in ("From", "To", "Subject", "Date", "Message-ID"))

    @property
    def sender(self) -> str:
        """Empty unless there is exactly one: with two, DMARC may have vouched for the other."""
        senders = self.addresses("From")
        return senders[0] if len(senders) == 1 else ""

    @property
    def recipients(self) -> list[str]:
        return self.addresses(*_RECIPIENTS)

    @property
    def message_id(self) -> str:
        return next(iter(self._ids("Message-ID")), "")

    @property
    def thread(self) -> list[str]:
        """The mails that this one follows, nearest first."""
        return [*self._ids("In-Reply-To"), *reversed(self._ids("References"))][:20]

    def _ids(self, name: str) -> list[str]:
        return re.findall(r"<[!-;=?-~]{1,250}>", self.first(name))

    @property
    def kind(self) -> Kind:
        if self._head.get_content_type() == "multipart/report":
            return "auto-reply" if "disposition" in self.first("Content-Type").lower() else "bounce"
        if self.sender.partition("@")[0] == "mailer-daemon" or self.all("X-Failed-Recipients"):
            return "bounce"
        if (
            self.first("Auto-Submitted").lower().partition(";")[0].strip() not in ("", "no")
            or self.first("Precedence").lower() in ("bulk", "junk", "auto_reply")
            or self.first("Return-Path") == "<>"
            or any(self.all(name) for name in _ROBOT_MARKS)
            or _AWAY.match(self.first("Subject"))
        ):
            return "auto-reply"
        return "message"

    def dmarc(self, authserv_id: str) -> Dmarc:
        """The verdict of our own receiving server, which writes above whatever the sender wrote."""
        for value in self.all("Authentication-Results") if authserv_id else ():
            server, *results = re.sub(r'"[^"]*"|\([^()]*\)', "", value).lower().split(";")
            if server.split()[:1] == [authserv_id.lower()]:
                verdicts = {found[1] for result in results if (found := re.match(r"\s*dmarc\s*=\s*(\w+)", result))}
                if verdicts:
                    return "fail" if "fail" in verdicts else "pass" if "pass" in verdicts else "none"
        return "none"

    def fingerprint(self, also: Sequence[str]) -> str:
        """The same for two deliveries of one mail, whatever headers the servers on the way added."""
        # With neither id nor date, a second copy cannot be told from the same order given again, which must count.
        stamp = self.message_id + self.first("Date") or secrets.token_hex()
        body = self._raw.replace(b"\r\n", b"\n").partition(b"\n\n")[2].strip()
        return hashlib.sha256("\n".join([stamp, self.sender, *also, ""]).encode() + body).hexdigest()
