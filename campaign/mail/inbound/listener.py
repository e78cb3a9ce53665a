"""The SMTP listener. It takes mail for our own address only, and says 250 once that mail is stored."""

import asyncio
import logging
import socket
import threading
from datetime import datetime

from aiosmtpd.smtp import SMTP, Envelope, Session
from django.db import close_old_connections

from campaign.mail.addresses import our_domain, token_in
from campaign.mail.inbound import door
from campaign.mail.inbound.arrivals import Stamper
from campaign.mail.inbound.door import MAX_BYTES, Refused

log = logging.getLogger(__name__)


class _Server(SMTP):
    # Some mail programs write a whole HTML part on one line.
    line_length_limit = MAX_BYTES


class _Handler:
    def __init__(self, stamper: Stamper) -> None:
        self._stamper = stamper

    async def handle_RCPT(
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if token_in(address) is None:
            return "550 5.7.1 This server takes mail for its own address only"
        if len(envelope.rcpt_tos) >= 100:
            return "452 4.5.3 Too many recipients"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        async with self._stamper.arriving() as received_at:
            return await asyncio.to_thread(_store, envelope, received_at)

    async def handle_exception(self, error: Exception) -> str:
        # Left alone, the library answers with a permanent failure, and the sender would not try again.
        log.error("A mail could not be stored", exc_info=error)
        return "451 4.3.0 The mail could not be stored: try again later"


def _store(envelope: Envelope, received_at: datetime) -> str:
    close_old_connections()  # as around a request: a sound connection is kept, and one that has died is replaced
    raw, is_automatic = envelope.original_content or b"", envelope.mail_from == "<>"
    try:
        door.store(raw, received_at, recipients=envelope.rcpt_tos, is_automatic=is_automatic)
    except Refused as refusal:
        return f"554 5.6.0 {refusal}"
    finally:
        close_old_connections()
    return "250 Stored"


class Listener(threading.Thread):
    """Serves a socket that is already listening, so that a port in use is known before anything starts."""

    def __init__(self, listening: socket.socket) -> None:
        super().__init__(name="smtp", daemon=True)
        self._socket = listening
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._stamper = Stamper()
        # The library logs every command, and a recipient holds a reply token.
        logging.getLogger("mail.log").setLevel(logging.CRITICAL)

    def run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())
        self._stamper.close()

    async def _serve(self) -> None:
        def converse() -> SMTP:
            return _Server(
                _Handler(self._stamper),
                data_size_limit=MAX_BYTES,
                enable_SMTPUTF8=True,
                hostname=our_domain(),
                ident="Vedette",
            )

        server = await self._loop.create_server(converse, sock=self._socket)
        await self._stopping.wait()
        server.close()

    def stop(self) -> None:
        if self.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self.join()
