"""A provider's outgoing server, on loopback: it wants TLS and a password, and hands each mail to a function."""

import ssl
from contextlib import contextmanager

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.mail.doors.dovecot import free_port


@contextmanager
def submission_server(certificate, accounts, deliver):
    """Yields its port. `accounts` holds each user's password."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, certificate.with_suffix(".key"))

    def sign_in(_server, _session, _envelope, _mechanism, given):
        return AuthResult(success=accounts.get(given.login.decode()) == given.password.decode(), handled=False)

    class Handler:
        async def handle_DATA(self, _server, _session, envelope):
            deliver(envelope)
            return "250 OK"

    secure = {"tls_context": context, "require_starttls": True, "auth_required": True, "authenticator": sign_in}
    server = Controller(Handler(), hostname="127.0.0.1", port=free_port(), **secure)
    server.start()
    try:
        yield server.port
    finally:
        server.stop()
