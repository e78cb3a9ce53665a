"""A referee's copy holds no reply token: with one, they could write as a player, even to change their address."""

import base64
import re
from email import message_from_bytes
from email.errors import MessageError
from email.header import decode_header

# By its shape, since a mail may quote a token of another campaign, or of an address that we no longer use.
_TOKEN = r"(?:\+|%2B|&#43;)[a-z2-7]{24}"
_SECRET = rf"(?i){_TOKEN}(?![a-z0-9])|(?<=/unsubscribe/)[\w.-]+"
_IN_TEXT, _IN_BYTES = re.compile(_SECRET), re.compile(_SECRET.encode())
_IN_ADDRESS = re.compile(rf"(?i){_TOKEN}(?=@)".encode())  # base64 has the same shape by chance, but no @


def text_without_any_token(text: str) -> str:
    return _IN_TEXT.sub("", text)


def without_any_token(raw: bytes) -> bytes:
    """A mail is written anew only if a token was hidden by an encoding. One that cannot be searched is left out."""
    raw = _IN_ADDRESS.sub(b"", raw)
    try:
        mail, has_changed = message_from_bytes(raw), False
        for part in mail.walk():
            for name in {name for name, value in part.items() if _hides_token(str(value))}:
                del part[name]
                has_changed = True
            body = part.get_payload(decode=True)
            if isinstance(body, bytes) and (cleaned := _without_secrets(body, part.get_content_maintype())) != body:
                del part["Content-Transfer-Encoding"]
                part["Content-Transfer-Encoding"] = "base64"
                part.set_payload(base64.encodebytes(cleaned).decode())
                has_changed = True
        return mail.as_bytes() if has_changed else raw
    except (MessageError, ValueError, LookupError, RecursionError):
        return b""


def _without_secrets(body: bytes, kind: str) -> bytes:
    return (_IN_BYTES if kind == "text" else _IN_ADDRESS).sub(b"", body)


def _hides_token(header: str) -> bool:
    pieces = (
        piece if isinstance(piece, bytes) else piece.encode(errors="replace")
        for piece, _charset in decode_header(header)
    )
    return bool(_IN_ADDRESS.search(b"".join(pieces)))
