"""A line as people type it, cut into words."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import msgspec
from rapidfuzz import process
from rapidfuzz.distance import OSA

# Skipped wherever they mean nothing else.
FILLERS = frozenset(
    {"TO", "TOWARD", "TOWARDS", "INTO", "IN", "AT", "ON", "FROM", "THE", "OF", "AND", "THEN", "VIA", "HEX", "PLEASE"}
    | {"VERS", "SUR", "A", "AU", "AUX", "EN", "DANS", "DE", "DU", "LE", "LA", "LES", "ET", "PUIS", "PAR", "CASE"}
    | {"FORCE", "POINTS", "PTS", "JUSQUA", "JUSQUAU", "SVP", "DEPUIS", "HEXAGONE", "LHEXAGONE", "LHEX"}
    | {"AN", "UN", "UNE", "FOR", "POUR", "PENDANT", "TURNS", "TOURS", "DEADLINES"}
)
# These say which way round an order goes, so they cannot be skipped where they contradict it.
ORIGINS = frozenset({"FROM", "OF", "DE", "DU", "DEPUIS"})
DESTINATIONS = frozenset({"TO", "INTO", "A", "AU", "VERS"})

_MARKS = str.maketrans({**dict.fromkeys("“”„‟«»", '"'), **dict.fromkeys("‘’‚ʼ", "'"), "−": "-"})
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # copied from a terminal
_LIGATURES = str.maketrans({"Œ": "OE", "Æ": "AE", "Ø": "O"})
# The runs are possessive: a rule of dashes could otherwise be cut into bullets in 2^n ways, and each be tried.
_BULLET = re.compile(r"(?:[-*•◦▪‣·–—+]++\s*|\(?\d{1,3}\s*[-–.):/°]++\s*|\d{1,3}\s+|[a-z]\)\s+)+(?=[^\W\d])")
_TOKEN = re.compile(
    r"""
      "(?P<double>[^"]*)(?:"|$)
    | (?<!\w)'(?P<single>.+?)'(?!\w)
    | (?P<comment>\#.*)
    | (?P<blank>\.{3,}|_{2,}|(?<!\w)\?+|<[^<>:@]*[:@][^<>]*>)  # also the link that a mail program adds
    | (?P<word>(?:(?<!\w)-(?=\d))?[^\W_]+(?:(?:'|(?<!\d)-|(?<=\d)\.(?=\d))[^\W_]+)*)
    """,
    re.VERBOSE,
)


class Token(msgspec.Struct, frozen=True, gc=False):
    text: str
    key: str
    quoted: bool = False
    blank: bool = False  # a gap in the order template that was not filled in
    source: str = ""  # the line from this word on, without its comment


def clean(text: str) -> str:
    """One line of plain text: no invisible marks, and one ordinary space between words."""
    text = " ".join(unicodedata.normalize("NFKC", text.replace("´", "'")).split())
    if text.isprintable():
        return text
    text = COLOUR_CODE.sub("", text)
    return " ".join("".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cf", "Cs")).split())


@lru_cache(maxsize=50_000)
def key(text: str) -> str:
    """What is left of a word or name once case, accents, spaces and punctuation make no difference."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.upper()).translate(_LIGATURES) if c.isalnum())


def without_bullet(line: str) -> str:
    bullet = _BULLET.match(line)
    return line[bullet.end() :] if bullet else line


def tokens(line: str) -> list[Token]:
    line = without_bullet(clean(line))
    line = line if line.isascii() else line.translate(_MARKS)
    matches = list(_TOKEN.finditer(line))
    if matches and matches[-1].lastgroup == "comment":
        line = line[: matches.pop().start()]
    found = []
    for match in matches:
        kind = str(match.lastgroup)
        text, blank = match[kind].strip(), kind == "blank"
        found.append(
            Token(text, "" if blank else key(text), kind in ("double", "single"), blank, line[match.start() :])
        )
    return found


def nearest(typed: str, among: Iterable[str]) -> str | None:
    """The key that `typed` is a slip of the finger away from, if any."""
    slips = 0 if len(typed) < 3 else 1 if len(typed) < 6 else 2
    found = process.extractOne(typed, list(among), scorer=OSA.distance, score_cutoff=slips)
    return found[0] if found else None
