"""From MIME to the lines that the writer saw on the screen, quoted ones marked with `>`."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes
from email.message import Message
from html.parser import HTMLParser

from django.utils.translation import gettext as _

MAX_PARTS = 200
MAX_DEPTH = 20
# Mail is read under a lock, so its text, quotes included, has limits of its own.
MAX_CHARACTERS = 2_000_000
MAX_BREAKS = 150_000  # lines and tags


class Unreadable(ValueError):
    """Why a mail has no text that we can read, in words for its writer."""


def body_lines(raw: bytes) -> list[str]:
    too_intricate = Unreadable(_("It has too many parts, or parts within parts."))
    if len(re.findall(rb"(?im)^content-type:", raw)) > MAX_PARTS:
        raise too_intricate
    mail = message_from_bytes(raw)
    if mail.get_content_type() in ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"):
        raise Unreadable(_("It is encrypted."))
    try:
        parts = list(_written_parts(mail, depth=0))
    except RecursionError:
        raise too_intricate from None
    if not parts:
        raise Unreadable(_("It holds no text."))
    texts = [_text(part) for part in parts]
    whole = "".join(texts)
    if len(whole) > MAX_CHARACTERS or len(whole.splitlines()) + whole.count("<") > MAX_BREAKS:
        raise Unreadable(_("Its text is far too long."))
    lines = [line for part, text in zip(parts, texts, strict=True) for line in _lines(part, text)]
    if "-----BEGIN PGP MESSAGE-----" in lines:
        raise Unreadable(_("It is encrypted."))
    return lines


def _written_parts(part: Message, depth: int) -> Iterator[Message]:
    if depth > MAX_DEPTH:
        raise RecursionError
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        inside = [list(_written_parts(p, depth + 1)) for p in part.get_payload() if isinstance(p, Message)]
        if part.get_content_subtype() == "alternative":
            # The last is the richest. Some programs wrap or flatten the lines of the plain one.
            inside = [parts for parts in inside if parts][-1:]
        yield from (found for parts in inside for found in parts)
    elif part.get_content_type() == "text/plain" or (
        part.get_content_type() == "text/html" and part.get_content_disposition() != "attachment"
    ):
        yield part


def _text(part: Message) -> str:
    payload = part.get_payload(decode=True)
    text = _decoded(payload if isinstance(payload, bytes) else b"", part.get_content_charset())
    without_pictures = re.sub(r";base64,[\w+/=]{100,}", "", text)
    return without_pictures.replace("\0", "").replace("\ufeff", "")


def _lines(part: Message, text: str) -> list[str]:
    if part.get_content_subtype() == "html":
        return _Html.lines_of(text)
    if str(part.get_param("format", "")).lower() == "flowed":
        return _unflowed(text.splitlines(), drop_space=str(part.get_param("delsp", "")).lower() == "yes")
    return text.splitlines()


def _decoded(data: bytes, label: str | None) -> str:
    """Labels are often wrong, and text that is valid UTF-8 is seldom anything else."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    label = "cp1252" if label in (None, "iso-8859-1", "latin1") else str(label)
    for charset in [label] if label.startswith(("utf-16", "utf-7", "iso-2022")) else ["utf-8", label]:
        with suppress(ValueError, LookupError):
            return data.decode(charset)
    return data.decode("cp1252", "replace")


def _unflowed(lines: list[str], *, drop_space: bool) -> list[str]:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted to the same depth."""
    paragraphs: list[list[str]] = []
    flowing = None
    for line in lines:
        text = line.lstrip(">")
        marks, text = line[: len(line) - len(text)], text.removeprefix(" ")
        if flowing != marks or text == "-- ":
            paragraphs.append([marks])
        flowing = marks if text.endswith(" ") and text != "-- " else None
        paragraphs[-1].append(text[:-1] if drop_space and flowing is not None else text)
    return ["".join(paragraph) for paragraph in paragraphs]


class _Html(HTMLParser):
    BLOCKS = frozenset({"p", "div", "li", "tr", "pre", "blockquote", "table", "ul", "ol", "hr", "h1", "h2", "h3", "h4"})
    UNSEEN = frozenset({"style", "script", "title"})

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.words: list[str] = []
        self.inside = dict.fromkeys(["blockquote", "pre", *self.UNSEEN], 0)
        self.is_hidden = False  # until the next tag, which is enough for the preview line of a quoted mail

    @classmethod
    def lines_of(cls, html: str) -> list[str]:
        reader = cls()
        # The library asserts on a malformed `<![`, and only Outlook's conditions start so.
        # It is never closed: on tags left open, closing takes quadratic time. The last tag flushes the text instead.
        reader.feed(html.replace("<![", "<!") + "<p>")
        reader.end_line()
        return reader.lines

    def end_line(self, *, even_empty: bool = False) -> None:
        line = "".join(self.words).lstrip()
        if line or even_empty:
            self.lines.append(f"> {line}" if self.inside["blockquote"] else line)
        self.words = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.is_hidden = "display:none" in (dict(attrs).get("style") or "").replace(" ", "")
        if tag in self.BLOCKS or tag == "br":
            self.end_line(even_empty=tag == "br")
        elif tag in ("td", "th"):
            self.words.append(" ")
        if tag in self.inside:
            self.inside[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        self.is_hidden = False
        if tag in self.BLOCKS:
            self.end_line()
        if self.inside.get(tag):
            self.inside[tag] -= 1

    def handle_data(self, data: str) -> None:
        if self.is_hidden or any(self.inside[tag] for tag in self.UNSEEN):
            return
        first, *others = data.split("\n") if self.inside["pre"] else [re.sub(r"\s+", " ", data)]
        self.words.append(first)
        for line in others:
            self.end_line(even_empty=True)
            self.words.append(line)
