"""What the site offers someone who is starting a campaign."""

from rules.kernel.extras import Option
from rules.skirmish.scenario import Scenario
from rules.skirmish.texts import lazy

TITLE = lazy("Skirmish")
SUMMARY = lazy("Two Second World War forces take turns to move and fire on an open table, measured in centimetres.")
SURRENDER = lazy("You lose this battle, and the campaign if there is one.")

OPTIONS: tuple[Option, ...] = (
    Option(
        "mode",
        lazy("Length"),
        choices=(("battle", lazy("One battle")), ("campaign", lazy("A campaign: survivors fight on"))),
        is_main=True,
    ),
    Option(
        "rounds",
        lazy("Rounds in a battle, at most"),
        lazy("In a round, each side has a turn."),
        is_main=True,
        keeps_map=True,
    ),
    Option(
        "weather",
        lazy("Weather"),
        choices=(
            ("sun", lazy("Sun")),
            ("grey", lazy("Grey")),
            ("fog", lazy("Fog")),
            ("rain", lazy("Rain")),
            ("snow", lazy("Snow")),
            ("blizzard", lazy("Blizzard")),
            ("fog-sun", lazy("Fog and sun, by turns")),
            ("grey-rain", lazy("Grey and rain, by turns")),
            ("grey-snow", lazy("Grey and snow, by turns")),
            ("snow-blizzard", lazy("Snow and blizzard, by turns")),
            ("grey-snow-blizzard", lazy("Grey, snow and blizzard, by turns")),
        ),
        is_main=True,
    ),
    Option(
        "light",
        lazy("Light"),
        choices=(("day", lazy("Day")), ("night", lazy("Night")), ("day-night", lazy("Day and night, by turns"))),
    ),
    Option("fog", lazy("Fog of war"), lazy("A side sees only what its figures can.")),
    Option(
        "preset",
        lazy("Use the scenario's own forces, if it has any"),
        lazy("Otherwise each side buys and places its own, in secret."),
    ),
    Option("budget", lazy("Points to buy a force with"), keeps_map=True),
    Option("battles", lazy("Battles, in a campaign"), keeps_map=True),
    Option(
        "order",
        lazy("Who starts the first battle"),
        choices=(("dice", lazy("The higher roll of a die")), ("seats", lazy("The first seat"))),
    ),
)


def length(scenario: Scenario, seats: int) -> float:
    setups = scenario.has_setup + scenario.most_battles - 1
    return setups + scenario.most_battles * scenario.rounds * seats
