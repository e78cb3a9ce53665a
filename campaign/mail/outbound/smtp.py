"""The way out through an SMTP server."""

import base64
import smtplib
from typing import Any

from django.core.mail.backends.smtp import EmailBackend

from campaign.changeable import steady


class _Client(smtplib.SMTP):
    def login(self, user: str, password: str, *, initial_response_ok: bool = True) -> tuple[int, bytes]:
        if (user + password).isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        # The library fails on an accent, though PLAIN is defined in UTF-8 (RFC 4616).
        self.ehlo_or_helo_if_needed()
        code, words = self.docmd("AUTH", "PLAIN " + base64.b64encode(f"\0{user}\0{password}".encode()).decode())
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, words)
        return code, words


class _SslClient(_Client, smtplib.SMTP_SSL):
    pass


class Backend(EmailBackend):
    def __init__(self, **options: Any) -> None:
        # The operator may be changing servers: one's password must never go to the other.
        with steady:
            super().__init__(**options)

    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SslClient if self.use_ssl else _Client
