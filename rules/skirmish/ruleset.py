"""Skirmish, as the kernel sees it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import cast

from rules.kernel.ruleset import Remark, Ruleset
from rules.kernel.verbs import Order, Things
from rules.skirmish.battlefield import BATTLEFIELD
from rules.skirmish.bot import bot, caretaker
from rules.skirmish.check import check
from rules.skirmish.chronicle import CHRONICLE
from rules.skirmish.disguise import disguise
from rules.skirmish.events import EVENTS
from rules.skirmish.figures import figures
from rules.skirmish.options import OPTIONS, SUMMARY, SURRENDER, TITLE, length
from rules.skirmish.overrides import OVERRIDE_EVENTS, OVERRIDES, REFEREEING, faults, override_things
from rules.skirmish.report import notice, report
from rules.skirmish.resolve import STEP_NAMES, resolve, step
from rules.skirmish.scenario import Scenario
from rules.skirmish.scene import scene
from rules.skirmish.setup import begin, setup
from rules.skirmish.shortcuts import shortcuts
from rules.skirmish.state import State
from rules.skirmish.targets import targets
from rules.skirmish.things import things
from rules.skirmish.verbs import VERBS
from rules.skirmish.victory import end, resign
from rules.skirmish.view import View, view


class Skirmish(Ruleset[State, View, Scenario]):
    name = "skirmish"
    state_type = State
    scenario_type = Scenario
    events = EVENTS + OVERRIDE_EVENTS
    verbs = VERBS
    overrides = OVERRIDES
    step_names = STEP_NAMES
    title = staticmethod(TITLE)
    summary = staticmethod(SUMMARY)
    surrender = staticmethod(SURRENDER)
    rulebook = Path(__file__).parent / "rulebook"
    options = OPTIONS
    chronicle = CHRONICLE
    battlefield = BATTLEFIELD
    takes_turns = True

    length = staticmethod(length)
    setup = staticmethod(setup)
    begin = staticmethod(begin)
    step = staticmethod(step)
    resolve = staticmethod(resolve)
    react = staticmethod(REFEREEING.react)
    faults = staticmethod(faults)
    resign = staticmethod(resign)
    end = staticmethod(end)
    view = staticmethod(view)
    report = staticmethod(report)
    notice = staticmethod(notice)
    scene = staticmethod(scene)
    shortcuts = staticmethod(shortcuts)
    targets = staticmethod(targets)
    figures = staticmethod(figures)
    bot = staticmethod(bot)
    caretaker = staticmethod(caretaker)
    disguise = staticmethod(disguise)

    def things(self, view: View) -> Things:
        return {**things(view), **override_things(view.state)} if view.state else things(view)

    def check(self, view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
        return REFEREEING.check(view.state, sheet) if view.state else check(view, sheet)

    def seat_counts(self, scenario: Scenario) -> range:
        return range(2, 3)

    def scenario_of(self, view: View) -> Scenario:
        # Only its options are read, and neither tables nor forces are among them.
        return cast(Scenario, view.rules)

    def blank(self) -> State:
        return State()
