"""Why an order went as it did. One table of reasons gives the verdict, the receipt's remark and the report's line."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.kernel.events import Outcome, Throw, Verdict
from rules.kernel.languages import Phrase, lazy
from rules.kernel.report import Item, Tone
from rules.kernel.ruleset import Remark, Severity
from rules.kernel.seats import SeatId
from rules.kernel.verbs import Order

_BADGES = {"done": lazy("Done"), "waiting": lazy("Waiting"), "failed": lazy("Failed"), "skipped": lazy("Skipped")}
_TONES: dict[Outcome, Tone] = {"done": "good", "waiting": "warning", "failed": "bad", "skipped": "warning"}


class Impossible(Exception):
    """An order cannot be carried out. It is raised before the order has changed anything, with a verdict's facts."""

    def __init__(self, reason: str, **facts: str | int) -> None:
        self.reason, self.facts = reason, facts


class Reason(NamedTuple):
    rule: str
    outcome: Outcome
    severity: Severity | None  # on a receipt that foresees it; with none, the receipt is silent
    text: Phrase  # the names in braces are its facts
    fix: Phrase | None = None


def done(rule: str, text: Phrase, severity: Severity | None = "note") -> Reason:
    return Reason(rule, "done", severity, text)


def failed(rule: str, text: Phrase, fix: Phrase | None = None) -> Reason:
    """It was tried, and came to nothing."""
    return Reason(rule, "failed", "warning", text, fix)


def doubted(rule: str, text: Phrase, fix: Phrase | None = None) -> Reason:
    """The line stays on the sheet, since a change to another may mend it."""
    return Reason(rule, "skipped", "warning", text, fix)


def refused(rule: str, text: Phrase, fix: Phrase | None = None) -> Reason:
    """A receipt turns the line down."""
    return Reason(rule, "skipped", "error", text, fix)


class Reasons(dict[str, Reason]):
    """By code. Where a method takes `worded`, those are the facts that need more than `str`, such as a place's name."""

    def verdict(
        self, seat: SeatId, order: Order, code: str, /, rolls: tuple[Throw, ...] = (), **facts: str | int
    ) -> Verdict:
        rule, outcome = self[code].rule, self[code].outcome
        return Verdict(
            audience=(seat,), rolls=rolls, order=order.line, outcome=outcome, reason=code, rule=rule, facts=facts
        )

    def explain(self, verdict: Verdict, worded: Mapping[str, str] = {}) -> str:
        return self[verdict.reason].text(**{**verdict.facts, **worded})

    def remarks(self, order: Order, verdict: Verdict, worded: Mapping[str, str] = {}) -> Iterator[Remark]:
        """What a receipt says of a verdict that it foresees."""
        reason = self[verdict.reason]
        if reason.severity:
            fix = reason.fix(**{**verdict.facts, **worded}) if reason.fix else ""
            yield Remark(order, reason.severity, self.explain(verdict, worded), fix)


def verdict_item(verdict: Verdict, text: str, order: str) -> Item:
    """`order` is the line as its player reads it. Only an order that went wrong cites its rule."""
    return Item(
        text,
        order=order,
        badge=_BADGES[verdict.outcome](),
        tone=_TONES[verdict.outcome],
        rolls=verdict.rolls,
        rule="" if verdict.outcome == "done" else verdict.rule,
    )
