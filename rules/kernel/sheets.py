"""A seat's order sheet, and how a message amends it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import count
from typing import Any

from rules.kernel import help
from rules.kernel.continuations import Reading, whole_lines
from rules.kernel.drafts import CancelSlot, Draft, put_back, without
from rules.kernel.languages import _, lazy, one_of, spoken
from rules.kernel.parser import MAX_LINE, Misread, Parser
from rules.kernel.ruleset import Remark, Ruleset, Severity
from rules.kernel.verbs import Choice, Name, Order, Param, Thing, Verb, Word
from rules.kernel.words import clean, tokens

MAX_LINES = 5_000
_MAX_ROUNDS = 10  # of falling back on an earlier line: each checks the whole sheet again
_EVERYTHING = Word("ALL", "TOUT", "TOUS", "EVERYTHING")

CLEAR = Verb(Word("CLEAR", "EFFACER"), ((),), lazy("Removes every line from your sheet."), ("CLEAR",))


def cancel_verb(verbs: Sequence[Verb]) -> Verb:
    return _cancel_verb(tuple(verbs))


@lru_cache(maxsize=32)
def _cancel_verb(verbs: tuple[Verb, ...]) -> Verb:
    """CANCEL takes the ruleset's own verbs, and whatever they take first."""
    verb = Choice(*(verb.word for verb in verbs), noun=lazy("verb"))
    firsts = (kind for verb in verbs for form in verb.forms for param in form[:1] for kind in param.kinds)
    subject = Param("subject", *dict.fromkeys(kind for kind in firsts if isinstance(kind, Thing)))
    return Verb(
        Word("CANCEL", "ANNULER"),
        ((subject,), (Param("verb", verb), Param("subject", *subject.kinds, optional=True))),
        lazy(
            "Takes lines off your sheet: all with that subject, that verb or both, or the one order that you write out."
        ),
    )


class TooManyLines(ValueError):
    """Nothing of the message was read."""


@dataclass(frozen=True)
class Problem:
    line: str  # as it was typed, or as it stands on the sheet; empty if it concerns the whole sheet
    severity: Severity  # a line with an error was refused
    cause: str
    fix: str = ""
    meant: str = field(default="", compare=False)  # a line that could stand in its place
    number: int = field(default=0, compare=False)  # of its line, from 1, where a whole sheet was typed


@dataclass
class Amendment:
    """What a message did to a sheet."""

    sheet: list[Order]
    accepted: list[Order] = field(default_factory=list)  # the message's lines that are now on the sheet
    replaced: list[Order] = field(default_factory=list)
    cancelled: list[Order] = field(default_factory=list)
    acts: list[Order] = field(default_factory=list)  # for the ruleset's `react`
    requests: list[Order] = field(default_factory=list)  # the service's own verbs
    problems: list[Problem] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)  # prose
    doubtful: list[str] = field(default_factory=list)  # prose that seems to hold an order
    typed: dict[Order, str] = field(default_factory=dict)  # how each order that was not refused was written

    @property
    def lines(self) -> list[str]:
        return [order.line for order in self.sheet]


class Desk:
    """Reads one seat's orders, knowing only what that seat knows."""

    def __init__(
        self, ruleset: Ruleset[Any, Any, Any], view: object, step_kind: str, service_verbs: Sequence[Verb] = ()
    ) -> None:
        self.ruleset, self.view, self.step_kind = ruleset, view, step_kind
        self.things = ruleset.things(view)
        self.open_verbs = [verb for verb in ruleset.verbs if verb.is_open(step_kind)]
        self._cancel = cancel_verb(ruleset.verbs)
        self.sheet_verbs = (self._cancel, CLEAR)
        self._service_verbs = service_verbs
        self._verbs = [*service_verbs, *self.sheet_verbs, *ruleset.verbs]

    @cached_property
    def _typed(self) -> Parser:
        return Parser(self._verbs, self.things)

    @cached_property
    def _stored(self) -> Parser:
        return Parser(self._verbs)

    def spell(self, order: Order | str) -> str:
        """An order or canonical line as a player reads it, in the language being spoken."""
        return (self._stored.stored(order) if isinstance(order, str) else order).written(spoken(), self.things)

    def template(self) -> list[str]:
        lines = self.ruleset.template(self.view)
        return help.template(self.open_verbs, self.things) if lines is None else list(lines)

    def amend(self, sheet: Iterable[str], message: Sequence[str]) -> Amendment:
        """`sheet` is canonical lines; `message` is lines as they were typed."""
        reading = Amendment([self._stored.stored(line) for line in sheet])
        typed = self._read(message, reading, self._read_line)
        return self._settle(reading, typed, lambda: self._merge(reading.sheet, typed))

    def rewrite(self, sheet: Iterable[str], text: Sequence[str], *, is_in_doubt: bool = False) -> Amendment:
        """The text takes the place of the whole sheet.

        A line that is not understood may be any earlier order mistyped, so while there is one, none is taken off.
        """
        reading = Amendment([self._stored.stored(line) for line in sheet])
        # A line that stands must still be read when what it names has gone.
        known = {line: order for order in reading.sheet for line in (order.line, self.spell(order))}
        typed = self._read(
            text, reading, lambda line: [replace(known[line])] if line in known else self._read_line(line)
        )

        def merge() -> Amendment:
            has_faults = reading.ignored or any(problem.severity != "note" for problem in reading.problems)
            return self._overwrite(reading.sheet, typed, keeps=is_in_doubt or bool(has_faults))

        return self._settle(reading, typed, merge, standing=set(typed) - set(without(typed, reading.sheet)))

    def _settle(
        self,
        reading: Amendment,
        typed: dict[Order, str],
        merge: Callable[[], Amendment],
        standing: Collection[Order] = (),
    ) -> Amendment:
        # Refusing a line brings back the one it replaced, which can undo another: go round until all that is new holds.
        for rounds in count(1):
            amendment = merge()
            remarks = list(self.ruleset.check(self.view, [*amendment.sheet, *amendment.acts]))
            errors = (r for r in reversed(remarks) if r.severity == "error" and r.order not in standing)
            refusals = {r.order: r for r in errors if r.order and r.order in typed}
            if not refusals:
                break
            for order, remark in reversed(refusals.items()):
                reading.problems.append(Problem(typed.pop(order), "error", remark.cause, remark.fix))
            if rounds >= _MAX_ROUNDS:
                slots = {order.slot for order in refusals}
                cause = _("Too many later versions of this order were refused.")
                for order in [order for order in typed if order.slot in slots]:
                    reading.problems.append(Problem(typed.pop(order), "error", cause, _("Send only the one you mean.")))
        if len(amendment.sheet) > MAX_LINES:
            raise TooManyLines(_("A sheet may hold at most {most} lines. None of these was added.", most=MAX_LINES))

        amendment.requests, amendment.ignored = reading.requests, reading.ignored
        amendment.doubtful, amendment.typed = reading.doubtful, typed
        amendment.problems = [*reading.problems, *amendment.problems, *map(self._advice, remarks)]
        return amendment

    def _read(self, message: Sequence[str], reading: Amendment, read: Callable[[str], Reading]) -> dict[Order, str]:
        if sum(1 for line in message if line.strip()) > MAX_LINES:
            raise TooManyLines(_("A message may hold at most {most} lines. None of these was read.", most=MAX_LINES))
        typed = {}
        for whole in whole_lines(map(clean, message), read, self._typed.verbs):
            line, orders = whole.text, whole.reading
            if whole.is_joined:
                cause = _("This was on more than one line, and was read as one order.")
                fix = _("If you did not mean that, send the order again.")
                reading.problems.append(Problem(line, "note", cause, fix))
            if orders is None:
                reading.ignored.append(line)
            elif isinstance(orders, Misread):
                severity: Severity = "warning" if orders.is_prose else "error"
                reading.problems.append(Problem(line, severity, orders.cause, orders.fix, orders.meant))
                reading.doubtful += [line] * orders.is_prose
            elif orders and not orders[0].declaration.is_open(self.step_kind):
                cause = _("{verb} cannot be ordered this turn.", verb=orders[0].declaration.word)
                reading.problems.append(Problem(line, "error", cause, self._when(orders[0].declaration)))
            elif orders and orders[0].declaration in self._service_verbs:
                reading.requests += orders
            elif orders and _is_question(line, orders[0]):
                cause = _("This is a question, so it does nothing.")
                reading.problems.append(Problem(line, "error", cause, _("To order it, leave out the question mark.")))
            else:
                typed.update(dict.fromkeys(orders, line))
        return typed

    def _read_line(self, line: str) -> Reading:
        return self._cancelled_line(line) or self._cancels_all(line) or self._typed.read(line)

    def _when(self, verb: Verb) -> str:
        if times := [name() for kind, name in self.ruleset.step_names.items() if kind in verb.when]:
            return _("It is given {when}.", when=one_of(times))
        return _("Send HELP for the orders that can.")

    def _cancelled_line(self, line: str) -> list[Order] | None:
        """CANCEL followed by a whole order takes off that order's slot, and no other line."""
        words = tokens(line[:MAX_LINE])
        if len(words) < 4 or words[0].key not in self._cancel.word.keys:
            return None
        orders = self._typed.read(words[1].source)
        if not isinstance(orders, list) or not all(order.declaration in self.ruleset.verbs for order in orders):
            return None
        return [CancelSlot(self._cancel, (), order.slot) for order in orders]

    def _cancels_all(self, line: str) -> Misread | None:
        match [word.key for word in tokens(line[:MAX_LINE])]:
            case [verb, what] if verb in (*self._cancel.word.keys, *CLEAR.word.keys) and what in _EVERYTHING.keys:
                return Misread(_("“{word}” is not an order.", word=line), _("Did you mean {order}?", order=CLEAR.word))
        return None

    def _merge(self, before: list[Order], typed: dict[Order, str]) -> Amendment:
        amendment, draft = Amendment([]), Draft(before)
        for order, line in typed.items():
            if order.declaration in self.sheet_verbs:
                gone = draft.cancel(order)
                amendment.cancelled += gone
                if not gone and order.declaration is not CLEAR:
                    amendment.problems.append(Problem(line, "note", _("No line on your sheet matches this.")))
            elif order.declaration.at_once:
                amendment.acts.append(order)
            else:
                amendment.replaced += draft.write(order)

        amendment.sheet = draft.orders
        amendment.accepted = [order for order in amendment.sheet if order in typed]
        standing = set(amendment.lines)
        amendment.replaced = [order for order in amendment.replaced if order.line not in standing]
        amendment.cancelled = [order for order in amendment.cancelled if order.line not in standing]
        amendment.problems += self._swept_away(amendment)
        return amendment

    def _swept_away(self, amendment: Amendment) -> Iterator[Problem]:
        """Whoever corrects a unit's shot may not expect to lose the move that came before it."""
        given = {(order.slot, order.verb) for order in amendment.accepted}
        for order in amendment.replaced:
            if order.declaration.repeats and (order.slot, order.verb) not in given:
                cause = _(
                    "This is off your sheet: new lines for {piece} replace all its earlier ones.", piece=order.slot[-1]
                )
                yield Problem(self.spell(order), "warning", cause, _("To keep it, send all its lines again, in order."))

    def _overwrite(self, before: list[Order], typed: dict[Order, str], *, keeps: bool) -> Amendment:
        amendment = self._merge([], typed)
        for order in amendment.replaced:
            amendment.problems.append(Problem(typed[order], "warning", _("A later line replaces this one.")))
        amendment.accepted = without(amendment.sheet, before)
        gone, slots = without(before, amendment.sheet), {order.slot for order in amendment.accepted}
        amendment.replaced = [order for order in gone if order.slot in slots and not order.declaration.repeats]
        amendment.cancelled = without(gone, amendment.replaced)
        if keeps:
            kept, amendment.cancelled = amendment.cancelled, []
            amendment.sheet = put_back(amendment.sheet, kept, before)
            cause = _("This order stays on your sheet, since a line that may stand for it was not accepted.")
            fix = _("Put that line right, or delete it.")
            amendment.problems += [Problem(self.spell(order), "warning", cause, fix) for order in kept]
        return amendment

    def _advice(self, remark: Remark) -> Problem:
        """An earlier line that no longer holds stays on the sheet: only its author takes it off."""
        severity: Severity = "warning" if remark.severity == "error" else remark.severity
        return Problem(self.spell(remark.order) if remark.order else "", severity, remark.cause, remark.fix)


def _is_question(line: str, order: Order) -> bool:
    ends_with_name = any(isinstance(kind, Name) for _param, kind, _value in order.parts[-1:])
    return tokens(line)[0].source.rstrip(" !.").endswith("?") and not ends_with_name
