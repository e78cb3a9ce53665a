"""What the start of an order looks like, in any game that is installed. Only the desk can tell if it is one."""

import re
import sys
from functools import cache

from campaign.turns.verbs import EXTEND, PERSONAL, RESIGN, SAY, service_verbs
from rules.kernel.scenarios import find_ruleset, ruleset_names
from rules.kernel.sheets import CLEAR, cancel_verb
from rules.kernel.words import key, nearest, without_bullet

_START = 60  # enough of a line to find its first words
_WORD = re.compile(r"[^\W_]+")
_PIECE = re.compile(r"[A-Za-z]\d{1,3}")


def first_words(line: str) -> list[str]:
    return _WORD.findall(without_bullet(line[:_START]))[:3] or [""]


def starts_with_verb(line: str) -> bool:
    return key(first_words(line)[0]) in _verbs(tuple(sys.path))


def starts_like_an_order(line: str) -> bool:
    """Also with a slip in the verb, or the piece first: such a line must be answered, and never sent to a rival."""
    first, *others = first_words(line)
    if starts_with_verb(line) or _PIECE.fullmatch(first):
        return not line.startswith("#")
    is_marked = first.isupper() or any(word[-1].isdigit() for word in others[:1])
    return is_marked and nearest(key(first), _verbs(tuple(sys.path))) is not None


def is_message(line: str) -> bool:
    return key(first_words(line)[0]) in SAY.word.keys


def opens_long_message(line: str) -> bool:
    return line.endswith(":") and line.count(":") == 1 and is_message(line)


def closes_long_message(line: str) -> bool:
    return len(line) < 40 and key(line) in ("END", "FIN")


@cache
def _verbs(_import_path: tuple[str, ...]) -> frozenset[str]:
    """Looking for games takes longer than reading a mail, and the same path always has the same ones."""
    verbs = [SAY, EXTEND, RESIGN, *PERSONAL, CLEAR, cancel_verb(())]
    for ruleset in map(find_ruleset, ruleset_names()):
        verbs += [*ruleset.verbs, *service_verbs(ruleset)]
    return frozenset(spelling for verb in verbs for spelling in verb.word.keys)
