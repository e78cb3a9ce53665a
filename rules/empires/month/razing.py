"""Burning one's own hexes for their food."""

from collections.abc import Iterator

from rules.empires.armies import gain_provisions
from rules.empires.month.orders import Month
from rules.empires.orders import skipped, verdict
from rules.empires.pieces import Force
from rules.empires.plans import Impossible
from rules.empires.territory import raze
from rules.kernel.events import Event

RAZE = "empires.raze.hex"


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
    march, land = month.march(force), month.state.lands[force.hex]
    # The order was meant for the hex ahead: a failed march must not burn the force's own home.
    if march.route and force.hex != march.route.hexes[0]:
        raise Impossible("never-arrived", hex=march.route.hexes[0])
    if land.owner != force.realm:
        raise Impossible("not-yours", hex=force.hex)
    if land.settlement == "capital":
        raise Impossible("capital", hex=force.hex)
    return force
