"""Reading one mail: what its writer typed, and what they changed in the quote."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from campaign.mail.inbound.bodies import Unreadable, read_body
from campaign.mail.inbound.edits import Sent
from campaign.mail.inbound.headers import Headers
from campaign.mail.inbound.quotes import Parted, part
from campaign.mail.inbound.wrapping import unwrapped

__all__ = ["Extract", "Reply", "Unreadable", "extract", "read"]


@dataclass
class Reply:
    lines: list[str] = field(default_factory=list)  # the body's, then those of text attachments
    signature: list[str] = field(default_factory=list)  # those of `lines` below two dashes, down to the next quote
    # Lines in or below the quote that are not ours. Each run starts like an order, but may be a footer that does.
    edits: list[str] = field(default_factory=list)
    # Those of `lines` that start like an order, but may be the wrapped tail of a message or sentence.
    doubts: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Extract:
    kind: str  # that of the headers, or "unreadable"
    lines: list[str] = field(default_factory=list)
    cause: str = ""


def read(raw: bytes, sent: Sequence[str] = ()) -> Reply:
    """`sent` is the text and the HTML of the mail being answered. Raises Unreadable."""
    body, ours = read_body(raw), Sent(sent)
    parted = part(body.lines, ours.is_spilt)
    lines, edits, doubts = parted.typed, ours.edits(parted), list[str]()
    if body.may_be_wrapped:
        lines, doubts = unwrapped(lines)
        edits = unwrapped(edits)[0]
    signature = _signature(parted, lines)
    for attachment in body.attachments:
        parted = part(attachment, ours.is_spilt)
        lines += ["", *parted.typed]
        edits += ours.edits(parted)
    return Reply(_trimmed(lines), signature, _trimmed(edits), doubts)


def extract(raw: bytes) -> Extract:
    """What kind of mail this is and, if a person wrote it, their lines."""
    headers = Headers(raw)
    if not headers.is_mail:
        return Extract("unreadable", cause="It is not a mail.")
    if (kind := headers.kind) != "message":
        return Extract(kind)
    try:
        return Extract(kind, read(raw).lines)
    except Unreadable as error:
        return Extract("unreadable", cause=str(error))


def _signature(parted: Parted, lines: list[str]) -> list[str]:
    """`lines` are the typed ones, with some perhaps joined: words keep their places, where lines do not."""
    if "--" not in lines:
        return []
    start = parted.typed.index("--") + 1
    end = next((at for at in parted.quotes_at if at >= start), None)
    words = sum(len(line.split()) for line in parted.typed[start:end])
    below = lines[lines.index("--") + 1 :]
    counts = accumulate(len(line.split()) for line in below)
    return _trimmed([line for line, count in zip(below, counts, strict=True) if count <= words])


def _trimmed(lines: list[str]) -> list[str]:
    text = "\n".join(lines).strip("\n")
    return text.split("\n") if text else []
