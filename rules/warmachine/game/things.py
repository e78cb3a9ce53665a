"""What a seat's orders, or the referee's overrides, may name."""

from collections.abc import Sequence

from rules.kernel.verbs import Named, Order, Things
from rules.warmachine.account import number
from rules.warmachine.game.forecast import forecast
from rules.warmachine.game.state import Army
from rules.warmachine.game.view import View
from rules.warmachine.texts import _, plural

FURTHEST_OFFERED = 5  # hexes


def things(view: View) -> Things:
    hexes = dict.fromkeys(view.country.board, Named()) | {hex: Named(town.name) for hex, town in view.towns.items()}
    armies = {id: Named(army.name, _note(view, army)) for id, army in view.armies.items()}
    # Both sides have an A1, so the referee puts the side first: "Red A1" as it is typed, S1A1 as it is stored.
    for seat, side in view.truth.sides.items() if view.truth else ():
        for id, army in (side.armies | side.routed).items():
            note = ", ".join(filter(None, [army.name, _note(view, army) if id in side.armies else _("routed")]))
            armies[seat + id] = Named(f"{side.name} {id}", note)
    return {"seat": {seat: Named(name) for seat, name in view.names.items()}, "hex": hexes, "army": armies}


def targets(view: View, begun: Order, kind: str) -> Sequence[str] | None:
    """For a march, the hexes that it could reach this week; or the next ones, if there are none."""
    if view.truth:
        return list(view.towns) if kind == "hex" and begun.verb == "TOWN" else None
    army = view.armies.get(begun["army"])
    if kind != "hex" or not army or (route := view.country.route(army.hex, begun.all("route"))) is None:
        return None
    here = route[-1] if route else army.hex
    reached, edge = list(view.country.exits[here]), list(view.country.exits[here])
    for _ring in range(1, FURTHEST_OFFERED):
        around = dict.fromkeys(near for hex in edge for near in view.country.exits[hex])
        plans = {hex: [*route, *(view.country.way(here, hex) or ())] for hex in around if hex not in (here, *reached)}
        edge = [hex for hex, plan in plans.items() if len(forecast(view, army, plan).this_week) == len(plan)]
        reached += edge
    return reached


def place(view: View, hex: str) -> str:
    return f"{view.towns[hex].name} ({hex})" if hex in view.towns else hex


def _note(view: View, army: Army) -> str:
    return f"{place(view, army.hex)}, " + plural("{count} head", "{count} heads", army.heads, count=number(army.heads))
