"""Feeding the forces, and bringing home those that would starve for want of orders."""

from collections.abc import Iterator

from rules.empires.armies import go_short
from rules.empires.events.armies import ForceFed
from rules.empires.events.base import about
from rules.empires.food import meals, way_home
from rules.empires.month.orders import Month
from rules.empires.pieces import Route
from rules.empires.policies import agrees
from rules.empires.view import view
from rules.empires.war.sieges import blockade
from rules.kernel.events import Event


def subsistence(month: Month) -> Iterator[Event]:
    """Each force lives off a settlement, or its stock, or a provision, or goes short."""
    state, starving = month.state, set()
    for realm in state.realms_in_order():
        fed = meals(view(state, realm.id))
        for force in filter(state.stands, list(realm.forces.values())):
            if source := fed[force.id]:
                yield ForceFed(**about(force), source=source)
            else:
                starving |= {force.hex} if force.inside else set()
                yield from go_short(state, force, month.dice.about(realm.id, force.id), shown=True)
    for hex in list(state.sieges):
        yield from blockade(state, hex, hex in starving, month.dice)


def turn_for_home(month: Month) -> None:
    """An idle force with nothing to eat next month takes one step towards food. No route is set: it may be recalled."""
    for realm in month.state.realms_in_order():
        known = view(month.state, realm.id)
        busy = {order["force"] for order in month.orders(realm.id, "SCOUT", "RAZE")}
        busy |= {order[end] for order in month.orders(realm.id, "TRANSFER") for end in ("from", "to")}
        busy |= {order["force"] for order in month.orders(realm.id, "EMBARK")}
        busy |= {force.id for force in realm.forces.values() if force.aboard or force.hex in month.state.sieges}
        bound_for = {force.id: force.route.hexes[0] if force.route else force.hex for force in realm.forces.values()}
        next_meal = meals(known, bound_for)
        for force in realm.forces.values():
            if (
                force.route
                or force.halted
                or force.id in busy
                or next_meal[force.id]
                or not agrees(realm, force, "HOME")
            ):
                continue
            if way := way_home(known, force, (hex for id, hex in bound_for.items() if id != force.id)):
                bound_for[force.id] = way[-1]
                march = month.march(force)
                march.route = Route(hexes=tuple(way), order=f"MOVE {force.id} {way[-1]}", turn=0)
                march.going_home = True
