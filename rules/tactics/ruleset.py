"""Tactics, as the kernel sees it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import cast

from rules.kernel.ruleset import Remark, Ruleset
from rules.kernel.verbs import Order, Things
from rules.tactics.battlefield import BATTLEFIELD
from rules.tactics.bot import bot, caretaker
from rules.tactics.check import check
from rules.tactics.chronicle import CHRONICLE
from rules.tactics.disguise import disguise
from rules.tactics.events import EVENTS
from rules.tactics.figures import figures
from rules.tactics.maps import MIN_SIDES
from rules.tactics.options import OPTIONS, SUMMARY, SURRENDER, TITLE, length
from rules.tactics.overrides import OVERRIDE_EVENTS, OVERRIDES, REFEREEING, faults, override_things
from rules.tactics.overrides.targets import override_targets
from rules.tactics.report import notice, report
from rules.tactics.resolve import STEP_NAMES, resolve, step
from rules.tactics.scenario import Scenario
from rules.tactics.scene import scene
from rules.tactics.setup import begin, setup
from rules.tactics.shortcuts import shortcuts
from rules.tactics.state import State
from rules.tactics.targets import targets
from rules.tactics.things import things
from rules.tactics.verbs import VERBS
from rules.tactics.victory import end, resign
from rules.tactics.view import View, view


class Tactics(Ruleset[State, View, Scenario]):
    name = "tactics"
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
    figures = staticmethod(figures)
    bot = staticmethod(bot)
    caretaker = staticmethod(caretaker)
    disguise = staticmethod(disguise)

    def things(self, view: View) -> Things:
        return {**things(view), **override_things(view.state)} if view.state else things(view)

    def targets(self, view: View, begun: Order, kind: str) -> Sequence[str] | None:
        return override_targets(view.state, begun, kind) if view.state else targets(view, begun, kind)

    def check(self, view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
        return REFEREEING.check(view.state, sheet) if view.state else check(view, sheet)

    def seat_counts(self, scenario: Scenario) -> range:
        return range(MIN_SIDES, scenario.layout().sides + 1)

    def scenario_of(self, view: View) -> Scenario:
        # Only its options are read, and the map is none of them.
        return cast(Scenario, view.rules)

    def blank(self) -> State:
        return State()
