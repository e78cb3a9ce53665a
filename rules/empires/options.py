"""What the site offers someone who is starting a campaign."""

from rules.empires.scenario import Scenario
from rules.empires.texts import lazy
from rules.kernel.extras import Option
from rules.kernel.hosts import HOSTS

TITLE = lazy("Empires")
SUMMARY = lazy("Realms explore, march, besiege and scheme across a map of hexes, season after season.")

WINTER_DEADLINES = 3
FOUNDING_DEADLINES = 2

OPTIONS: tuple[Option, ...] = (
    Option("years", lazy("Years of war"), is_main=True, keeps_map=True, changes_in_play=True),
    Option("months", lazy("Months of campaign a year"), lazy("A turn each. Winter adds three."), keeps_map=True),
    Option(
        "battle_mode",
        lazy("Battles"),
        choices=(
            ("auto", lazy("Settled by the dice")),
            ("tabletop", lazy("Played on the table")),
            ("linked", lazy("Played by mail, as a game of their own")),
            ("referee", lazy("Settled by the referee")),
            ("choice", lazy("As both sides choose")),
        ),
        is_main=True,
        keeps_map=True,
        changes_in_play=True,
    ),
    Option(
        "battle_game",
        lazy("Game for battles played by mail"),
        lazy("Each such battle opens a short game between its two commanders."),
        choices=HOSTS,
        keeps_map=True,
        changes_in_play=True,
    ),
    Option(
        "map.sea",
        lazy("World"),
        choices=(("outer", lazy("One continent")), ("inner", lazy("Around an inner sea"))),
        is_main=True,
    ),
    Option(
        "setup",
        lazy("Capitals and armies"),
        choices=(("quick", lazy("Ready at the start")), ("orders", lazy("Chosen, in two more turns"))),
    ),
    Option("army_points", lazy("Points of a starting army"), keeps_map=True),
    Option(
        "lists",
        lazy("Army lists"),
        choices=(("fixed", lazy("Followed unit by unit")), ("free", lazy("Written for each battle"))),
        keeps_map=True,
    ),
    Option("force_min", lazy("Points of the smallest force"), keeps_map=True),
    Option("force_max", lazy("Points of the largest force"), keeps_map=True),
    Option("mercenary_points", lazy("Mercenary points a crown"), keeps_map=True, changes_in_play=True),
    Option("plots_max", lazy("Agents sent each winter, at most"), keeps_map=True, changes_in_play=True),
    Option(
        "battle_days",
        lazy("Days to play a battle"),
        lazy("Unless the dice settle it."),
        keeps_map=True,
        changes_in_play=True,
    ),
    Option(
        "club_nights",
        lazy("Club nights"),
        lazy("Results of battles are then due the day after the next one."),
        choices=(
            ("mon", lazy("Monday")),
            ("tue", lazy("Tuesday")),
            ("wed", lazy("Wednesday")),
            ("thu", lazy("Thursday")),
            ("fri", lazy("Friday")),
            ("sat", lazy("Saturday")),
            ("sun", lazy("Sunday")),
        ),
        keeps_map=True,
        changes_in_play=True,
    ),
    Option(
        "stand_ins",
        lazy("Another player takes the independents' side on the table"),
        keeps_map=True,
        changes_in_play=True,
    ),
    Option("patrols", lazy("Patrols: a force may be as small as 100 points"), keeps_map=True),
)


def length(scenario: Scenario, seats: int) -> float:
    """The last year has no winter. Battles on the table have windows of their own, which are not counted."""
    founding = FOUNDING_DEADLINES if scenario.setup == "orders" else 0
    return founding + scenario.years * scenario.months + (scenario.years - 1) * WINTER_DEADLINES
