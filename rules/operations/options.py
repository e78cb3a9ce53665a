"""What the site offers someone who is starting a campaign."""

from rules.kernel.extras import Option
from rules.operations.scenario import Scenario
from rules.operations.texts import lazy

TITLE = lazy("Operations")
SUMMARY = lazy("Two sides take turns on a map of regions, with supply lines, aircraft, ships, sieges and cards.")
SURRENDER = lazy("The game ends at once, and the other side wins.")

OPTIONS: tuple[Option, ...] = (
    Option("scenario.turns", lazy("Turns"), lazy("In a turn, each side plays once."), is_main=True, keeps_map=True),
    Option("defaults.supply_range", lazy("Supply range"), lazy("In regions, from a source or a relay.")),
    Option("defaults.cards_drawn", lazy("Cards drawn each turn"), keeps_map=True),
    Option("defaults.cards_played", lazy("Cards played each turn, at most"), keeps_map=True),
    Option("defaults.kill_points", lazy("Points for each enemy unit eliminated"), keeps_map=True),
)


def length(scenario: Scenario, seats: int) -> float:
    return scenario.scenario.turns * seats
