"""Taking someone's addresses out of other people's mail."""

import html
import re
from base64 import encodebytes
from collections.abc import Collection
from email import message_from_bytes
from email.errors import MessageError
from email.header import Header, decode_header, make_header
from email.message import Message
from email.utils import getaddresses
from typing import Any
from urllib.parse import quote

MARK = "[erased]"
_ENCODED = re.compile(rb"base64|quoted-printable|=\?|utf-16", re.IGNORECASE)


class Redactor:
    """A name goes only where it stands before an address: anyone may call themselves “MOVE F1”, or “Blue”."""

    def __init__(self, addresses: Collection[str], names: Collection[str] = ()) -> None:
        self.spellings = {spelt for each in addresses for spelt in (each, html.escape(each), quote(each))}
        # Not the end of a longer address, nor the start of one.
        address = rf"(?<![^\W_])(?<![^\W_][.+_-])(?:{_any_of(self.spellings)})(?![^\W_]|[.-][^\W_])"
        name = _any_of({spelt for each in names for spelt in (each, html.escape(each, quote=False))})
        between = r"(?:[\s>\"'(\[]|&lt;|&quot;|&nbsp;|mailto:|<[^<>@]{0,200}>|<a\s[^<>@]{0,200}?(?=mailto:)|<){1,20}"
        self._address = re.compile(address, re.IGNORECASE)
        self._name = re.compile(rf"(?<!\w)(?:{name})(?={between}(?:{address}))", re.IGNORECASE) if names else None

    def text(self, text: str) -> str:
        if not self._address.search(text):
            return text
        return self._address.sub(MARK, self._name.sub(MARK, text) if self._name else text)

    def value(self, value: Any) -> Any:
        """Text, or what JSON holds."""
        if isinstance(value, dict):
            return {key: self.value(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.value(each) for each in value]
        return self.text(value) if isinstance(value, str) else value

    def mail(self, raw: bytes) -> bytes:
        """Byte for byte the same, unless it names them."""
        lower = raw.lower()
        if not (_ENCODED.search(raw) or any(each.lower().encode() in lower for each in self.spellings)):
            return raw
        try:
            message = message_from_bytes(raw)
            changed = [self._headers(part) | self._body(part) for part in message.walk()]
            raw = message.as_bytes() if any(changed) else raw
        except (MessageError, RecursionError, LookupError, ValueError):
            pass  # too broken to decode, so its bytes are all that anyone can read of it
        return self.text(raw.decode(errors="surrogateescape")).encode(errors="surrogateescape")

    def _headers(self, part: Message) -> bool:
        headers = [(name, value, _decoded(value)) for name, value in part.items()]
        if not any(self._address.search(words) for _name, _value, words in headers):
            return False
        for name, _value, _words in headers:
            del part[name]
        for name, value, words in headers:
            left = self.text(words)
            part[name] = value if left == words else left if left.isascii() else Header(left, "utf-8").encode()
        return True

    def _body(self, part: Message) -> bool:
        if part.is_multipart() or part.get_content_maintype() not in ("text", "message"):
            return False
        body, charset = part.get_payload(decode=True), part.get_content_charset("utf-8")
        if not isinstance(body, bytes):
            return False
        try:
            text = body.decode(charset)
        except (LookupError, ValueError):
            text, charset = body.decode("latin-1"), "latin-1"
        if (left := self.text(text)) == text:
            return False
        del part["Content-Transfer-Encoding"]
        part["Content-Transfer-Encoding"] = "base64"
        part.set_payload(encodebytes(left.encode(charset)).decode())
        return True


def names_in(senders: Collection[Any]) -> set[str]:
    """What From headers call their writers."""
    pairs = getaddresses([str(each) for each in senders if str(each).count("(") < 50])
    return {name for spelt, _address in pairs if 1 < len(name := _decoded(spelt).strip()) <= 100}


def _decoded(value: Any) -> str:
    try:
        parts = [(text, "utf-8" if charset == "unknown-8bit" else charset) for text, charset in decode_header(value)]
        return " ".join(str(make_header(parts)).split())
    except (MessageError, LookupError, ValueError):
        return " ".join(str(value).split())


def _any_of(texts: Collection[str]) -> str:
    """However a line was wrapped."""
    return "|".join(r"[\s>]+".join(map(re.escape, text.split())) for text in sorted(texts, key=len, reverse=True))
