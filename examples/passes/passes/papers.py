"""What a player is shown: a report and a map."""

from collections.abc import Sequence

from passes.game import FIGHT, PASSES, Fought, View
from passes.orders import SEND, WORDS
from passes.texts import _
from rules.kernel.events import Event, Verdict
from rules.kernel.heraldry import sides
from rules.kernel.parser import Parser
from rules.kernel.report import Grid, Item, MapHere, Report, Section, filled, listed
from rules.kernel.scene import Area, Ground, Scene
from rules.kernel.verbs import Order
from rules.kernel.verdicts import verdict_item

PARSER = Parser([SEND])
ROCK = Ground("rock", "#d0c2a4")


def report(view: View, events: Sequence[Event]) -> Report:
    verdicts = tuple(_verdict(event) for event in events if isinstance(event, Verdict))
    fights = tuple(_fight(view, event) for event in events if isinstance(event, Fought))
    rows = tuple((name, view.scores[seat], view.reserves.get(seat, "?")) for seat, name in view.names.items())
    sections = (
        Section(_("Your orders last week"), listed(verdicts)),
        Section(_("Standing"), (Grid((_("Side"), _("Wins"), _("Reserve")), rows), MapHere())),
    )
    return Report(_("Week {n}", n=view.week), filled(sections), gazette=listed(fights))


def _verdict(verdict: Verdict) -> Item:
    text = _("They marched.") if verdict.reason == "sent" else _("You had too few companies.")
    return verdict_item(verdict, text, PARSER.spell(verdict.order))


def _fight(view: View, fight: Fought) -> Item:
    text = _("Won by {side}.", side=view.names[fight.winner]) if fight.winner else _("Nobody won.")
    return Item(text, title=str(WORDS[fight.at]), rule=FIGHT)


def scene(view: View, sheet: Sequence[Order]) -> Scene:
    sent = {order["pass"]: order["companies"] for order in sheet}

    def area(place: str, top: float) -> Area:
        outline = (0, top), (8, top), (8, top + 2), (0, top + 2)
        label = f"{WORDS[place]} {sent.get(place, '')}".strip()
        return Area(place, outline, (4, top + 1), ROCK, label=label, owner=view.holders.get(place) or None)

    areas = tuple(area(place, 2 * row) for row, place in enumerate(PASSES))
    return Scene(_("Three Passes"), areas=areas, sides=tuple(sides(view.names, view.viewer).values()))
