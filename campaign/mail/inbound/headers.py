"""What a mail's headers say: who sent it, what it answers, and whether a person wrote it."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import getaddresses
from typing import Literal

from campaign.mail.inbound.wrappers import header_words
from rules.kernel.words import clean

Kind = Literal["message", "auto-reply", "bounce"]
Dmarc = Literal["pass", "fail", "none"]

MAX_HEADERS = 256 * 1024  # bytes
_RECIPIENTS = ("Delivered-To", "X-Original-To", "Envelope-To", "To", "Cc")
_ROBOT_MARKS = ("X-Autoreply", "X-Autorespond", "X-Autoresponder", "X-Autoreply-From", "X-Vedette-Kind")
# A server's prefix stands before a colon, or alone. "Out of office next week, so here are my orders" is a person's.
_AWAY = re.compile(
    r"(?:auto(?:matic|mated)?[- ]?(?:reply|response)|out of (?:the )?office(?: auto ?reply| reply)?"
    r"|réponse automatique(?: d.absence(?: du bureau)?)?|absente? du bureau|automatische antwort|abwesenheitsnotiz"
    r"|automatisch antwoord|niet aanwezig|respuesta automática|fuera de la oficina|risposta automatica|fuori sede"
    r"|resposta autom[áà]tica|automatiskt? svar|autosvar|automaattinen vastaus|odpowiedź automatyczna"
    r"|automatyczna odpowiedź|automatická odpově[dď]|automatikus válasz|răspuns automat|otomatik yanıt"
    r"|автоматический ответ|автоответ|αυτόματη απάντηση) ?(?::|$| - | re ?:)",
    re.IGNORECASE,
)
# These are everyday words, so they count only in front of our own subject, which starts with a bracket.
_SEEN = re.compile(
    r"(?:(?:not )?read|(?:non )?lu|(?:nicht )?gelesen|(?:niet )?gelezen|(?:no )?leído|(?:non )?letto|lida|läst|læst"
    r"|lest|luettu|przeczytano|přečteno|прочитано|auto|absence|absente?|abwesend|afwezig|ausente|assente) ?: \[",
    re.IGNORECASE,
)
_UNDELIVERED = re.compile(
    r"undeliver|returned mail|failure notice|delivery (?:status|fail|has failed)|mail delivery|non remis"
    r"|unzustellbar|onbestelbaar|no se puede entregar|non recapitabile",
    re.IGNORECASE,
)


class Headers:
    """Read with the standard library's oldest policy, which does not raise on a malformed header."""

    def __init__(self, raw: bytes) -> None:
        self._raw = raw
        self._head: Message = BytesHeaderParser().parsebytes(raw[:MAX_HEADERS])

    def all(self, name: str) -> list[str]:
        return [clean(str(value)[:4000]) for value in self._head.get_all(name, [])[:100]]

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
    def subject(self) -> str:
        value = next((value for name, value in self._head.raw_items() if name.lower() == "subject"), "")
        return clean(header_words(value[:1000].encode("ascii", "surrogateescape").decode("utf-8", "replace")))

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
        content_type, subject = self.first("Content-Type").lower(), self.subject
        if content_type.startswith("multipart/report"):
            return "auto-reply" if "disposition" in content_type or "feedback" in content_type else "bounce"
        if self._is_bounce(subject):
            return "bounce"
        if (
            self.first("Auto-Submitted").lower().partition(";")[0].strip() not in ("", "no")
            or self.first("Precedence").lower() in ("bulk", "junk", "auto_reply")
            or self.first("Return-Path") == "<>"
            or any(self.all(name) for name in _ROBOT_MARKS)
            or self.first("X-Apple-Action").lower() == "vacation"
            or _AWAY.match(subject)
            or _SEEN.match(subject)
        ):
            return "auto-reply"
        return "message"

    def _is_bounce(self, subject: str) -> bool:
        sender = self.first("From").lower()
        if re.search(r"(?:^|<)mailer-daemon(?:@|>|$| )", sender):
            return True
        if self.all("X-Failed-Recipients") or self.all("X-MS-Exchange-Message-Is-Ndr"):
            return True
        # A club's postmaster may well play, so the name alone proves nothing.
        is_postmaster = bool(re.search(r"(?:^|<)postmaster@", sender))
        has_no_way_back = self.first("Return-Path").lower().startswith(("<>", "<mailer-daemon"))
        return is_postmaster + has_no_way_back + bool(_UNDELIVERED.match(subject)) >= 2

    def dmarc(self, authserv_id: str) -> Dmarc:
        """The verdict of our own receiving server, which writes above whatever the sender wrote."""
        has_spoken = False
        for name, value in self._head.items()[:500] if authserv_id else ():
            if has_spoken and name.lower() == "received":
                break  # what lies below was there before our server, whatever name it bears
            if name.lower() != "authentication-results":
                continue
            server, *results = re.sub(r'"[^"]*"|\([^()]*\)', "", clean(str(value)[:4000])).lower().split(";")
            if server.split()[:1] == [authserv_id.lower()]:
                has_spoken = True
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
