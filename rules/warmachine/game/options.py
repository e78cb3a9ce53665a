"""What the site offers someone who is starting a campaign, and what may change in play."""

from collections.abc import Iterator

from msgspec.structs import asdict

from rules.kernel.events import EVERYONE, Event
from rules.kernel.extras import Option
from rules.kernel.tomlfiles import BadKey
from rules.warmachine.game.events.war import TermsAmended
from rules.warmachine.game.scenario import Scenario
from rules.warmachine.game.state import State
from rules.warmachine.game.view import View
from rules.warmachine.texts import _, lazy

OPTIONS = (
    Option("turns", lazy("Weeks of war"), lazy("A turn each."), is_main=True, keeps_map=True, changes_in_play=True),
    Option("sight", lazy("How far armies and towns see, in hexes"), keeps_map=True),
    Option(
        "towns_fall",
        lazy("A town falls to the first assault that is won"),
        lazy("Otherwise its garrison holds on to the last."),
        keeps_map=True,
    ),
)


def scenario_of(view: View) -> Scenario:
    """Its terms alone: where the armies began is no more public than where they are."""
    return Scenario(**asdict(view.terms))


def reconfigure(state: State, scenario: Scenario) -> Iterator[Event]:
    if scenario.turns < state.turn:
        raise BadKey("turns", _("The war can no longer end before week {n}.", n=state.turn))
    yield TermsAmended(audience=EVERYONE, terms=scenario.terms)
