"""An order that was cut in two lines. Its first half alone might be a valid order that nobody gave."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.kernel.parser import MAX_LINE, Misread
from rules.kernel.verbs import Name, Order, Verb
from rules.kernel.words import FILLERS, nearest, tokens

Reading = list[Order] | Misread | None

# In a signature. It would pass for a route of points.
_TELEPHONE = re.compile(r"\s*(?:\+\d{1,3}[ .(-]+\d|0\d[ .-]\d\d[ .-]\d\d|\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4})")


@dataclass(frozen=True)
class Line:
    text: str
    reading: Reading
    is_joined: bool = False


def whole_lines(lines: Iterable[str], read: Callable[[str], Reading], verbs: Sequence[Verb]) -> Iterator[Line]:
    """Reads each line, taking one that is no order, but continues the order above it, as part of that order."""
    by_key = {spelling: verb for verb in verbs for spelling in verb.word.keys}
    above: Line | None = None
    for text in lines:
        line = Line(text, read(text))
        if above and (joined := _joined(above, line, read, by_key)):
            line = joined
        elif above:
            yield above
        above = line
    if above:
        yield above


def _joined(above: Line, line: Line, read: Callable[[str], Reading], verbs: dict[str, Verb]) -> Line | None:
    if isinstance(line.reading, list) or not above.reading or "#" in above.text or len(above.text) > MAX_LINE:
        return None
    verb = verbs.get(tokens(above.text)[0].key)
    if verb is None or len(line.text) > MAX_LINE or _TELEPHONE.match(line.text):
        return None
    text = f"{above.text} {line.text}"
    whole = read(text)
    if isinstance(whole, list) and whole:
        if any(isinstance(kind, Name) for _param, kind, _value in whole[0].parts[-1:]) and not _is_quoted(above, line):
            return None  # a name without quotes would take in any words at all
        is_same = isinstance(above.reading, list) and _written(above.reading) == _written(whole)
        return None if is_same else Line(text, whole, is_joined=True)
    if isinstance(whole, Misread) and _is_faulty_tail(verb, above, line, read, verbs):
        return Line(text, whole, is_joined=True)
    return None


def _is_faulty_tail(
    verb: Verb, above: Line, line: Line, read: Callable[[str], Reading], verbs: dict[str, Verb]
) -> bool:
    """Tells "UNDER 9000" and "0506 9999" from "Under no circumstances" and "0506 looks nice"."""
    words = [word for word in tokens(f"_ {line.text}") if word.key not in FILLERS]
    if not words or any(word.key in verbs for word in words):
        return False
    labels = [spelling for form in verb.forms for param in form if param.label for spelling in param.label.keys]
    if words[0].key in labels and (len(words) <= 2 or words[0].text.isupper()):
        return True
    if nearest(words[0].key, labels) and any(word.key[:1].isdigit() for word in words[1:2]):
        return True
    is_terse = all(word.text.isupper() or word.key[-1:].isdigit() for word in words)
    has_label = any(word.key in labels for word in words)
    starts = {words[0].text, line.text.split()[0]}  # a point is two words with no space
    goes_on = any(isinstance(read(f"{above.text} {start}"), list) for start in starts)
    return is_terse and (has_label or above.is_joined or goes_on)


def _is_quoted(above: Line, line: Line) -> bool:
    is_open = sum(map(above.text.count, '"“”«»')) % 2 == 1
    return is_open or (isinstance(above.reading, Misread) and any(mark in line.text for mark in '"“«'))


def _written(orders: list[Order]) -> list[str]:
    return [order.line for order in orders]
