"""Two variants of the toy game. In a feud, round 2 is a window of battles; a joust plays them."""

import msgspec

from rules.kernel.engagements import Contingent, Engagement, Result
from rules.kernel.events import Event
from rules.kernel.report import Paragraph, Report, Section
from rules.kernel.ruleset import Step, Window
from rules.kernel.verbs import Verb, Word
from tests import toy

FLEE = Verb(Word("FLEE", "FUIR"), ((),), lambda: "Leaves the field.", when=("battles",), at_once=True)
PLACES = {"ford": ("S2", "S1"), "hill": ("S3", "S4")}  # the attacker and the defender, if the game has them


class Scenario(toy.Scenario):
    host: str = "joust"


class State(toy.State):
    scenario: Scenario = msgspec.field(default_factory=Scenario)
    fought: dict[str, Result | None] = {}


class Declared(toy.Dealt, frozen=True, kw_only=True, tag="feud.declared"):
    scenario: Scenario


class Fought(Event, frozen=True, kw_only=True, tag="feud.fought"):
    place: str
    result: Result | None = None


class Feud(toy.Toy):
    name = "feud"
    state_type, scenario_type = State, Scenario
    events = (*toy.Toy.events, Declared, Fought)
    verbs = (*toy.Toy.verbs, FLEE)

    def blank(self):
        return State()

    def setup(self, scenario, seats, dice):
        yield Declared(scenario=scenario, names={seat.id: seat.name for seat in seats})

    def apply(self, state, event):
        if isinstance(event, Fought):
            state.fought[event.place] = event.result
        super().apply(state, event)

    def step(self, state):
        return Step("round 2", "battles", "Battles", (), window=Window(7)) if state.round == 2 else super().step(state)

    def engagements(self, state):
        return [
            Engagement(
                id=place,
                host=state.scenario.host,
                sides=tuple(Contingent(seat=seat, worth=100) for seat in sides),
                place=place.title(),
            )
            for place, sides in PLACES.items()
            if place not in state.fought and set(sides) <= set(state.names)
        ]

    def settle(self, state, engagement, result):
        yield Fought(audience=PLACES[engagement], place=engagement, result=result)

    def fall_back(self, state, engagement):
        return self.settle(state, engagement, None)

    def react(self, state, seat, act):
        if act.verb != FLEE.name:
            return super().react(state, seat, act)
        return self.fall_back(state, next(place for place, sides in PLACES.items() if seat in sides))

    def notice(self, view, events):
        news = tuple(Paragraph(f"The fight at the {e.place} is over.") for e in events if isinstance(e, Fought))
        return Report("Battles", (Section("", news),)) if news else None


class Lists:
    """Each side bids twice, in turn, and loses as many per cent as it has spent."""

    def scenario(self, engagement):
        return toy.Scenario(rounds=4, one_at_a_time=True)

    def result(self, state):
        winner = list(state.names).index(JOUST.step(state).winners[0])
        return Result(winner=winner, scale="minor", losses=tuple(20 - purse for purse in state.purses.values()))


class Joust(toy.Toy):
    name = "joust"
    battlefield = Lists()

    def length(self, scenario, seats):
        return scenario.rounds


FEUD, JOUST = Feud(), Joust()


def install(site):
    """Into the folder that `install_toy` returns."""
    entries = "[vedette.rulesets]\nfeud = tests.battles.toys:FEUD\njoust = tests.battles.toys:JOUST\n"
    (package := site / "feud-1.dist-info").mkdir(exist_ok=True)
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: feud\nVersion: 1\n")
    (package / "entry_points.txt").write_text(entries)
    return site
