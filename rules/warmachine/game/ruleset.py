"""The War Machine game, as the kernel sees it."""

from pathlib import Path

from rules.kernel.ruleset import Ruleset
from rules.warmachine.game.battlefield import BATTLEFIELD
from rules.warmachine.game.bot import bot, caretaker
from rules.warmachine.game.check import check
from rules.warmachine.game.chronicle import CHRONICLE
from rules.warmachine.game.disguise import disguise
from rules.warmachine.game.events import EVENTS
from rules.warmachine.game.faults import faults
from rules.warmachine.game.options import OPTIONS, reconfigure, scenario_of
from rules.warmachine.game.overrides.deeds import REFEREEING
from rules.warmachine.game.overrides.events import DECREES
from rules.warmachine.game.overrides.verbs import OVERRIDES
from rules.warmachine.game.overrides.words import notice
from rules.warmachine.game.report import SUMMARY, TITLE, figures, report
from rules.warmachine.game.scenario import Scenario
from rules.warmachine.game.scene import scene
from rules.warmachine.game.setup import begin, setup
from rules.warmachine.game.shortcuts import shortcuts
from rules.warmachine.game.state import State
from rules.warmachine.game.things import targets, things
from rules.warmachine.game.verbs import VERBS
from rules.warmachine.game.victory import end, resign, step
from rules.warmachine.game.view import View, view
from rules.warmachine.game.week import resolve
from rules.warmachine.texts import lazy


class WarMachine(Ruleset[State, View, Scenario]):
    name = "warmachine"
    state_type = State
    scenario_type = Scenario
    events = (*EVENTS, *DECREES)
    verbs = VERBS
    overrides = OVERRIDES
    title = staticmethod(TITLE)
    summary = staticmethod(SUMMARY)
    surrender = staticmethod(lazy("The war ends at once, and the other side wins it."))
    rulebook = Path(__file__).parents[1] / "rulebook"
    options = OPTIONS
    chronicle = CHRONICLE
    battlefield = BATTLEFIELD

    scenario_of = staticmethod(scenario_of)
    setup = staticmethod(setup)
    begin = staticmethod(begin)
    step = staticmethod(step)
    resolve = staticmethod(resolve)
    react = staticmethod(REFEREEING.react)
    resign = staticmethod(resign)
    faults = staticmethod(faults)
    reconfigure = staticmethod(reconfigure)
    end = staticmethod(end)
    view = staticmethod(view)
    things = staticmethod(things)
    targets = staticmethod(targets)
    shortcuts = staticmethod(shortcuts)
    check = staticmethod(check)
    report = staticmethod(report)
    notice = staticmethod(notice)
    scene = staticmethod(scene)
    figures = staticmethod(figures)
    bot = staticmethod(bot)
    caretaker = staticmethod(caretaker)
    disguise = staticmethod(disguise)

    def seat_counts(self, scenario: Scenario) -> range:
        return range(2, 3)

    def vet(self, scenario: Scenario) -> None:
        scenario.vet()

    def length(self, scenario: Scenario, seats: int) -> float:
        return scenario.turns

    def blank(self) -> State:
        return State()


WARMACHINE = WarMachine()
