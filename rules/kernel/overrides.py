"""The referee's overrides. Each is tried on a copy of the state, so that what is checked is what will be done."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import msgspec

from rules.kernel.events import Event
from rules.kernel.languages import Phrase, _, lazy
from rules.kernel.ruleset import Remark
from rules.kernel.verbs import Form, Order, Thing, Verb, Word

State = TypeVar("State")

# Every side has a U1, so the side comes first: "Red U1" as it is typed, S1U1 as it is stored.
# A bare U1 has the right shape too, so that its refusal can say what is missing.
PIECE = Thing(
    "piece",
    r"(S\d)?U\d{1,5}",
    lazy("unit"),
    lazy("There is no unit “{id}”. Put its side first, as in Red U1."),
    by_name=True,
)


def override(word: Word, help: Phrase, forms: tuple[Form, ...], *examples: str, when: tuple[str, ...] = ()) -> Verb:
    return Verb(word, forms, help, examples, when=when, at_once=True)


class Refusal(Exception):
    def __init__(self, cause: str, fix: str = "") -> None:
        self.cause, self.fix = cause, fix


@dataclass(frozen=True)
class Caution:
    """The override goes ahead, but the referee should know."""

    cause: str
    fix: str = ""


# What an override does. Each event is applied to the copy as it comes, so a deed may raise Refusal half way.
Deed = Iterator[Event | Caution]


def copied(state: State) -> State:
    return msgspec.json.decode(msgspec.json.encode(state), type=type(state))


@dataclass
class Rehearsal(Generic[State]):
    state: State
    events: list[Event] = field(default_factory=list)
    cautions: list[Caution] = field(default_factory=list)

    def play(self, deed: Iterable[Event | Caution]) -> None:
        for outcome in deed:
            if isinstance(outcome, Caution):
                self.cautions.append(outcome)
            else:
                outcome.apply(self.state)
                self.events.append(outcome)


@dataclass(frozen=True)
class Overrides(Generic[State]):
    deeds: Mapping[str, Callable[[State, Order], Deed]]  # by verb
    # What follows any deed, such as a new look round, from the states before and after it.
    aftermath: Callable[[State, State], Iterable[Event | Caution]] = lambda before, after: ()
    faults: Callable[[State], Iterable[str]] = lambda state: ()

    def rehearse(self, state: State, order: Order) -> Rehearsal[State]:
        """Raises Refusal. The state itself is left alone."""
        trial = Rehearsal(copied(state))
        trial.play(self.deeds[order.verb](trial.state, order))
        if msgspec.json.encode(trial.state) == msgspec.json.encode(state):  # == is blind to the order of a dict
            raise Refusal(_("This would change nothing."))
        trial.play(self.aftermath(state, trial.state))
        known = set(self.faults(state))
        if fault := next((fault for fault in self.faults(trial.state) if fault not in known), None):
            raise Refusal(_("The rules do not allow what would follow. {fault}", fault=fault))
        return trial

    def check(self, state: State, sheet: Sequence[Order]) -> Iterator[Remark]:
        """Each is judged against the game as it stands."""
        for order in sheet:
            try:
                cautions = self.rehearse(state, order).cautions
            except Refusal as refusal:
                yield Remark(order, "error", refusal.cause, refusal.fix)
            else:
                yield from (Remark(order, "warning", caution.cause, caution.fix) for caution in cautions)

    def react(self, state: State, seat: str, act: Order) -> Iterator[Event]:
        try:
            return iter(self.rehearse(state, act).events)
        except Refusal:
            return iter(())  # `check` has said why
