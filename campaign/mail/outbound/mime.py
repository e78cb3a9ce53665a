"""An outbox row as a message for any of Django's mail backends."""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from email.header import Header
from email.mime.image import MIMEImage
from email.utils import format_datetime
from smtplib import SMTPSenderRefused, SMTPServerDisconnected

from django.conf import settings
from django.core.mail import EmailMultiAlternatives, SafeMIMEMultipart, SafeMIMEText, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.utils.html import format_html
from django.utils.translation import gettext as _

from campaign.mail.addresses import our_domain, reply_address
from campaign.mail.models import OutgoingMail, PlainMail
from campaign.mail.outbound.subscriptions import unsubscribe_url
from campaign.reports.html import MAP_CID
from campaign.roster.languages import speaking

DELIVERY_HEADER = "X-Vedette-Delivery"


class _Letter(EmailMultiAlternatives):
    def message(self) -> SafeMIMEText | SafeMIMEMultipart:
        # Django leaves no room for the header's name, so a long subject that is not ASCII would start with a blank.
        message: SafeMIMEText | SafeMIMEMultipart = super().message()
        # A player's text that looks like an encoded word is encoded itself, or a mail program would decode it.
        charset = "utf-8" if "=?" in self.subject else None
        message.replace_header("Subject", Header(str(self.subject), charset, header_name="Subject").encode())
        # Folded, List-Unsubscribe would start with an empty line, which not every mail program follows.
        message.policy = message.policy.clone(max_line_length=998)
        # Left to choose its own, the library compiles a pattern for each and searches the whole mail with it.
        for part in message.walk():
            if part.is_multipart():
                part.set_boundary(f"=_{secrets.token_hex(16)}")
        return message


class _Line:
    """A connection to the mail server, opened by the first mail that needs it."""

    def __init__(self) -> None:
        self._backend: BaseEmailBackend | None = None

    def send(self, message: EmailMultiAlternatives) -> None:
        if self._backend:
            # A server may take only so many mails on one connection, which is no fault of the next.
            with suppress(SMTPServerDisconnected, SMTPSenderRefused):
                return self._send(self._backend, message)
        self._backend = get_connection(ignore_unsupported_features=False)
        return self._send(self._backend, message)

    def _send(self, backend: BaseEmailBackend, message: EmailMultiAlternatives) -> None:
        try:
            backend.open()
            backend.send_messages([message])
        except Exception:
            self.close()
            raise

    def close(self) -> None:
        backend, self._backend = self._backend, None
        with suppress(OSError):  # what it took has gone
            if backend:
                backend.close()


_line: ContextVar[_Line | None] = ContextVar("line", default=None)


@contextmanager
def one_connection() -> Iterator[_Line]:
    """The mails delivered inside share a connection, and so one TLS handshake and one login."""
    if line := _line.get():
        yield line
        return
    token = _line.set(line := _Line())
    try:
        yield line
    finally:
        _line.reset(token)
        line.close()


def deliver(mail: OutgoingMail) -> str:
    """Hands the mail over, and returns the provider's id for it if there is one."""
    from anymail.exceptions import AnymailUnsupportedFeature  # slow to import, and most commands send nothing

    with one_connection() as line:
        try:
            line.send(message := message_of(mail))
        except AnymailUnsupportedFeature:
            # Some providers have no inline images. Anymail says so before it calls them.
            (message := message_of(mail, inlines_map=False)).send()
    status = getattr(message, "anymail_status", None)
    return "" if status is None or status.message_id is None else str(status.message_id)


def message_of(mail: OutgoingMail, *, inlines_map: bool = True) -> EmailMultiAlternatives:
    reply_to = [reply_address(mail.token)]
    message = _Letter(mail.subject, mail.text, _sender(), [mail.to], reply_to=reply_to, headers=_headers(mail))
    if mail.person.takes_html:
        message.attach_alternative(mail.html if inlines_map else _without_map(mail), "text/html")
    if mail.picture:
        picture, is_inline = MIMEImage(bytes(mail.picture), "png"), inlines_map and mail.person.takes_html
        name = f"map-{mail.opening.turn}.png"
        picture.add_header("Content-Disposition", "inline" if is_inline else "attachment", filename=name)
        if is_inline:
            picture["Content-ID"], message.mixed_subtype = f"<{MAP_CID}>", "related"
        message.attach(picture)
    return message


def plain_message_of(mail: PlainMail) -> EmailMultiAlternatives:
    headers = {
        "Message-ID": mail.message_id,
        "Date": format_datetime(mail.created_at),
        "Auto-Submitted": "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
        "X-Vedette-Kind": OutgoingMail.Kind.NOTICE.value,
    }
    taken = {name: value for name, value in headers.items() if _provider_takes(name)}
    message = _Letter(mail.subject, mail.text, _sender(), [mail.to], headers=taken)
    if mail.html:
        message.attach_alternative(mail.html, "text/html")
    return message


def _sender() -> str:
    return f"Vedette <{settings.VEDETTE_ADDRESS}>"


def _without_map(mail: OutgoingMail) -> str:
    with speaking(mail.person.language):
        instead = format_html("<p>{}</p>", _("Your map is the picture that comes with this mail."))
    return re.sub(r"<img [^>]*>", lambda _image: instead, mail.html)


def _headers(mail: OutgoingMail) -> dict[str, str]:
    thread = [] if mail.subscription == OutgoingMail.Subscription.DIGEST else [_thread_root(mail)]
    headers = {
        "Message-ID": mail.message_id,
        "Date": format_datetime(mail.created_at),
        "In-Reply-To": mail.in_reply_to,
        # A provider may replace our Message-ID. A reply repeats these, so it still leads back to this mail.
        "References": " ".join(
            filter(None, [*thread, mail.in_reply_to, settings.VEDETTE_PROVIDER and mail.message_id])
        ),
        "Auto-Submitted": "auto-replied" if mail.in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",  # Exchange goes by this one
        "X-Vedette-Kind": mail.kind,
        "X-Vedette-Turn": str(mail.opening.turn),
        DELIVERY_HEADER: mail.delivery_key,
    }
    if mail.subscription:
        headers["List-Unsubscribe"] = f"<{unsubscribe_url(mail.person, mail.subscription)}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return {name: value for name, value in headers.items() if value and _provider_takes(name)}


def _provider_takes(header: str) -> bool:
    match settings.VEDETTE_PROVIDER:
        case "" | "mailgun":
            return True
        case "mailersend":
            return header == "In-Reply-To"  # the others need its dearest plan
        case _:
            return header not in ("Message-ID", "Date")  # they write their own, and some refuse a mail that has them


def _thread_root(mail: OutgoingMail) -> str:
    """The id of no real mail, so that it can never lead a reply to the wrong turn."""
    name = hashlib.sha256(f"{mail.person_id} {mail.opening.campaign.slug}".encode()).hexdigest()[:24]
    return f"<thread.{name}@{our_domain()}>"
