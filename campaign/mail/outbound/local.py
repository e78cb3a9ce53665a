"""The default way out: mail is kept in a Maildir under VEDETTE_HOME, which any mail program can open."""

from collections.abc import Sequence
from mailbox import Maildir
from pathlib import Path

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend


def mailbox_path() -> Path:
    return Path(settings.VEDETTE_HOME, "mailbox")


def is_in_use() -> bool:
    return str(settings.EMAIL_BACKEND).startswith(__name__)


class Backend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        # Maildir's own way of creating these is not safe when two workers race.
        for folder in "", "tmp", "new", "cur":
            (mailbox_path() / folder).mkdir(mode=0o700, parents=True, exist_ok=True)
        mailbox = Maildir(mailbox_path(), create=False)
        for message in email_messages:
            mailbox.add(message.message().as_bytes())
        return len(email_messages)
