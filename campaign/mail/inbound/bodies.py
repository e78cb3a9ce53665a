"""From MIME to the lines that the writer saw on the screen, quoted ones marked with `>`."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from email import message_from_bytes
from email.message import Message

from django.utils.translation import gettext as _

from campaign.mail.inbound import wrappers
from campaign.mail.inbound.markup import has_words, html_lines

MAX_PARTS = 200
MAX_DEPTH = 20
# Mail is read under a lock, so its text, quotes included, has limits of its own.
MAX_CHARACTERS = 2_000_000
MAX_BREAKS = 150_000  # lines and tags
_MAX_RAW_LINES = 200_000  # 10 MB of base64 is 140,000
_MAX_RULES = 10_000  # lines that start with two dashes: each may open a part
_MAX_HEADER = 8_000  # bytes: the library reads parameters in quadratic time
_MAX_SIGNS = 1_000  # in a row: so does Unicode sort a pile of accents

_CONTENT_HEADER = re.compile(rb"[\r\n]content-(type|disposition)[ \t]*:((?:[^\r\n]++|\r?\n?[ \t])*+)")
_SIGNS = re.compile(r"[^\x00-\x7f\w\s]+")
_PICTURE = re.compile(r";base64,[\w+/=]{100,}")
_UNSEEN = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
_IDLE_JOINER = re.compile(r"[\u200c\u200d](?<![^\x00-\u05ff\u200c\u200d].)")  # in emoji and Persian they have a job
_OWN_CHARSET = re.compile(rb"<meta\s[^<>]{0,200}charset=[\"']?([\w-]+)", re.IGNORECASE)
_REST_OF_BODY = re.compile(r"att\d+\.html?")  # Exchange makes such a file of any text that follows a picture
_SMIME = ("application/pkcs7-mime", "application/x-pkcs7-mime")
_TNEF = ("application/ms-tnef", "application/vnd.ms-tnef")


class Unreadable(ValueError):
    """Why a mail has no text that we can read, in words for its writer."""


@dataclass
class Body:
    lines: list[str] = field(default_factory=list)
    attachments: list[list[str]] = field(default_factory=list)
    may_be_wrapped: bool = False  # only HTML and flowed text tell the writer's line breaks from the program's


@dataclass(frozen=True)
class _Text:
    text: str
    is_attached: bool = False
    is_html: bool = False
    is_flowed: bool = False
    drops_space: bool = False
    is_spare: bool = False  # Outlook's second copy of the body


def read_body(raw: bytes) -> Body:
    mail = _parsed(raw)
    if "X-Vedette-Too-Large" in mail:  # a door that cannot refuse a mail keeps only its headers
        raise Unreadable(_("It is larger than 10 MB."))
    texts = list(_texts(mail, depth=0))
    if any(not (text.is_spare or text.is_attached) and text.text.strip() for text in texts):
        texts = [text for text in texts if not text.is_spare]
    if not texts:
        raise Unreadable(_("It holds no text."))
    _check_size("\n".join(text.text for text in texts))
    body = Body()
    for text in texts:
        lines = _lines(text)
        if "-----BEGIN PGP MESSAGE-----" in lines:
            raise Unreadable(_("It is encrypted."))
        if text.is_attached:
            body.attachments.append(lines)
        else:
            body.lines += lines
            body.may_be_wrapped |= not (text.is_html or text.is_flowed)
    return body


def _too_intricate() -> Unreadable:
    return Unreadable(_("It has too many parts, or parts within parts."))


def _parsed(raw: bytes) -> Message:
    """The limits come first: the library's parser holds every line against every boundary that is open."""
    if max(raw.count(b"\n"), raw.count(b"\r")) > _MAX_RAW_LINES:
        raise Unreadable(_("Its text is far too long."))
    headers = _CONTENT_HEADER.findall(b"\n" + raw.lower())
    types = [value for name, value in headers if name == b"type"]
    if (
        len(types) > MAX_PARTS
        or sum(b"multipart/" in value for value in types) > 2 * MAX_DEPTH
        or raw.count(b"\n--") + raw.count(b"\r--") > _MAX_RULES
    ):
        raise _too_intricate()
    malformed = Unreadable(_("It is damaged."))
    if any(len(value) > _MAX_HEADER for _name, value in headers):
        raise malformed
    try:
        return message_from_bytes(raw)
    except (ValueError, TypeError):  # on a boundary in a broken RFC 2231 encoding
        raise malformed from None


def _check_size(text: str) -> None:
    if (
        len(text) > MAX_CHARACTERS
        or len(text.splitlines()) + text.count("<") > MAX_BREAKS
        or (not text.isascii() and any(len(run) > _MAX_SIGNS for run in _SIGNS.findall(text)))
    ):
        raise Unreadable(_("Its text is far too long."))


def _texts(part: Message, depth: int) -> Iterator[_Text]:
    if depth > MAX_DEPTH:
        raise _too_intricate()
    kind = part.get_content_type()
    if kind == "multipart/encrypted":
        raise Unreadable(_("It is encrypted."))
    if kind.startswith("multipart/"):
        if not part.is_multipart():
            raise Unreadable(_("It is damaged."))
        inside = [inner for inner in part.get_payload() if isinstance(inner, Message)]
        if kind == "multipart/alternative":
            yield from _richest(inside, depth + 1)
        else:
            yield from (text for inner in inside for text in _texts(inner, depth + 1))
    elif not kind.startswith(("message/", "image/")):
        yield from _leaf(part, kind, depth)


def _richest(alternatives: list[Message], depth: int) -> list[_Text]:
    """The last is the richest. Some programs wrap or flatten the lines of the plain one."""
    blank: list[_Text] = []
    for part in reversed(alternatives):
        texts = list(_texts(part, depth))
        if any(map(_shows_something, texts)):
            return texts
        blank = blank or texts
    return blank


def _shows_something(text: _Text) -> bool:
    _check_size(text.text)  # before any scan of it
    return has_words(text.text) if text.is_html else bool(text.text.strip())


def _leaf(part: Message, kind: str, depth: int) -> Iterator[_Text]:
    name = (_parameter(part, "filename", "content-disposition") or _parameter(part, "name")).removesuffix("?=")
    is_attached = part.get_content_disposition() == "attachment" or (bool(name) and kind != "text/html")
    if kind in _SMIME or name == "smime.p7m":
        if (content := wrappers.signed_content(_payload(part))) is None:
            raise Unreadable(_("It is encrypted."))
        # Each wrapper is parsed anew, so few may nest.
        yield from _texts(_parsed(content), depth + MAX_DEPTH // 3)
    elif kind in _TNEF or name == "winmail.dat":
        for file_name, data in wrappers.tnef_files(_payload(part)):
            if not file_name or file_name.lower().endswith(b".txt"):
                yield _Text(_decoded(data, ""), is_attached=bool(file_name), is_spare=not file_name)
    elif kind == "text/html" and (not is_attached or _REST_OF_BODY.fullmatch(name) or name.endswith(".txt")):
        data = _payload(part)
        own_label = found[1].decode() if (found := _OWN_CHARSET.search(data[:2000])) else ""
        yield _Text(_decoded(data, _parameter(part, "charset") or own_label), is_attached, is_html=True)
    elif kind in ("text/plain", "text/markdown") or name.endswith(".txt"):
        yield _Text(
            _decoded(_payload(part), _parameter(part, "charset")),
            is_attached,
            is_flowed=_parameter(part, "format") == "flowed",
            drops_space=_parameter(part, "delsp") == "yes",
        )


def _parameter(part: Message, name: str, header: str = "content-type") -> str:
    if name not in str(part.get(header, "")).lower():
        return ""
    try:
        value = part.get_param(name, "", header)
    except (ValueError, TypeError):
        return ""
    return wrappers.header_words(value[2] if isinstance(value, tuple) else value).strip().lower()


def _payload(part: Message) -> bytes:
    # The library leaves a part undecoded if a space or a comment follows the name of its encoding.
    if encoding := re.search(r"base64|quoted-printable", str(part.get("Content-Transfer-Encoding", "")).lower()):
        part.replace_header("Content-Transfer-Encoding", encoding[0])
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _decoded(data: bytes, label: str) -> str:
    return _PICTURE.sub("", _in_charset(data, label))


def _in_charset(data: bytes, label: str) -> str:
    """Labels are often wrong, and text that is valid UTF-8 is seldom anything else."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    charset = wrappers.codec_for(label)
    is_seven_bit = charset.startswith(("utf-7", "iso2022", "hz"))
    is_wide = charset.startswith(("utf-16", "utf-32"))
    for attempt in [charset, "utf-8"] if is_seven_bit or (is_wide and b"\0" in data) else ["utf-8"]:
        with suppress(ValueError):
            return data.decode(attempt)
    if charset not in ("utf-8", "cp1252") and not is_wide:
        with suppress(ValueError):
            return data.decode(charset)
    # A footer that a server added in another charset must not spoil the lines above it.
    return "".join(map(_utf8_or_windows, data.splitlines(keepends=True)))


def _utf8_or_windows(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def _lines(text: _Text) -> list[str]:
    lines = html_lines(text.text) if text.is_html else text.text.splitlines()
    if text.is_flowed and not text.is_html:
        lines = _unflowed(lines, drops_space=text.drops_space)
    return wrappers.without_pgp_armour(tidy(lines))


def tidy(lines: list[str]) -> list[str]:
    """Composed accents, one plain space between words, and nothing invisible."""
    text = _UNSEEN.sub("", "\n".join(lines))
    if not text.isascii():
        _check_size(text)  # again, since character references and invisible marks can hide a pile of accents
        text = unicodedata.normalize("NFC", _IDLE_JOINER.sub("", text))
    return [" ".join(line.split()) for line in text.split("\n")]


def _unflowed(lines: list[str], *, drops_space: bool) -> list[str]:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted to the same depth."""
    paragraphs: list[list[str]] = []
    flowing = None
    for line in lines:
        text = line.lstrip(">")
        marks, text = line[: len(line) - len(text)], text.removeprefix(" ")
        if flowing != marks or text in ("-- ", ""):
            paragraphs.append([marks])
        flowing = marks if text.endswith(" ") and text != "-- " else None
        paragraphs[-1].append(text[:-1] if drops_space and flowing is not None else text)
    return ["".join(paragraph) for paragraph in paragraphs]
