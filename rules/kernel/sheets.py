"""A seat's order sheet, and how a message amends it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.kernel import help
from rules.kernel.languages import _, lazy, spoken
from rules.kernel.parser import MAX_LINE, Misread, Parser
from rules.kernel.ruleset import Remark, Ruleset, Severity
from rules.kernel.verbs import Choice, Order, Param, Thing, Verb, Word
from rules.kernel.words import clean, tokens

MAX_LINES = 5_000

CLEAR = Verb(Word("CLEAR", "EFFACER"), ((),), lazy("Removes every line from your sheet."), ("CLEAR",))


def cancel_verb(verbs: Sequence[Verb]) -> Verb:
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


@dataclass(frozen=True, eq=False)
class _CancelSlot(Order):
    target: tuple[object, ...]


class TooManyLines(ValueError):
    """Nothing of the message was read."""


@dataclass(frozen=True)
class Problem:
    line: str  # as it was typed, or as it stands on the sheet; empty if it concerns the whole sheet
    severity: Severity  # a line with an error was refused
    cause: str
    fix: str = ""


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
        self._typed = Parser([*service_verbs, *self.sheet_verbs, *ruleset.verbs], self.things)
        self._stored = Parser([*service_verbs, *self.sheet_verbs, *ruleset.verbs])

    def spell(self, order: Order | str) -> str:
        """An order or canonical line as a player reads it, in the language being spoken."""
        return (self._stored.stored(order) if isinstance(order, str) else order).written(spoken(), self.things)

    def template(self) -> list[str]:
        return help.template(self.open_verbs, self.things)

    def amend(self, sheet: Iterable[str], message: Sequence[str]) -> Amendment:
        """`sheet` is canonical lines; `message` is lines as they were typed."""
        if sum(1 for line in message if line.strip()) > MAX_LINES:
            raise TooManyLines(_("A message may hold at most {most} lines. None of these was read.", most=MAX_LINES))
        before = [self._stored.stored(line) for line in sheet]
        reading = Amendment(before)
        typed = self._read(message, reading)

        # Refusing a line brings back the one it replaced, which can undo another: go round until all that is new holds.
        while True:
            amendment = self._merge(before, typed)
            remarks = list(self.ruleset.check(self.view, [*amendment.sheet, *amendment.acts]))
            refusals = {r.order: r for r in reversed(remarks) if r.severity == "error" and r.order and r.order in typed}
            if not refusals:
                break
            for order, remark in reversed(refusals.items()):
                reading.problems.append(Problem(typed.pop(order), "error", remark.cause, remark.fix))
        if len(amendment.sheet) > MAX_LINES:
            raise TooManyLines(_("A sheet may hold at most {most} lines. None of these was added.", most=MAX_LINES))

        amendment.requests, amendment.ignored = reading.requests, reading.ignored
        amendment.problems = [*reading.problems, *amendment.problems, *map(self._advice, remarks)]
        return amendment

    def _read(self, message: Sequence[str], reading: Amendment) -> dict[Order, str]:
        typed = {}
        for line in map(clean, message):
            orders = self._cancelled_line(line) or self._typed.read(line)
            if orders is None:
                reading.ignored.append(line)
            elif isinstance(orders, Misread):
                severity: Severity = "warning" if orders.is_prose else "error"
                reading.problems.append(Problem(line, severity, orders.cause, orders.fix))
            elif orders and not orders[0].declaration.is_open(self.step_kind):
                cause = _("{verb} cannot be ordered this turn.", verb=orders[0].declaration.word)
                reading.problems.append(Problem(line, "error", cause, _("Send HELP for the orders that can.")))
            elif orders and orders[0].declaration in self._service_verbs:
                reading.requests += orders
            else:
                typed.update(dict.fromkeys(orders, line))
        return typed

    def _cancelled_line(self, line: str) -> list[Order] | None:
        """CANCEL followed by a whole order takes off that order's slot, and no other line."""
        words = tokens(line[:MAX_LINE])
        if len(words) < 4 or words[0].key not in self._cancel.word.keys:
            return None
        orders = self._typed.read(words[1].source)
        if not isinstance(orders, list) or not all(order.declaration in self.ruleset.verbs for order in orders):
            return None
        return [_CancelSlot(self._cancel, (), order.slot) for order in orders]

    def _merge(self, before: list[Order], typed: dict[Order, str]) -> Amendment:
        amendment = Amendment([])
        # Each place on the sheet holds the lines that stand there, so that a slot is refilled where it was.
        places = [[order] for order in before]
        places_of: dict[tuple[object, ...], list[list[Order]]] = {}
        for place in places:
            places_of.setdefault(place[0].slot, []).append(place)
        written: set[tuple[object, ...]] = set()

        for order, line in typed.items():
            if order.declaration in self.sheet_verbs:
                gone = [old for place in places for old in place if _cancels(order, old)]
                for place in places:
                    place[:] = [old for old in place if not _cancels(order, old)]
                places = [place for place in places if place]
                places_of = {slot: kept for slot, all in places_of.items() if (kept := [p for p in all if p])}
                amendment.cancelled += gone
                if not gone and order.declaration is not CLEAR:
                    amendment.problems.append(Problem(line, "note", _("No line on your sheet matches this.")))
            elif order.declaration.at_once:
                amendment.acts.append(order)
            elif order.declaration.repeats and order.slot in written and order.slot in places_of:
                old_places = [place for place in places_of[order.slot] if not place]
                if not old_places:
                    old_places.append([])
                    places += old_places
                    places_of[order.slot] += old_places
                old_places[0].append(order)
            else:
                if order.slot not in places_of:
                    places.append([])
                    places_of[order.slot] = [places[-1]]
                for place in places_of[order.slot]:
                    amendment.replaced += place
                    place.clear()
                places_of[order.slot][0].append(order)
                written.add(order.slot)

        amendment.sheet = [order for place in places for order in place]
        amendment.accepted = [order for order in amendment.sheet if order in typed]
        standing = set(amendment.lines)
        amendment.replaced = [order for order in amendment.replaced if order.line not in standing]
        amendment.cancelled = [order for order in amendment.cancelled if order.line not in standing]
        return amendment

    def _advice(self, remark: Remark) -> Problem:
        """An earlier line that no longer holds stays on the sheet: only its author takes it off."""
        severity: Severity = "warning" if remark.severity == "error" else remark.severity
        return Problem(self.spell(remark.order) if remark.order else "", severity, remark.cause, remark.fix)


def _cancels(cancel: Order, order: Order) -> bool:
    if isinstance(cancel, _CancelSlot):
        return order.slot == cancel.target
    subject = str(order.parts[0][2]) if order.parts else ""
    return cancel["verb"] in ("", order.verb) and cancel["subject"] in ("", subject)
