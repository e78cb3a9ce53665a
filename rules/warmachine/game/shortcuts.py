"""The orders that a tap offers: for an army, its marches and tactics; for a hex, the armies that could go there."""

from collections.abc import Iterator, Sequence

from rules.boards.hexes import Hex
from rules.kernel.languages import all_of
from rules.kernel.shortcuts import TAPPED_AREA, Shortcut
from rules.kernel.verbs import Order
from rules.warmachine.account import TACTIC_NAMES
from rules.warmachine.game.forecast import as_ordered, forecast
from rules.warmachine.game.routes import move_line
from rules.warmachine.game.state import Army
from rules.warmachine.game.tables import DAYS
from rules.warmachine.game.things import place
from rules.warmachine.game.view import View
from rules.warmachine.tactics import EFFECTS, NOTHING, TACTICS
from rules.warmachine.texts import _, plural

MOST_ARMIES = 4  # offered for a hex
MOST_JOINED = 2  # hexes with an army of the side, offered to another


def shortcuts(view: View, sheet: Sequence[Order], subject: str) -> list[Shortcut] | None:
    armies = as_ordered(view, sheet)
    if army := armies.get(subject):
        move = next((order for order in sheet if order.verb == "MOVE" and order["army"] == army.id), None)
        # Once it has its march, a tap on the map is for the next army.
        marches = () if move or view.is_besieged(army) else _marches(view, army)
        return [*_at_the_walls(view, army, move), *marches, *_tactics(army)]
    if armies and view.country.is_land(subject):
        return _comers(view, [army for army in armies.values() if not view.is_besieged(army)], subject)
    return None


def _marches(view: View, army: Army) -> Iterator[Shortcut]:
    """To wherever it can be this week, to the next hexes whatever they take, and to every town."""
    if army.heading and view.country.route(army.hex, army.heading) is not None:
        label = _("Go on to {place}", place=place(view, army.heading[-1]))
        yield Shortcut(move_line(view.country, army, army.heading), label)
    yield Shortcut(
        f"MOVE {army.id} {TAPPED_AREA}", _("Tap where it should go."), _("Lit: towns, and this week's reach.")
    )
    near, edge = dict.fromkeys(view.country.exits[army.hex]), list(view.country.exits[army.hex])
    for hex in edge:
        for beyond in view.country.exits[hex]:
            if beyond not in near and beyond != army.hex and (_days(view, army, beyond) or DAYS + 1) <= DAYS:
                near[beyond] = None
                edge.append(beyond)
    towns = [hex for hex in view.towns if view.country.way(army.hex, hex)]
    # A tap on another of the side's armies must select it, so the march that joins it is a button.
    manned = {other.hex for other in view.armies.values()}
    yield from (
        Shortcut(f"MOVE {army.id} {hex}", area=hex) for hex in dict.fromkeys([*near, *towns]) if hex not in manned
    )
    for days, hex in sorted((days, hex) for hex in manned - set(army.heading[-1:]) if (days := _days(view, army, hex)))[
        :MOST_JOINED
    ]:
        yield Shortcut(
            f"MOVE {army.id} {hex}", _("To {place}", place=place(view, hex)), plural("{n} day", "{n} days", days)
        )


def _days(view: View, army: Army, hex: Hex) -> int | None:
    return forecast(view, army, view.country.way(army.hex, hex) or ()).arrives


def _at_the_walls(view: View, army: Army, move: Order | None) -> Iterator[Shortcut]:
    route = view.country.route(army.hex, move.all("route")) if move else None
    town = view.towns.get(forecast(view, army, route or ()).army.hex)
    if view.is_besieged(army):
        if army.policies.inside:
            yield Shortcut(f"INSIDE {army.id} OFF", _("Sally"), _("on day 1"))
    elif town and town.walls and town.owner == view.enemy:
        yield Shortcut(f"ASSAULT {army.id}", _("Storm {town}", town=town.name), _("on day 7"))
    if (
        not view.is_besieged(army)
        and not route
        and not (town and town.owner == army.seat)
        and army.policies.forage != "heavy"
    ):
        yield Shortcut(f"FORAGE {army.id} HEAVY", _("Forage here"), _("saves food, slows marches"))


def _tactics(army: Army) -> Iterator[Shortcut]:
    for own in TACTICS:
        if own != army.policies.tactic:
            yield Shortcut(f"TACTIC {army.id} {own.upper()}", TACTIC_NAMES[own]().capitalize(), _strength(own))


def _strength(own: str) -> str:
    """Against which tactics it comes out ahead in the totals."""
    beaten = [
        t
        for t in TACTICS
        if (EFFECTS[own, t] or NOTHING).total > (EFFECTS[t, own] or NOTHING).total and t != "withdraw"
    ]
    return _("beats {tactics}", tactics=all_of(TACTIC_NAMES[t]() for t in beaten)) if beaten else ""


def _comers(view: View, armies: Sequence[Army], hex: Hex) -> list[Shortcut]:
    arrivals = sorted((days, army.number, army.id) for army in armies if (days := _days(view, army, hex)))
    return [
        Shortcut(f"MOVE {id} {hex}", _("Send {army}", army=id), plural("{n} day", "{n} days", days))
        for days, _number, id in arrivals[:MOST_ARMIES]
    ]
