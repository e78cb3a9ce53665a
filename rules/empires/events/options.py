"""Options that change in play."""

from rules.empires.scenario import Scenario
from rules.empires.state import State
from rules.kernel.events import Event


class OptionsAmended(Event, frozen=True, kw_only=True, tag="empires.options_amended"):
    """They wait for the next turn."""

    scenario: Scenario

    def apply(self, state: State) -> None:
        state.next_scenario = self.scenario


class OptionsTookEffect(Event, frozen=True, kw_only=True, tag="empires.options_took_effect"):
    def apply(self, state: State) -> None:
        state.scenario, state.next_scenario = state.next_scenario or state.scenario, None
