"""Burning one's own hexes for their food."""

from collections.abc import Iterator

from rules.empires.armies import gain_provisions
from rules.empires.month.orders import Month
from rules.empires.orders import skipped, verdict
from rules.empires.pieces import Force
from rules.empires.territory import raze
from rules.kernel.events import Event
from rules.kernel.verdicts import Impossible

RAZE = "empires.raze.hex"


def take_aim(month: Month) -> None:
    """Before anything moves, notes the hex that each RAZE is meant for."""
    for realm in month.state.realms_in_order():
        for order in month.orders(realm.id, "RAZE"):
            if force := realm.forces.get(order["force"]):
                month.aims.setdefault(realm.id, {})[force.id] = month.march(force).ahead or force.hex


def razing(month: Month) -> Iterator[Event]:
    state = month.state
    for realm in state.realms_in_order():
        for order in sorted(month.orders(realm.id, "RAZE"), key=lambda order: int(order["force"][1:])):
            try:
                force = _razer(month, realm.forces.get(order["force"]), order["force"])
            except Impossible as why:
                yield skipped(realm.id, order, why, RAZE)
                continue
            land = state.lands[force.hex]
            food = land.feeds + land.stock
            yield from raze(state, force.hex, "order")
            yield from gain_provisions(state, force, food, "razing")
            yield verdict(realm.id, order.line, "done", "razed", RAZE, hex=force.hex)


def _razer(month: Month, force: Force | None, id: str) -> Force:
    if force is None:
        raise Impossible("gone", piece=id)
    aim = month.aims.get(force.realm, {}).get(force.id, force.hex)
    # The order was meant for the hex ahead: a failed march must not burn the force's own home.
    if force.hex != aim:
        raise Impossible("never-arrived", hex=aim)
    land = month.state.lands.get(force.hex)
    if land is None or force.aboard or land.owner != force.realm:
        raise Impossible("not-yours", hex=force.hex)
    if force.hex in month.state.sieges:
        raise Impossible("under-siege", hex=force.hex)
    if land.settlement == "capital":
        raise Impossible("capital", hex=force.hex)
    return force
