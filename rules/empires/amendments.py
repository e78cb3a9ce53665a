from collections.abc import Iterator

from rules.empires.scenario import Scenario
from rules.empires.state import State
from rules.kernel.events import Event


def reconfigure(state: State, scenario: Scenario) -> Iterator[Event]:
    return iter(())


def end(state: State) -> Iterator[Event]:
    return iter(())
