"""A point of an open table, as people type it: 40,25 or (40; 25) or 40x25 or x=40 y=25."""

import re
from collections.abc import Sequence

from rules.kernel.words import Token

_FIGURE = r"(-?\d{1,3}(?:\.\d+)?)"
_POINT = re.compile(rf"(?:point )?(?:x ?)?{_FIGURE}(?: ?cm)?(?: ?[xy] ?| ){_FIGURE}(?: ?cm)?", re.IGNORECASE | re.ASCII)
_MOST_WORDS = 7
_DOTTED = re.compile(r"(\d{1,3})\.(\d{1,3})", re.ASCII)


def typed_point(words: Sequence[Token]) -> tuple[float, float, int] | None:
    """The x and y that the words start with, and how many words they take."""
    for length in range(min(_MOST_WORDS, len(words)), 0, -1):
        text = " ".join(word.text for word in words[:length])
        if match := _POINT.fullmatch(" ".join(text.replace(",", " ").split())):  # quotes keep their comma
            return float(match[1]), float(match[2]), length
    return None


def dotted_point(word: Token) -> str | None:
    """A phone's keypad has the full stop beside the comma."""
    match = _DOTTED.fullmatch(word.text)
    return f"{int(match[1])},{int(match[2])}" if match else None
