"""A tiny game for testing the service: each seat bids from a hidden purse, and a die is added to its score."""

from collections.abc import Sequence

import msgspec

from rules.kernel.dice import D6
from rules.kernel.events import EVERYONE, Event, Verdict
from rules.kernel.report import Paragraph, Report, Section
from rules.kernel.ruleset import Remark, Ruleset, Step
from rules.kernel.scene import Scene
from rules.kernel.verbs import SEAT, Named, Number, Param, Verb, Word

BID = Verb(Word("BID", "MISER"), ((Param("coins", Number(0, 999)),),), lambda: "Bids coins.", ("BID 3",), slot=("bid",))
SPY = Verb(Word("SPY", "ESPIONNER"), ((Param("seat", SEAT),),), lambda: "Does nothing.")
YIELD = Verb(Word("YIELD", "CÉDER"), ((),), lambda: "Ends the game now.", at_once=True)
BEG = Verb(Word("BEG", "MENDIER"), ((),), lambda: "Gains a coin now.", at_once=True)
CURSED_BID = 13  # makes the rules raise


class Scenario(msgspec.Struct, forbid_unknown_fields=True):
    rounds: int = 5
    one_at_a_time: bool = False


class State(msgspec.Struct):
    scenario: Scenario = msgspec.field(default_factory=Scenario)
    names: dict[str, str] = {}
    purses: dict[str, int] = {}
    scores: dict[str, int] = {}
    round: int = 1


class View(msgspec.Struct):
    round: int
    names: dict[str, str]
    purse: int | None


class Dealt(Event, frozen=True, kw_only=True, tag="toy.dealt"):
    scenario: Scenario
    names: dict[str, str]


class Scored(Event, frozen=True, kw_only=True, tag="toy.scored"):
    seat: str
    spent: int
    points: int


class RoundBegan(Event, frozen=True, kw_only=True, tag="toy.round_began"):
    round: int


class Toy(Ruleset):
    name = "toy"
    state_type, scenario_type = State, Scenario
    events = (Dealt, Scored, RoundBegan)
    verbs: Sequence[Verb] = (BID, SPY, YIELD, BEG)

    def seat_counts(self, scenario):
        return range(2, 7)

    def blank(self):
        return State()

    def setup(self, scenario, seats, dice):
        yield Dealt(scenario=scenario, names={seat.id: seat.name for seat in seats})

    def apply(self, state, event):
        match event:
            case Dealt():
                state.scenario, state.names = event.scenario, event.names
                state.purses, state.scores = dict.fromkeys(event.names, 20), dict.fromkeys(event.names, 0)
            case Scored():
                state.purses[event.seat] -= event.spent
                state.scores[event.seat] += event.points
            case RoundBegan():
                state.round = event.round

    def step(self, state):
        seats, name = tuple(state.names), f"round {state.round}"
        if state.round > state.scenario.rounds:
            return Step(name, "end", "The end", (), winners=(max(seats, key=state.scores.get),))
        awaits = (seats[(state.round - 1) % len(seats)],) if state.scenario.one_at_a_time else seats
        return Step(name, "round", name.capitalize(), awaits)

    def resolve(self, state, sheets, dice):
        for seat in self.step(state).awaits:
            bid = sum(order.number("coins") or 0 for order in sheets[seat])
            if bid == CURSED_BID:
                raise ZeroDivisionError("a bug in the rules")
            points = bid + dice.about(seat).roll(D6, "toy.luck")
            yield Scored(audience=(seat,), seat=seat, spent=bid, points=points)
            for order in sheets[seat]:
                yield Verdict(audience=(seat,), order=order.line, outcome="done", reason="bid", rule="toy.luck")
        yield RoundBegan(audience=EVERYONE, round=state.round + 1)

    def react(self, state, seat, act):
        if act.verb == "BEG":
            yield Scored(audience=(seat,), seat=seat, spent=-1, points=0)
        else:
            yield RoundBegan(audience=EVERYONE, round=state.scenario.rounds + 1)

    def view(self, state, viewer):
        return View(state.round, state.names, state.purses.get(viewer))

    def things(self, view):
        return {"seat": {seat: Named(name) for seat, name in view.names.items()}}

    def check(self, view, sheet):
        for order in sheet:
            if (order.number("coins") or 0) > view.purse:
                yield Remark(order, "error", "You cannot afford it.", "Bid less.")

    def report(self, view, events):
        return Report(f"Round {view.round}", (Section("Purse", (Paragraph(f"You have {view.purse} coins."),)),))

    def scene(self, view, sheet):
        return Scene(title=f"Round {view.round}")

    def bot(self, view, rng):
        return f"BID {min(view.purse, rng.randint(1, 3))}"

    def disguise(self, state, seat, rng):
        state.purses |= {other: rng.randint(0, 20) for other in state.purses if other != seat}


TOY = Toy()
