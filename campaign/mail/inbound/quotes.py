"""Tells what a person typed from what their mail program added: quotes, attributions and the signature."""

import re
from dataclasses import dataclass, field

from campaign.mail.addresses import MASTHEAD
from rules.kernel.words import clean

_WROTE = re.compile(r"\b(wrote|a écrit|schrieb|schreef|escribió|ha scritto)\b|\w@\w", re.IGNORECASE)
_OPENS_ATTRIBUTION = re.compile(r"(On|Le|Am|Op|El|Il) .*\d")
_DIVIDER = re.compile(r"-{2,} ?((original|forwarded) message|message (d['’]origine|original|transféré)) ?-{2,}", re.I)
_FROM = re.compile(r"\*?(From|De|Von|Van|Da) ?:", re.IGNORECASE)
_FIELD = re.compile(r"\*?(Sent|Date|To|Subject|Envoyé|À|Objet|Gesendet|An|Betreff) ?:", re.IGNORECASE)


@dataclass
class Reply:
    lines: list[str] = field(default_factory=list)
    signature: list[str] = field(default_factory=list)


def read_reply(body: list[str]) -> Reply:
    """Text between and below marked quotes is the writer's. An unmarked quote runs to the end."""
    reply, lines = Reply(), [clean(line) for line in body]
    kept = reply.lines
    for number, line in enumerate(lines):
        if line.startswith(">"):
            _drop_attribution(kept)
            kept = reply.lines
        elif _opens_unmarked_quote(lines, number):
            _drop_attribution(kept)
            break
        elif body[number] == "-- ":
            kept = reply.signature
        elif line or (kept and kept[-1]):
            kept.append(line)
    _drop_blank_end(reply.lines)
    _drop_blank_end(reply.signature)
    return reply


def _opens_unmarked_quote(lines: list[str], number: int) -> bool:
    line = lines[number]
    if _FROM.match(line):
        return sum(1 for below in lines[number + 1 : number + 6] if _FIELD.match(below)) >= 2
    return line.startswith(MASTHEAD) or bool(_DIVIDER.fullmatch(line))


def _drop_attribution(kept: list[str]) -> None:
    _drop_blank_end(kept)
    if not kept or not kept[-1].endswith(":"):
        return
    is_wrapped = len(kept) > 1 and _OPENS_ATTRIBUTION.match(kept[-2]) and not _OPENS_ATTRIBUTION.match(kept[-1])
    length = 2 if is_wrapped else 1
    if _WROTE.search(" ".join(kept[-length:])):
        del kept[-length:]


def _drop_blank_end(lines: list[str]) -> None:
    while lines and not lines[-1]:
        lines.pop()
