"""What text comes wrapped in: S/MIME, TNEF, PGP armour and encoded words. No signature is verified."""

import codecs
import struct
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header

_MAX_ITEMS = 20_000  # in one wrapper
_SIGNED_DATA = bytes.fromhex("06092a864886f70d010702")
_DATA = bytes.fromhex("06092a864886f70d010701")
_EXPLICIT, _CONSTRUCTED, _OCTETS = 0xA0, 0x20, 0x04
_TNEF_MARK = bytes.fromhex("789f3e22")
_TNEF_BODY, _TNEF_NEW_FILE, _TNEF_NAME, _TNEF_DATA = 0x800C, 0x9002, 0x8010, 0x800F
_NOT_CHARSETS = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined")


def signed_content(data: bytes) -> bytes | None:
    """The mail inside CMS signed data (RFC 5652). None for anything else, which takes a key to open."""
    start = data.find(_DATA, 0, 500)
    if _SIGNED_DATA not in data[:20] or start < 0:
        return None
    at, pieces = start + len(_DATA), list[bytes]()
    # Programs that sign as they send cut the content into strings, inside containers of no stated length.
    while at + 2 <= len(data) and len(pieces) < _MAX_ITEMS:
        tag, length = data[at : at + 2]
        is_container = not pieces and at < 600 and tag in (_EXPLICIT, _CONSTRUCTED | _OCTETS)
        if not (is_container or tag == _OCTETS):
            break
        at += 2
        if length & 0x80:
            size = length & 0x7F
            length, at = int.from_bytes(data[at : at + size]), at + size
        if not is_container:
            pieces.append(data[at : at + length])
            at += length
    # Certificates follow the content. Without them it was cut short, perhaps in the middle of an order.
    return b"".join(pieces) if pieces and at < len(data) and len(pieces) < _MAX_ITEMS else None


def tnef_files(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The names and contents of what a winmail.dat holds. Its plain body has no name."""
    at, name, content = 6, b"", None
    for _item in range(_MAX_ITEMS if data.startswith(_TNEF_MARK) else 0):
        if at + 9 > len(data):
            return
        _level, attribute, _type, length = struct.unpack_from("<BHHI", data, at)
        value, at = data[at + 9 : at + 9 + length], at + 9 + length + 2
        if len(value) < length:
            return
        if attribute == _TNEF_BODY:
            yield b"", value
        elif attribute == _TNEF_NAME:
            name = value.rstrip(b"\0")
        elif attribute == _TNEF_DATA:
            content = value
        if name and content is not None:
            yield name, content
        if attribute == _TNEF_NEW_FILE or (name and content is not None):
            name, content = b"", None


def without_pgp_armour(lines: list[str]) -> list[str]:
    """Text signed in place (RFC 9580, section 7), as it was before the signing."""
    if "-----BEGIN PGP SIGNED MESSAGE-----" not in lines:
        return lines
    kept, place = [], "outside"
    for line in lines:
        if line == "-----BEGIN PGP SIGNED MESSAGE-----":
            place = "heading"
        elif place == "heading" and line.startswith(("Hash:", "Charset:")):
            continue
        elif place in ("heading", "text"):
            place = "signature" if line == "-----BEGIN PGP SIGNATURE-----" else "text"
            if place == "text":
                kept.append(line.removeprefix("- "))
        elif place == "outside":
            kept.append(line)
        elif line == "-----END PGP SIGNATURE-----":
            place = "outside"
    return kept


def codec_for(label: str) -> str:
    """Like a browser, it takes Latin-1, ASCII and what it does not know to be windows-1252."""
    try:
        name = codecs.lookup(label[:40]).name
        b"a".decode(name, "ignore")  # raises for a codec that makes no text, such as zlib
    except (LookupError, ValueError):
        return "cp1252"
    return "cp1252" if name in ("ascii", "iso8859-1", *_NOT_CHARSETS) else name


def header_words(value: str) -> str:
    """With its RFC 2047 words decoded."""
    if "=?" not in value:
        return value
    try:
        pieces = decode_header(value[:1000])
    except (HeaderParseError, ValueError):
        return value
    return "".join(
        piece if isinstance(piece, str) else piece.decode(codec_for(label or ""), "replace") for piece, label in pieces
    )
