"""Takes EXTEND and RESIGN out of a player's lines. The order parser has no argument for a length of time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from django.utils.translation import gettext as _

from campaign.roster.wishes import read_wish
from campaign.turns.schedules import ScheduleError, read_duration
from campaign.turns.verbs import EXTEND, RESIGN
from rules.kernel.parser import MAX_LINE
from rules.kernel.sheets import Problem
from rules.kernel.words import Token, clean, nearest, tokens

_SMALL_WORDS = {"BY", "FOR", "THE", "THIS", "DEADLINE", "TURN", "PLEASE", "AND", "MORE"}
_SMALL_WORDS |= {"DE", "LE", "LA", "CE", "DELAI", "LECHEANCE", "TOUR", "SVP", "ET"}
_ONE = {"A", "AN", "ONE", "UN", "UNE", "DUN", "DUNE"}
# On the keys of a line's words, run together. The whole line must match, or "I give up the bridge" would too.
_GIVES_UP = re.compile(
    r"(SORRY|DESOLEE?)?(I|WE|JE?|NOUS)(HEREBY|MUST|WILL|(WANT|WISH|HAVE|WOULDLIKE|DLIKE)TO|VEUX|DOIS|VAIS|SOUHAITE)?"
    r"(RESIGN|QUIT|GIVEUP|SURRENDER|CONCEDE|(ABANDONN|DEMISSIONN|CAPITUL)(E|ER|ONS)|MERENDS|DECLAREFORFAIT)"
    r"((FROM)?THE(GAME|CAMPAIGN|BATTLE)|LA(PARTIE|CAMPAGNE|BATAILLE))?"
)


@dataclass
class Petitions:
    orders: list[str] = field(default_factory=list)  # every other line
    extension: tuple[str, timedelta] | None = None  # the last one asked for, and its line
    resigns: bool = False
    problems: list[Problem] = field(default_factory=list)


def sort_petitions(lines: Sequence[str]) -> Petitions:
    found = Petitions()
    for line in lines:
        shown = clean(line[:MAX_LINE])
        words = tokens(shown)
        if not words:
            found.orders.append(line)
        elif problem := _misread(shown, words):
            found.problems.append(problem)
        elif words[0].key in EXTEND.word.keys and (length := _length(words[1:])):
            found.extension = shown, length
        elif words[0].key in RESIGN.word.keys and len(words) == 1:
            found.resigns = True
        else:
            found.orders.append(line)
    return found


def _misread(line: str, words: Sequence[Token]) -> Problem | None:
    verb, *rest = words
    if read_wish(line):  # mail takes these out before it submits the rest
        return Problem(line, "error", _("This is a setting, not an order."), _("Send it by mail."))
    if verb.key in EXTEND.word.keys:
        if _length(rest) and verb.source.rstrip(" !.").endswith("?"):
            return Problem(
                line,
                "error",
                _("This is a question, so it does nothing."),
                _("To order it, leave out the question mark."),
            )
        has_figure = any(word.key[:1].isdigit() for word in rest[:4])
        if not _length(rest) and (has_figure or not rest or verb.text.isupper()):
            return Problem(line, "error", _("This needs a length of time."), _("Write EXTEND 2d or EXTEND 12h."))
    elif verb.key in RESIGN.word.keys:
        if rest and verb.text.isupper():
            cause = _("%(verb)s counts only when it stands alone on its line.") % {"verb": RESIGN.word}
            return Problem(line, "error", cause)
    elif _GIVES_UP.fullmatch("".join(word.key for word in words)):
        fix = _("To give up, write %(verb)s alone on its line. You are asked to confirm it.") % {"verb": RESIGN.word}
        return Problem(line, "warning", _("This is not an order, so you are still in the game."), fix)
    elif nearest(verb.key, EXTEND.word.keys) and _length(rest):
        return _near_miss(line, verb, f"{EXTEND.word} {rest[0].source}")
    elif nearest(verb.key, RESIGN.word.keys) and not rest and verb.text.isupper():
        return _near_miss(line, verb, str(RESIGN.word))
    return None


def _near_miss(line: str, verb: Token, meant: str) -> Problem:
    cause = _("“%(word)s” is not an order.") % {"word": verb.text}
    return Problem(line, "error", cause, _("Did you mean %(order)s?") % {"order": meant})


def _length(words: Sequence[Token]) -> timedelta | None:
    kept = [word for word in words if word.key not in _SMALL_WORDS]
    # A word ends at a comma, and the French write 1,5 jour.
    parts = ("1" if word.key in _ONE else word.text + "," * word.source.startswith(f"{word.text},") for word in kept)
    try:
        return read_duration(" ".join(parts).replace(", ", ",").rstrip(","))
    except ScheduleError:
        return None
