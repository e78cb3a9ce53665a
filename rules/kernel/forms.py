"""Fitting the words that follow a verb to one of its forms."""

import re
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from rules.kernel.arguments import Arguments, Found
from rules.kernel.languages import _
from rules.kernel.verbs import Choice, Form, Kind, Name, Order, Param, Thing, Value, Verb
from rules.kernel.words import DESTINATIONS, FILLERS, ORIGINS, Token

MAX_LIST = 60  # items of one argument
_RANGE = re.compile(r"(\w)\d+[-–]\1\d", re.IGNORECASE)  # "U1-U4"


@dataclass
class Stuck(Exception):
    """How far a form got."""

    at: int
    parts: int
    kinds: list[Kind] = field(default_factory=list)  # with none, the line should have ended
    cause: str = ""


@lru_cache(maxsize=1024)
def _gives_name(form: Form) -> bool:
    return any(isinstance(kind, Name) for param in form for kind in param.kinds)


class Forms:
    def __init__(self, arguments: Arguments) -> None:
        self._arguments = arguments

    def orders(self, verb: Verb, words: Sequence[Token]) -> list[Order]:
        """By the first form that fits. Raises Stuck, from the one that got furthest."""
        failures = []
        for form in verb.forms:
            try:
                parts = self._inverted(form, words) or self._fill(form, words)
            except Stuck as stuck:
                failures.append(stuck)
                continue
            items = [part for part in parts if part[0].each]
            one_each = [tuple(part for part in parts if not part[0].each or part is item) for item in items]
            return [Order(verb, parts) for parts in one_each or [tuple(parts)]]
        furthest = max(failures, key=lambda stuck: (stuck.at, bool(stuck.cause)))
        furthest.kinds = [kind for stuck in failures if stuck.at == furthest.at for kind in stuck.kinds]
        raise furthest

    def _inverted(self, form: Form, words: Sequence[Token]) -> list[tuple[Param, Kind, Value]]:
        """With the first argument last: "attack Tollen from Westbridge"."""
        for at in range(1, len(words)) if form and form[0].last_after else ():
            if words[at].key in form[0].last_after:
                with suppress(Stuck):
                    return [*self._fill(form[:1], words[at + 1 :]), *self._fill(form[1:], words[:at])]
        return []

    def _fill(self, form: Form, words: Sequence[Token]) -> list[tuple[Param, Kind, Value]]:
        if not form and words:
            raise Stuck(0, 0)  # "Ready at the..." is prose, fillers and all
        parts: list[tuple[Param, Kind, Value]] = []
        at = 0
        could_follow: list[Kind] = []
        gives_name = _gives_name(form)

        def take(param: Param, start: int) -> bool:
            nonlocal at
            taken = 0
            while (param.many or not taken) and (
                found := self._argument(param.kinds, words, start, len(parts), param.fillers)
            ):
                kind, value, end = found
                is_origin = words[start].key in ORIGINS and not self._arguments.read(kind, words[start:])
                if is_origin and (taken or (len(parts) == 1 and words[0].key in DESTINATIONS)):
                    cause = _(
                        "“{word}” comes too late: this would be read the wrong way round.", word=words[start].text
                    )
                    raise Stuck(end, len(parts), cause=cause)
                # In "NAME F1 Iron Guard II", the old name is the start of the new one.
                is_renamed = gives_name and isinstance(kind, Thing) and words[start].key == value
                ends_range = taken and param.each and _RANGE.match(words[start - 1].source)
                if ends_range and isinstance(kind, Thing) and kind.is_own:
                    parts.extend((param, kind, id) for id in self._arguments.between(kind, parts[-1][2], value))
                start = start + 1 if is_renamed and not words[-1].quoted else end
                parts.append((param, kind, value))
                at, taken = start, taken + 1
                if taken > MAX_LIST:
                    raise Stuck(at, len(parts), cause=_("A list has at most {most} items.", most=MAX_LIST))
            if taken:
                could_follow[:] = param.kinds if param.many else []
            return taken > 0

        def stuck(start: int, kinds: Iterable[Kind]) -> Stuck:
            while start < len(words) and words[start].key in FILLERS:
                start += 1
            return Stuck(start, len(parts), list(kinds))

        for param in form:
            if not param.floats and not take(param, at):
                if not param.optional:
                    raise stuck(at, param.kinds)
                could_follow += param.kinds

        floating = {param: (Choice(param.label),) if param.label else param.kinds for param in form if param.floats}
        while param_here := next((p for p in floating if self._argument(floating[p], words, at, len(parts))), None):
            if param_here.label and (label := self._argument(floating[param_here], words, at, len(parts))):
                at = label[2]
            if not take(param_here, at):
                raise stuck(at, param_here.kinds)
            del floating[param_here]

        leftover = stuck(at, [*could_follow, *(kind for kinds in floating.values() for kind in kinds)])
        if leftover.at < len(words):
            raise leftover
        return sorted(parts, key=lambda part: form.index(part[0]))

    def _argument(
        self, kinds: Sequence[Kind], words: Sequence[Token], at: int, parts: int, fillers: Container[str] = ()
    ) -> tuple[Kind, Value, int] | None:
        while at < len(words):
            rest, wrong = words[at:], None
            longest: tuple[Kind, Value, int] | None = None
            for kind in kinds:
                reading = self._arguments.read(kind, rest)
                if not isinstance(reading, Found):
                    wrong = wrong or reading
                elif longest is None or at + reading.length > longest[2]:
                    longest = kind, reading.value, at + reading.length
            if longest:
                return longest
            if wrong:
                raise Stuck(at, parts, list(kinds), wrong.cause)
            if words[at].key not in FILLERS and words[at].key not in fillers:
                break
            at += 1
        return None
