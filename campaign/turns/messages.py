"""Takes the SAY messages out of what a player wrote, before anything is read as an order."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from django.utils.translation import gettext as _

from campaign.roster.models import Seat
from campaign.turns.verbs import SAY
from rules.kernel.languages import one_of
from rules.kernel.sheets import Problem
from rules.kernel.words import COLOUR_CODE, Token, clean, key, nearest, tokens

MAX_MESSAGES = 50  # in one submission
MAX_TEXT = 20_000  # characters of one message
_MAX_HEADING = 500  # characters before the colon
_START = 60  # enough of a line to find its first words

ALL, REFEREE, ANONYMOUSLY = "all", "referee", "anonymously"
_GROUPS = {
    **dict.fromkeys(("ALL", "EVERYONE", "EVERYBODY", "TOUS", "TOUT", "TOUTLEMONDE"), ALL),
    **dict.fromkeys(("REFEREE", "ARBITRE", "LARBITRE"), REFEREE),
    **dict.fromkeys(("ANONYMOUSLY", "ANONYMOUS", "ANONYMEMENT", "ANONYME"), ANONYMOUSLY),
}
_TO = {"TO", "A", "AU", "AUX"}
_JOINERS = {*_TO, "AND", "ET", "THE", "LE", "LA", "LES"}
_END = {"END", "FIN"}
_LONGEST_NAME = 20  # words


@dataclass(frozen=True)
class Said:
    line: str  # its first, as typed
    to: tuple[str, ...]  # seat codes, ALL, REFEREE or ANONYMOUSLY
    text: str


@dataclass
class Sorted:
    orders: list[str] = field(default_factory=list)  # every other line
    places: list[int] = field(default_factory=list)  # where each of those stood
    messages: list[Said] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Heading:
    to: tuple[str, ...]
    text: str  # what follows on the same line; none for a long message
    fault: tuple[str, str] | None  # cause and fix


def sort_lines(lines: Sequence[str], seats: Sequence[Seat], *, confirmed: bool) -> Sorted:
    names = _GROUPS | {key(text): seat.code for seat in seats for text in (seat.code, seat.name)}
    headings = [_heading(line, names, seats) for line in lines]
    found, at = Sorted(), 0
    while at < len(lines):
        line, heading = lines[at], headings[at]
        at += 1
        if heading is None:
            found.orders.append(line)
            found.places.append(at - 1)
            continue
        text = heading.text
        if not text:
            end, is_closed = _end_of_message(lines, headings, at)
            text = "\n".join(map(plain, lines[at:end])).strip("\n")
            if text and not is_closed and not heading.fault and not confirmed:
                found.waiting = list(lines[at - 1 :])
                break
            if text and not is_closed and heading.fault:
                cause = _("This message has no END, so the lines below it were not read as orders.")
                found.problems.append(Problem(_shown(line), "error", cause, _("Send those orders again.")))
            at = end + is_closed
        if fault := heading.fault or _fault_in(text, len(found.messages)):
            found.problems.append(Problem(_shown(line), "error", *fault))
        else:
            found.messages.append(Said(_shown(line), heading.to, text))
    return found


def _end_of_message(lines: Sequence[str], headings: Sequence[_Heading | None], start: int) -> tuple[int, bool]:
    for at in range(start, len(lines)):
        if len(lines[at]) < 40 and key(lines[at]) in _END:
            return at, True
        # The END further down closes that other message. Taking it for ours would send one rival's mail to another.
        if (heading := headings[at]) and not heading.text:
            return at, False
    return len(lines), False


def _heading(line: str, names: dict[str, str], seats: Sequence[Seat]) -> _Heading | None:
    head, colon, text = re.sub(r"^\s*\d{1,3}\s*:", "", line.replace("：", ":")).partition(":")
    head = head.strip()
    if not any(nearest(first.key, SAY.word.keys) for first in tokens(head[:_START])[:1]):
        return None
    verb, *rest = tokens(head[:_MAX_HEADING])
    to, unknown = _recipients(rest, names)
    says_to = bool(rest) and rest[0].key in _TO
    text = plain(text).strip()

    if verb.key not in SAY.word.keys:
        if not (colon and says_to and to and not unknown):
            return None
        meant = " ".join([str(SAY.word), *(word.text for word in rest)])
        cause = _("“%(word)s” is not an order, so this message went to nobody.") % {"word": verb.text}
        return _Heading(to, text, (cause, _("Did you mean %(order)s?") % {"order": meant}))
    is_misspelt_name = len(unknown) == 1 and nearest(unknown[0].key, names)
    if not (verb.text.isupper() or is_misspelt_name or (colon and says_to) or (to and (says_to or not unknown))):
        return None  # "Say hello to the duke"
    if ANONYMOUSLY in to and set(to) - {ANONYMOUSLY, ALL}:
        cause = _("An anonymous letter goes in the gazette, for all to read, so this one went to nobody.")
        return _Heading(to, text if colon or not unknown else line, (cause, _("Write SAY ANONYMOUSLY: your letter")))
    if not colon and (unknown or not to):
        # One word after TO is more likely a mistyped name above a long message than a message itself.
        is_long = not to and len(unknown) == 1
        fault = _("A colon must follow the names, so this message went to nobody."), _how()
        return _Heading(to, "" if is_long else line, _unknown(unknown, names, seats) if is_long else fault)
    if len(head) > _MAX_HEADING:
        return _Heading(to, text, (_("This message names too many players, so it went to nobody."), _how()))
    if unknown:
        return _Heading(to, text, _unknown(unknown, names, seats))
    return _Heading(to, text, None if to else (_("This message does not say who it is for."), _how()))


def _recipients(words: Sequence[Token], names: dict[str, str]) -> tuple[tuple[str, ...], list[Token]]:
    """Those named, up to the first word that names nobody; and the words from there on."""
    to, at = [], 0
    while at < len(words):
        readings = list(accumulate(word.key for word in words[at : at + _LONGEST_NAME]))
        for length in range(len(readings), 0, -1):
            if named := names.get(readings[length - 1]):
                to.append(named)
                at += length
                break
        else:
            if words[at].key not in _JOINERS:
                break
            at += 1
    return tuple(dict.fromkeys(to)), list(words[at:])


def _unknown(words: Sequence[Token], names: dict[str, str], seats: Sequence[Seat]) -> tuple[str, str]:
    spelt = {seat.code: seat.name for seat in seats} | {ALL: _("ALL"), REFEREE: _("REFEREE")}
    cause = _("There is no player “%(name)s”, so this message went to nobody.")
    for typed in (words, words[:1]):
        near = names.get(nearest("".join(word.key for word in typed), names) or "", "")
        if meant := _("ANONYMOUSLY") if near == ANONYMOUSLY else spelt.get(near):
            name = " ".join(word.text for word in typed)
            return cause % {"name": name}, _("Did you mean %(order)s?") % {"order": meant}
    fix = _("Write to %(names)s.") % {"names": one_of(spelt.values())}
    return cause % {"name": " ".join(word.text for word in words)[:60]}, fix


def _fault_in(text: str, sent: int) -> tuple[str, str] | None:
    if not text:
        return _("This message is empty."), _how()
    if len(text) > MAX_TEXT:
        cause = _("A message has at most %(most)s characters, so this one went to nobody.") % {"most": MAX_TEXT}
        return cause, _("Send it in several parts.")
    if sent >= MAX_MESSAGES:
        cause = _("One mail sends at most %(most)s messages, so this one went to nobody.") % {"most": MAX_MESSAGES}
        return cause, _("Send it in another mail.")
    return None


def _how() -> str:
    return _("Write SAY TO player: your message")


def _shown(line: str) -> str:
    return clean(line[:200])


def plain(line: str) -> str:
    """The writer's own spacing and signs, without the control characters that a database or terminal would choke on."""
    kept = (c for c in COLOUR_CODE.sub("", line).replace("\t", " ") if unicodedata.category(c) not in ("Cc", "Cs"))
    return "".join(kept).rstrip()
