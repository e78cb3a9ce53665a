"""A tiny game for testing the service: each seat bids from a hidden purse, and a die is added to its score.

With `duel`, the first round is a window in which the first two seats report who won a duel.
"""

from collections.abc import Sequence

import msgspec

from rules.kernel.dice import D6
from rules.kernel.events import EVERYONE, Event, Verdict
from rules.kernel.report import Lines, MapHere, Paragraph, Report, Section
from rules.kernel.ruleset import Remark, Ruleset, Step, Window
from rules.kernel.scene import Scene
from rules.kernel.verbs import SEAT, Named, Number, Param, Verb, Word

BID = Verb(Word("BID", "MISER"), ((Param("coins", Number(0, 999)),),), lambda: "Bids coins.", ("BID 3",), slot=("bid",))
SPY = Verb(Word("SPY", "ESPIONNER"), ((Param("seat", SEAT),),), lambda: "Does nothing.")
YIELD = Verb(Word("YIELD", "CÉDER"), ((),), lambda: "Ends the game now.", at_once=True)
BEG = Verb(Word("BEG", "MENDIER"), ((),), lambda: "Gains a coin now.", at_once=True)
WON = Verb(Word("WON", "GAGNÉ"), ((Param("seat", SEAT),),), lambda: "Names a winner.", when=("duel",), at_once=True)
AGREE = Verb(Word("AGREE", "ACCORD"), ((),), lambda: "Agrees.", when=("duel",), at_once=True)
AWARD = Verb(Word("AWARD", "ATTRIBUER"), ((Param("seat", SEAT),),), lambda: "Settles the duel.", when=("duel",))
DUELLISTS = ("S1", "S2")
CURSED_BID = 13  # makes the rules raise


class Scenario(msgspec.Struct, forbid_unknown_fields=True):
    rounds: int = 5
    one_at_a_time: bool = False
    duel: str = ""  # "tabletop" or "referee"


class State(msgspec.Struct):
    scenario: Scenario = msgspec.field(default_factory=Scenario)
    names: dict[str, str] = {}
    purses: dict[str, int] = {}
    scores: dict[str, int] = {}
    round: int = 1
    claims: dict[str, str] = {}  # the winner, by who says so


class View(msgspec.Struct):
    round: int
    names: dict[str, str]
    purse: int | None
    viewer: str
    claims: dict[str, str]


class Dealt(Event, frozen=True, kw_only=True, tag="toy.dealt"):
    scenario: Scenario
    names: dict[str, str]


class Scored(Event, frozen=True, kw_only=True, tag="toy.scored"):
    seat: str
    spent: int
    points: int


class RoundBegan(Event, frozen=True, kw_only=True, tag="toy.round_began"):
    round: int


class Claimed(Event, frozen=True, kw_only=True, tag="toy.claimed"):
    by: str
    winner: str


class DuelWon(Event, frozen=True, kw_only=True, tag="toy.duel_won"):
    winner: str


def duel_step(state):
    claims, by_referee = state.claims, state.scenario.duel == "referee"
    is_ruled = "referee" in claims
    awaits = () if is_ruled or by_referee else tuple(seat for seat in DUELLISTS if seat not in claims)
    needs_referee = not is_ruled and (by_referee or len(set(claims.values())) > 1)
    return Step("duel", "duel", "The duel", awaits, window=Window(7), needs_referee=needs_referee)


class Toy(Ruleset):
    name = "toy"
    state_type, scenario_type = State, Scenario
    events = (Dealt, Scored, RoundBegan, Claimed, DuelWon)
    verbs: Sequence[Verb] = (BID, SPY, YIELD, BEG, WON, AGREE)
    overrides = (AWARD,)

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
            case Claimed():
                state.claims[event.by] = event.winner

    def step(self, state):
        seats, name = tuple(state.names), f"round {state.round}"
        if state.round > state.scenario.rounds:
            return Step(name, "end", "The end", (), winners=(max(seats, key=state.scores.get),))
        if state.scenario.duel and state.round == 1:
            return duel_step(state)
        awaits = (seats[(state.round - 1) % len(seats)],) if state.scenario.one_at_a_time else seats
        return Step(name, "round", name.capitalize(), awaits)

    def resolve(self, state, sheets, dice):
        step = self.step(state)
        if step.window and state.claims:
            yield DuelWon(audience=EVERYONE, winner=state.claims.get("referee", min(state.claims.values())))
        for seat in () if step.window else step.awaits:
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
        elif act.verb != "YIELD":
            yield Claimed(audience=DUELLISTS, by=seat, winner=act["seat"] or next(iter(state.claims.values())))
        else:
            yield RoundBegan(audience=EVERYONE, round=state.scenario.rounds + 1)

    def end(self, state):
        yield RoundBegan(audience=EVERYONE, round=state.scenario.rounds + 1)

    def view(self, state, viewer):
        claims = state.claims if viewer in (*DUELLISTS, "referee") else {}
        return View(state.round, state.names, state.purses.get(viewer), viewer, claims)

    def things(self, view):
        return {"seat": {seat: Named(name) for seat, name in view.names.items()}}

    def check(self, view, sheet):
        for order in sheet:
            if order.verb == "AGREE" and not view.claims:
                yield Remark(order, "error", "Nobody has named a winner.")
            if order.verb in ("WON", "AWARD") and order["seat"] not in DUELLISTS:
                yield Remark(order, "error", "That seat did not fight.")
            if (order.number("coins") or 0) > (view.purse or 0):
                yield Remark(order, "error", "You cannot afford it.", "Bid less.")

    def report(self, view, events):
        sections = Section("Purse", (Paragraph(f"You have {view.purse} coins."),)), Section("Map", (MapHere(),))
        news = (Paragraph(f"{view.names[e.winner]} won the duel.") for e in events if isinstance(e, DuelWon))
        return Report(f"Round {view.round}", sections, gazette=tuple(news))

    def notice(self, view, events):
        claims = [event for event in events if isinstance(event, Claimed)]
        blocks = [Paragraph(f"{view.names.get(e.by, e.by)} names {view.names[e.winner]}.") for e in claims]
        if view.viewer not in view.claims and "referee" not in view.claims:
            blocks += [Paragraph("Who won?"), Lines(("AWARD ..." if view.viewer == "referee" else "WON ...",))]
        return Report("The duel", (Section("Duel", tuple(blocks)),)) if blocks and view.round == 1 else None

    def scene(self, view, sheet):
        return Scene(title=f"Round {view.round}")

    def bot(self, view, rng):
        return f"BID {min(view.purse, rng.randint(1, 3))}"

    def disguise(self, state, seat, rng):
        state.purses |= {other: rng.randint(0, 20) for other in state.purses if other != seat}


TOY = Toy()
