"""Our own address, and the reply tokens that are built on it."""

import base64
import re
import secrets

from django.conf import settings

# Every mail of ours starts so. It shows where our words begin in a reply that does not mark its quote.
MASTHEAD = "VEDETTE · "


def new_token() -> str:
    """120 random bits, in letters and digits that survive a change of case."""
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()


def our_domain() -> str:
    return str(settings.VEDETTE_ADDRESS).rpartition("@")[2]


def new_message_id() -> str:
    """Random, since an id that counted would tell a player how much mail the others get."""
    return f"<{secrets.token_hex(16)}@{our_domain()}>"


def reply_address(token: str) -> str:
    local, _, domain = str(settings.VEDETTE_ADDRESS).rpartition("@")
    return f"{local}+{token}@{domain}"


def token_in(address: str) -> str | None:
    """None if the address is not ours; empty if it is ours and has no token."""
    local, _, domain = map(re.escape, str(settings.VEDETTE_ADDRESS).rpartition("@"))
    found = re.fullmatch(rf"{local}(?:\+([!-?A-~]*))?@{domain}", address, re.IGNORECASE)
    return found and (found[1] or "").lower()


def without_tokens(text: str) -> str:
    """A player's text may hold a reply address, in an attribution for example, and we never repeat one."""
    local = re.escape(str(settings.VEDETTE_ADDRESS).rpartition("@")[0])
    return re.sub(rf"({local})(?:\+|%2B)[a-z2-7]{{24}}", r"\1", text, flags=re.IGNORECASE)
