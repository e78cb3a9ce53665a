"""Operations, as the kernel sees it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rules.kernel.ruleset import Remark, Ruleset
from rules.kernel.verbs import Order, Things
from rules.operations.bot import bot, caretaker
from rules.operations.check import check
from rules.operations.chronicle import CHRONICLE
from rules.operations.disguise import disguise
from rules.operations.events import EVENTS
from rules.operations.figures import figures
from rules.operations.options import OPTIONS, SUMMARY, SURRENDER, TITLE, length
from rules.operations.overrides import (
    OVERRIDE_EVENTS,
    OVERRIDES,
    REFEREEING,
    faults,
    override_targets,
    override_things,
)
from rules.operations.report import notice, report
from rules.operations.resolve import resolve, step
from rules.operations.scenario import Scenario
from rules.operations.scene import scene
from rules.operations.setup import begin, setup
from rules.operations.shortcuts import shortcuts
from rules.operations.state import State
from rules.operations.survey import SEATS, survey
from rules.operations.targets import targets
from rules.operations.template import template
from rules.operations.things import things
from rules.operations.verbs import VERBS
from rules.operations.victory import end, resign
from rules.operations.view import View, view


class Operations(Ruleset[State, View, Scenario]):
    name = "operations"
    state_type = State
    scenario_type = Scenario
    events = EVENTS + OVERRIDE_EVENTS
    verbs = VERBS
    overrides = OVERRIDES
    title = staticmethod(TITLE)
    summary = staticmethod(SUMMARY)
    surrender = staticmethod(SURRENDER)
    rulebook = Path(__file__).parent / "rulebook"
    options = OPTIONS
    chronicle = CHRONICLE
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
    template = staticmethod(template)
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
        return range(len(SEATS), len(SEATS) + 1)

    def vet(self, scenario: Scenario) -> None:
        survey(scenario)

    def scenario_of(self, view: View) -> Scenario:
        # Only its options are read.
        return Scenario(scenario=view.world.frame, defaults=view.world.defaults)

    def blank(self) -> State:
        return State()
