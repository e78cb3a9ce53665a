"""What the site offers someone who is starting a campaign."""

from rules.kernel.extras import Option
from rules.tactics.scenario import Scenario
from rules.tactics.texts import lazy

TITLE = lazy("Tactics")
SUMMARY = lazy("Two to four armies take turns to build tanks, ships and aircraft, and to capture a map of squares.")
SURRENDER = lazy("Your units vanish, your buildings turn neutral, and your side is out of the game.")

OPTIONS: tuple[Option, ...] = (
    Option(
        "mode",
        lazy("Armies"),
        choices=(
            ("conquest", lazy("Conquest: built in factories")),
            ("war", lazy("War: bought once, in secret")),
            ("battle", lazy("Battle: placed by the map")),
        ),
        is_main=True,
    ),
    Option("rounds", lazy("Rounds, at most"), lazy("In a round, each side has a turn."), is_main=True, keeps_map=True),
    Option("fog", lazy("Fog of war"), is_main=True),
    Option("funds", lazy("Starting funds, in a conquest"), keeps_map=True),
    Option("budget", lazy("Budget, in a war"), lazy("A multiple of 100."), keeps_map=True),
    Option(
        "order",
        lazy("Order of play"),
        choices=(("dice", lazy("By a roll of the dice")), ("seats", lazy("That of the seats"))),
    ),
    Option("ammunition", lazy("Ammunition is counted"), keeps_map=True),
    Option("fuel", lazy("Fuel is counted"), keeps_map=True),
    Option("weather", lazy("Rain and snow"), keeps_map=True),
    Option("generals", lazy("Generals and their powers"), keeps_map=True),
    Option("carrier", lazy("Aircraft carriers"), keeps_map=True),
)


def length(scenario: Scenario, seats: int) -> float:
    return scenario.has_setup + scenario.rounds * seats
