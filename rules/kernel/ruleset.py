"""What a game must provide to be hosted."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol, TypeVar

from rules.kernel.army_lists import ArmyLists
from rules.kernel.chronicle import Chronicle
from rules.kernel.dice import Dice
from rules.kernel.engagements import Battlefield, Engagement, Result
from rules.kernel.events import Event
from rules.kernel.extras import Affair, Figure, Option
from rules.kernel.languages import Phrase
from rules.kernel.latecomers import Latecomers
from rules.kernel.report import Report
from rules.kernel.scene import Scene
from rules.kernel.seats import Seat, SeatId
from rules.kernel.shortcuts import Shortcut
from rules.kernel.verbs import Order, Things, Verb
from rules.kernel.workshop import Workshop

State = TypeVar("State")
View = TypeVar("View")
Scenario = TypeVar("Scenario")

Sheets = Mapping[SeatId, Sequence[Order]]
Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Window:
    """The time allowed for a step that is played away from the mail, in place of the schedule's."""

    days: int
    # Weekdays ("thu") or ISO dates. If one is still to come, the window ends the day after the next instead.
    meetings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Step:
    """What is open: one turn of the service, with one deadline. It is public."""

    name: str  # keys the dice, so it is never translated and never comes twice: "year 1 month 3"
    kind: str  # decides which verbs are open
    label: str  # for players, in the language being spoken
    awaits: tuple[SeatId, ...]
    share: float = 1.0  # of the schedule's usual time
    window: Window | None = None  # it closes as soon as nobody is awaited, and silence there is no fault of ours
    needs_referee: bool = False  # it cannot be resolved until the referee has acted
    winners: tuple[SeatId, ...] | None = None  # set once the game is over; empty if nobody won
    ending: str = ""  # then a code for how it ended, such as "rout"

    @property
    def is_over(self) -> bool:
        return self.winners is not None


@dataclass(frozen=True)
class Remark:
    """What `check` has to say. An error refuses the line."""

    order: Order | None  # None for the sheet as a whole
    severity: Severity
    cause: str
    fix: str = ""


class Ruleset(Protocol[State, View, Scenario]):
    """One game. It is found through the `vedette.rulesets` entry point.

    State, View and Scenario are msgspec structs. Whatever reaches a player is made from a view and told events.
    """

    name: str
    state_type: type[State]
    scenario_type: type[Scenario]
    events: Sequence[type[Event]]
    verbs: Sequence[Verb]
    step_names: Mapping[str, Phrase] = {}  # by kind, to say when a verb is open: "in late winter"
    overrides: Sequence[Verb] = ()  # the referee's verbs, carried out by `react`
    title: Phrase | None = None  # with none, its name
    summary: Phrase | None = None  # a sentence or two, for someone choosing a game
    rulebook: Path | None = None  # a folder of Markdown chapters that README.md lists, with the French in `fr/`
    scenarios: Path | None = None  # a folder of TOML files, offered by their names beside Vedette's own
    borrowed_books: Mapping[str, Path] = {}  # by name: the other rulebooks whose rules it cites
    options: Sequence[Option] = ()
    workshop: Workshop | None = None  # to paint a scenario's map
    army_lists: ArmyLists | None = None  # to load an army from a spreadsheet
    latecomers: Latecomers | None = None  # to add a seat in mid-campaign
    chronicle: Chronicle | None = None  # its events in words, for the audit log
    takes_turns: bool = False  # one side moves at a time, so a new campaign closes a turn as soon as it is READY
    # What RESIGN does, in a sentence, if it puts the side out of the game. With none, a caretaker takes the seat.
    surrender: Phrase | None = None
    battlefield: Battlefield | None = None  # to play another game's battles

    def seat_counts(self, scenario: Scenario) -> range:
        """How many seats the scenario takes."""

    def vet(self, scenario: Scenario) -> None:
        """Raises ScenarioError for what this installation lacks, such as a host. A journal's scenario is not vetted."""
        return

    def length(self, scenario: Scenario, seats: int) -> float | None:
        """The sum of its steps' shares if it runs to its end, from which an end date is projected."""
        return None

    def scenario_of(self, view: View) -> Scenario | None:
        """What the game was set up with, so that its players can be shown the values of its `options`."""
        return None

    def blank(self) -> State:
        """The state before any event."""

    def setup(self, scenario: Scenario, seats: Sequence[Seat], dice: Dice) -> Iterator[Event]:
        """The opening events. They hold the whole scenario, so a campaign never rereads a file."""

    def begin(self, state: State, dice: Dice) -> Iterator[Event]:
        """The rest of the set-up, for a game that needs the opening events applied first."""
        return iter(())

    def apply(self, state: State, event: Event) -> None:
        """The only code that changes state: in place, and without dice, tables or decisions."""
        event.apply(state)

    def step(self, state: State) -> Step: ...

    def resolve(self, state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
        """The step's events. Each is applied before the next is asked for. Every order gets a Verdict."""

    def react(self, state: State, seat: str, act: Order) -> Iterator[Event]:
        """The events of an act that cannot wait for the deadline: an `at_once` verb, or an override."""
        return iter(())

    def resign(self, state: State, seat: SeatId) -> Iterator[Event]:
        """For a game with a `surrender`: puts the side out, at once. Nothing, if it is out already."""
        return iter(())

    def faults(self, state: State) -> Iterable[str]:
        """Why no play could lead to this state. An override that brings a new fault is refused with its words."""
        return ()

    def reconfigure(self, state: State, scenario: Scenario) -> Iterator[Event]:
        """Puts in force, from the next step, the options that may change in play. Raises ValueError with a cause."""
        return iter(())

    def recall(self, state: State, annulled: Sequence[Event]) -> Iterator[Event]:
        """As a step opens after an annulment: brings back what was settled away from the dice, if it still applies."""
        return iter(())

    def engagements(self, state: State) -> Sequence[Engagement]:
        """The battles of the open step that wait to be played as games of their own. The step has a window."""
        return ()

    def settle(self, state: State, engagement: str, result: Result) -> Iterator[Event]:
        """Takes in the result of one of the `engagements`, by its id."""
        return iter(())

    def fall_back(self, state: State, engagement: str) -> Iterator[Event]:
        """One of the `engagements` will not be played as a game after all, and must no longer be offered."""
        return iter(())

    def end(self, state: State) -> Iterator[Event]:
        """Ends the game now, on the scores as they stand."""
        return iter(())

    def view(self, state: State, viewer: str) -> View:
        """What a seat, PUBLIC or the REFEREE knows. It is only good until the next event is applied."""

    def things(self, view: View) -> Things:
        """What the viewer's orders may name, seats included."""

    def targets(self, view: View, begun: Order, kind: str) -> Sequence[str] | None:
        """The things of that kind that an unfinished order will probably take next; None if any might do."""
        return None

    def shortcuts(self, view: View, sheet: Sequence[Order], subject: str) -> Sequence[Shortcut] | None:
        """What is worth doing with a piece or an area that was tapped; None to offer the bare verbs."""
        return None

    def template(self, view: View) -> Sequence[str] | None:
        """Lines for a player to fill in, with "..." for a gap; None for each routine verb with each piece."""
        return None

    def check(self, view: View, sheet: Sequence[Order]) -> Iterable[Remark]: ...

    def report(self, view: View, events: Sequence[Event]) -> Report:
        """From the events told since the last report. The service adds deadline, template and footer."""

    def notice(self, view: View, events: Sequence[Event]) -> Report | None:
        """Word between two reports: of the events that `react` told, and of what the viewer still owes."""
        return None

    def scene(self, view: View, sheet: Sequence[Order]) -> Scene: ...

    def figures(self, view: View) -> Sequence[Figure]:
        return ()

    def affairs(self, view: View) -> Sequence[Affair]:
        return ()

    def bot(self, view: View, rng: random.Random) -> str:
        """A sensible sheet, as order text."""

    def caretaker(self, view: View) -> str:
        """A sheet for a seat whose player is away: it keeps what it has, and starts nothing."""
        return ""

    def disguise(self, state: State, seat: SeatId, rng: random.Random) -> None:
        """For the conformance suite: change, in place, everything that the seat cannot see."""
