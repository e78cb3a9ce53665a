"""Empires, as the kernel sees it."""

from pathlib import Path

from rules.empires.affairs import affairs
from rules.empires.amendments import end, reconfigure
from rules.empires.army_lists import ARMY_LISTS
from rules.empires.bot import bot
from rules.empires.caretaker import caretaker
from rules.empires.check import check
from rules.empires.chronicle import CHRONICLE
from rules.empires.disguise import disguise
from rules.empires.facts import EVENTS
from rules.empires.faults import faults
from rules.empires.figures import figures
from rules.empires.latecomers import LATECOMERS
from rules.empires.options import OPTIONS, SUMMARY, TITLE, length
from rules.empires.referee import OVERRIDES, notice, react
from rules.empires.report.dispatch import report
from rules.empires.scenario import Scenario, vet
from rules.empires.scene import scene
from rules.empires.seasons import STEP_NAMES, resolve, step
from rules.empires.setup import begin, setup
from rules.empires.state import State
from rules.empires.targets import targets
from rules.empires.things import things
from rules.empires.verbs import VERBS
from rules.empires.view import View, view
from rules.empires.war.linked import engagements, fall_back, settle
from rules.empires.war.recall import recall
from rules.empires.workshop import WORKSHOP
from rules.kernel.ruleset import Ruleset


class Empires(Ruleset[State, View, Scenario]):
    name = "empires"
    state_type = State
    scenario_type = Scenario
    events = EVENTS
    verbs = VERBS
    overrides = OVERRIDES
    step_names = STEP_NAMES
    title = staticmethod(TITLE)
    summary = staticmethod(SUMMARY)
    rulebook = Path(__file__).parent / "rulebook"
    borrowed_books = {"warmachine": Path(__file__).parents[1] / "warmachine" / "rulebook"}
    options = OPTIONS
    workshop = WORKSHOP
    army_lists = ARMY_LISTS
    latecomers = LATECOMERS
    chronicle = CHRONICLE

    vet = staticmethod(vet)
    length = staticmethod(length)
    setup = staticmethod(setup)
    begin = staticmethod(begin)
    step = staticmethod(step)
    resolve = staticmethod(resolve)
    react = staticmethod(react)
    faults = staticmethod(faults)
    reconfigure = staticmethod(reconfigure)
    recall = staticmethod(recall)
    engagements = staticmethod(engagements)
    settle = staticmethod(settle)
    fall_back = staticmethod(fall_back)
    end = staticmethod(end)
    view = staticmethod(view)
    things = staticmethod(things)
    targets = staticmethod(targets)
    check = staticmethod(check)
    report = staticmethod(report)
    notice = staticmethod(notice)
    scene = staticmethod(scene)
    figures = staticmethod(figures)
    affairs = staticmethod(affairs)
    bot = staticmethod(bot)
    caretaker = staticmethod(caretaker)
    disguise = staticmethod(disguise)

    def seat_counts(self, scenario: Scenario) -> range:
        return range(scenario.realms_min, scenario.realms_max + 1)

    def scenario_of(self, view: View) -> Scenario:
        return view.next_scenario or view.scenario

    def blank(self) -> State:
        return State()
