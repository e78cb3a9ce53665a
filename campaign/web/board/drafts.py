"""An order being given one argument at a time. Each form of its verb that still fits is a draft."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.kernel.forms import MAX_LIST
from rules.kernel.verbs import Form, Kind, Order, Param, Thing, Value, Verb

Part = tuple[Param, Kind, Value]


@dataclass(frozen=True)
class Draft:
    verb: Verb
    form: Form
    parts: tuple[Part, ...] = ()  # as they were given
    last: Param | None = None  # optional arguments before it have been passed over
    labelled: Param | None = None  # its label has been chosen, so its value comes next

    @property
    def order(self) -> Order:
        return Order(self.verb, tuple(sorted(self.parts, key=lambda part: self.form.index(part[0]))))

    @property
    def is_whole(self) -> bool:
        return not self.labelled and all(param.optional for param in self._unfilled())

    def awaited(self) -> list[Param]:
        """Those that may take a value now."""
        if self.labelled:
            return [self.labelled]
        last = self.last
        found = [last] if last and last.many and len(self.order.all(last.name)) < MAX_LIST else []
        for param in self._unfilled():
            is_passed = last and not param.floats and (last.floats or self.form.index(param) < self.form.index(last))
            if not param.label and not is_passed:
                found.append(param)
            if not param.optional:
                break
        return found

    def labels(self) -> list[Param]:
        return [param for param in self._unfilled() if param.label] if self.is_whole else []

    def given(self, param: Param, kind: Kind, value: Value) -> "Draft":
        return replace(self, parts=(*self.parts, (param, kind, value)), last=param, labelled=None)

    def _unfilled(self) -> list[Param]:
        filled = [param for param, _kind, _value in self.parts]
        return sorted((param for param in self.form if param not in filled), key=lambda param: param.floats)


def drafts_of(verb: Verb) -> list[Draft]:
    return [Draft(verb, form) for form in verb.forms]


def drafts_about(verb: Verb, kinds: set[str], id: str) -> Iterator[Draft]:
    """With a thing already in the first place that takes it. A place that one's piece is sent to starts no order."""
    for form in verb.forms:
        follows_a_piece = False
        for param in (param for param in form if not param.floats):
            things = [kind for kind in param.kinds if isinstance(kind, Thing)]
            if kind := next((kind for kind in things if kind.kind in kinds), None):
                if kind.is_own or not follows_a_piece:
                    yield Draft(verb, form, ((param, kind, id),), last=param if param is form[0] else None)
                break
            follows_a_piece |= any(kind.is_own for kind in things)
