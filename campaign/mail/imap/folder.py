"""Talking to the IMAP server: over verified TLS, and read-only, so that no mail is marked as seen."""

import imaplib
import re
import shlex
import ssl
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Literal

from imap_tools.errors import ImapToolsError
from imap_tools.mailbox import BaseMailBox, MailBox, MailBoxStartTls
from imap_tools.query import AND

from campaign.mail.inbound.door import MAX_BYTES, without_body
from campaign.mail.inbound.headers import MAX_HEADERS
from campaign.mail_environment import Imap
from campaign.secrecy import without_secrets

TIMEOUT_SECONDS = 30


class Unreachable(Exception):
    """Says in plain words why the mailbox cannot be read, and what to fix."""

    def __init__(self, words: str, fault: Literal["connection", "certificate", "password", "other"] = "other") -> None:
        super().__init__(words)
        self.fault = fault


class Withheld(Exception):
    """The server would not give one mail."""


@dataclass(frozen=True)
class Listed:
    uid: int
    arrived_at: datetime
    size: int
    head: bytes


class Folder:
    def __init__(self, client: imaplib.IMAP4) -> None:
        self._client = client
        validity = client.response("UIDVALIDITY")[1][-1]
        if not validity:
            raise Unreachable("The server gives no UIDVALIDITY, so new mail cannot be told from old.")
        self.uid_validity = int(validity)

    def uids(self, after: int, since: datetime) -> list[int]:
        # SINCE goes by whole days in the server's zone. And `n:*` gives the last mail even when it is below n.
        day = AND(date_gte=(since - timedelta(days=1)).date())
        status, lines = self._client.uid("SEARCH", f"UID {after + 1}:* {day}")
        if status != "OK":
            raise imaplib.IMAP4.error("it refused to list the new mail")
        return sorted({uid for line in lines if line for uid in map(int, line.split()) if uid > after})

    def listed(self, uid: int) -> Listed | None:
        """None if the mail has been moved or deleted."""
        facts, head = self._fetch(uid, f"INTERNALDATE RFC822.SIZE BODY.PEEK[HEADER]<0.{MAX_HEADERS}>")
        date, size = re.search(r'INTERNALDATE "([^"]+)"', facts), re.search(r"RFC822\.SIZE (\d+)", facts)
        if not (date and size):
            return None
        # The library takes the zone -0000 for no zone at all.
        return Listed(uid, parsedate_to_datetime(date[1].replace(" -0000", " +0000")), int(size[1]), head)

    def raw(self, mail: Listed) -> bytes:
        if mail.size > MAX_BYTES:
            return without_body(mail.head)
        _facts, raw = self._fetch(mail.uid, f"BODY.PEEK[]<0.{MAX_BYTES + 1}>")
        if not raw:
            raise Withheld("it came empty")
        return raw if len(raw) <= MAX_BYTES else without_body(raw)  # some servers only estimate sizes

    def _fetch(self, uid: int, items: str) -> tuple[str, bytes]:
        status, parts = self._client.uid("FETCH", str(uid), f"({items})")
        if status != "OK":
            raise Withheld(str(parts))
        facts = b" ".join(part[0] if isinstance(part, tuple) else part for part in parts if part)
        return facts.decode(errors="replace"), next((part[1] for part in parts if isinstance(part, tuple)), b"")


@contextmanager
def open_folder(imap: Imap) -> Iterator[Folder]:
    secret, box = _secret(imap), _connect(imap)
    try:
        _sign_in(box, imap, secret)
        try:
            box.folder.set(imap.folder, readonly=True)
        except ImapToolsError:
            raise Unreachable(
                f"The folder {imap.folder} cannot be opened. Check the end of VEDETTE_IMAP_URL."
            ) from None
        yield Folder(box.client)
        with suppress(OSError, imaplib.IMAP4.error):
            box.client.logout()
    except (OSError, imaplib.IMAP4.error) as error:
        raise Unreachable(f"{imap.host} broke off: {without_secrets(str(error), secret)}", "connection") from None
    finally:
        with suppress(OSError):
            box.client.shutdown()


def _connect(imap: Imap) -> BaseMailBox:
    try:
        context = ssl.create_default_context(cafile=Path(imap.ca_file).expanduser() if imap.ca_file else None)
    except OSError:
        raise Unreachable(f"VEDETTE_IMAP_CA_FILE: {imap.ca_file} is not a readable certificate in PEM form.") from None
    kind = MailBoxStartTls if imap.starts_in_clear else MailBox
    try:
        return kind(imap.host, imap.port, TIMEOUT_SECONDS, ssl_context=context)
    except ssl.SSLCertVerificationError as error:
        raise Unreachable(
            f"The certificate of {imap.host} is not trusted ({error.verify_message}), so no password was sent. Check "
            "the server's name in VEDETTE_IMAP_URL. If it has a private authority, give that in VEDETTE_IMAP_CA_FILE.",
            "certificate",
        ) from None
    except (OSError, ValueError, imaplib.IMAP4.error, ImapToolsError) as error:
        raise Unreachable(
            f"There is no secure connection to {imap.host}:{imap.port} ({error}). Check VEDETTE_IMAP_URL: "
            "imap+ssl:// is for port 993, and imap+tls:// for port 143.",
            "connection",
        ) from None


def _sign_in(box: BaseMailBox, imap: Imap, secret: str) -> None:
    is_token = "TOKEN" in imap.secret_key
    try:
        if is_token:
            # A server that refuses the token explains why, and waits for an empty line before it says no.
            lines = iter([f"user={imap.user}\1auth=Bearer {secret}\1\1".encode()])
            box.client.authenticate("XOAUTH2", lambda _challenge: next(lines, b""))
        elif (imap.user + secret).isascii():
            box.login(imap.user, secret, initial_folder=None)
        else:
            box.login_utf8(imap.user, secret, initial_folder=None)
    except imaplib.IMAP4.abort:
        raise
    except (imaplib.IMAP4.error, ImapToolsError):
        # Without the server's words, which may repeat what it was sent.
        hint = "A token soon expires." if is_token else "Many providers want an app password here, not your usual one."
        raise Unreachable(
            f"{imap.host} refused to sign in {imap.user}. Check {imap.secret_key}. {hint}", "password"
        ) from None


def _secret(imap: Imap) -> str:
    """Read anew for each connection, so that it can be changed or refreshed while Vedette runs."""
    try:
        if imap.secret_key.endswith("_FILE"):
            secret = Path(imap.secret).expanduser().read_text(encoding="utf-8-sig")
        elif imap.secret_key.endswith("_COMMAND"):
            secret = subprocess.run(
                shlex.split(imap.secret), input=b"", capture_output=True, check=True, timeout=TIMEOUT_SECONDS
            ).stdout.decode()
        else:
            secret = imap.secret
    except OSError as error:
        raise Unreachable(f"{imap.secret_key} cannot be used: {error.strerror}.") from None
    except (subprocess.SubprocessError, UnicodeError):
        # Neither the command nor its output is repeated: both may hold secrets.
        raise Unreachable(f"{imap.secret_key} failed, took too long, or gave no text. Try it by hand.") from None
    if not secret.strip():
        raise Unreachable(f"{imap.secret_key} gave nothing.")
    return secret.strip().splitlines()[0]
