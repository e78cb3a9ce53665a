"""A mail server that keeps what it is given, and misbehaves on request."""

import asyncio
import logging
import threading
import time
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage
from enum import Enum
from functools import cached_property

from aiosmtpd.smtp import SMTP, Envelope, Session

from campaign.management.rig.processes import LOOPBACK, Part


class Mood(Enum):
    WORKING = "working"
    AWAY = "away"  # refuses connections
    BUSY = "busy"  # answers 451 to a mail
    HANGING = "hanging"  # reads a mail and says nothing until the mood changes, then hangs up without keeping it
    DROPPING = "dropping"  # keeps a mail, and hangs up before saying so


@dataclass(frozen=True)
class Delivery:
    at: float  # time.time()
    recipients: tuple[str, ...]
    raw: bytes

    @cached_property
    def message(self) -> EmailMessage:
        return message_from_bytes(self.raw, policy=policy.default)


class _Server(SMTP):
    """Reads a mail in one piece. Line by line, as the library does, it would take processor time from a benchmark."""

    line_length_limit = 32_000_000

    async def smtp_DATA(self, arg: str) -> None:
        assert self.envelope is not None
        await self.push("354 Go on")
        data = await self._reader.readuntil(b"\r\n.\r\n")
        self.envelope.original_content = (b"\r\n" + data[:-3]).replace(b"\r\n..", b"\r\n.")[2:]
        status = await self.event_handler.handle_DATA(self, self.session, self.envelope)
        self._set_post_data_state()  # type: ignore[no-untyped-call]
        await self.push(status)


class Sink(Part):
    """`deliveries` grows as mail comes. Nothing is parsed until it is asked for."""

    def _set_up(self) -> None:
        self.port = self._port()
        self.url = f"smtp://{LOOPBACK}:{self.port}"
        self.deliveries: list[Delivery] = []
        self.mistreated = 0  # mails that came while it was out of sorts
        self._mood = Mood.AWAY
        self._server: asyncio.Server | None = None
        self._loop, self._ending = asyncio.new_event_loop(), asyncio.Event()
        logging.getLogger("mail.log").setLevel(logging.CRITICAL)
        thread = threading.Thread(target=self._run, name="sink", daemon=True)
        thread.start()
        self._leaving.callback(thread.join)
        self._leaving.callback(self._loop.call_soon_threadsafe, self._ending.set)
        self._leaving.callback(self.behave, Mood.AWAY)
        self.behave(Mood.WORKING)

    def behave(self, mood: Mood) -> None:
        asyncio.run_coroutine_threadsafe(self._behave(mood), self._loop).result()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._ending.wait())

    async def _behave(self, mood: Mood) -> None:
        self._mood = mood
        if mood is Mood.AWAY and self._server:
            self._server.close()
            self._server = None
        elif mood is not Mood.AWAY and not self._server:
            self._server = await self._loop.create_server(
                lambda: _Server(self, hostname="sink.localhost", enable_SMTPUTF8=True), LOOPBACK, self.port
            )

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        mood = self._mood
        if mood in (Mood.WORKING, Mood.DROPPING):
            self.deliveries.append(Delivery(time.time(), tuple(envelope.rcpt_tos), envelope.original_content or b""))
        if mood is Mood.WORKING:
            return "250 Kept"
        self.mistreated += 1
        while mood is self._mood is Mood.HANGING:
            await asyncio.sleep(0.05)
        if mood is not Mood.BUSY and server.transport:
            server.transport.close()
        return "451 4.3.0 Try again later"
