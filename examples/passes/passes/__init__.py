"""Three Passes: two sides share out their companies in secret. The smallest game that Vedette can host."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from passes import game, orders, papers
from passes.game import Scenario, State, View
from passes.texts import _, lazy
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.ruleset import Ruleset, Step
from rules.kernel.seats import Seat, SeatId


class Passes(Ruleset[State, View, Scenario]):
    name = "passes"
    title = staticmethod(lazy("Three Passes"))
    state_type, scenario_type = State, Scenario
    events = game.Mustered, game.Sent, game.Fought, game.WeekEnded
    verbs = (orders.SEND,)
    rulebook = Path(__file__).parent / "rulebook"
    scenarios = Path(__file__).parent / "scenarios"

    resolve = staticmethod(game.resolve)
    view = staticmethod(game.view)
    things = staticmethod(orders.things)
    check = staticmethod(orders.check)
    bot = staticmethod(orders.bot)
    report = staticmethod(papers.report)
    scene = staticmethod(papers.scene)

    def seat_counts(self, scenario: Scenario) -> range:
        return range(2, 3)

    def blank(self) -> State:
        return State()

    def setup(self, scenario: Scenario, seats: Sequence[Seat], dice: Dice) -> Iterator[Event]:
        yield game.Mustered(scenario=scenario, names={seat.id: seat.name for seat in seats})

    def step(self, state: State) -> Step:
        if state.week > state.scenario.weeks:
            return Step("end", "end", _("The end"), awaits=(), winners=game.ahead(state.scores))
        return Step(f"week {state.week}", "week", _("Week {n}", n=state.week), awaits=tuple(state.names))

    def disguise(self, state: State, seat: SeatId, rng: random.Random) -> None:
        for other in state.reserves.keys() - {seat}:
            state.reserves[other] += rng.randint(1, 9)


PASSES = Passes()
