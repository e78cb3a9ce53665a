from rules.empires.scenario import Scenario
from rules.empires.texts import lazy
from rules.kernel.extras import Option

TITLE = lazy("Empires")
SUMMARY = lazy("Realms explore, march, besiege and scheme across a map of hexes, season after season.")
OPTIONS: tuple[Option, ...] = ()


def length(scenario: Scenario, seats: int) -> float | None:
    return None
