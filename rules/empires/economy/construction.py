"""Ships, fortresses and cities."""

from collections.abc import Iterator, Sequence

from rules.boards.hexes import Hex
from rules.empires.economy.events import SettlementBuilt
from rules.empires.economy.orders import Deed, obey, pay
from rules.empires.economy.sites import held_by, owns
from rules.empires.economy.tables import SHIP_CROWNS, WORKS
from rules.empires.events.armies import ShipsChanged
from rules.empires.lands import Settlement
from rules.empires.pieces import Realm
from rules.empires.state import State
from rules.empires.territory import is_port
from rules.kernel.events import Event
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

CONSTRUCTION = "empires.winter.construction"


def construction(state: State, realm: Realm, orders: Sequence[Order]) -> Iterator[Event]:
    if orders:
        yield from obey(realm, orders, Builders(state, realm).carry_out, CONSTRUCTION)


def forests(state: State, realm: Realm) -> int:
    """Each gives the timber for one ship or fortress a winter."""
    return sum(state.world.tiles[hex].forest for hex in held_by(state, realm.id))


class Builders:
    def __init__(self, state: State, realm: Realm) -> None:
        self.state, self.realm = state, realm
        self.timber = forests(state, realm)
        self.worked: set[Hex] = set()

    def carry_out(self, order: Order) -> Deed:
        hex, count = order["hex"], order.number("count") or 1
        if not owns(self.state, self.realm.id, hex):
            raise Impossible("site-foreign", hex=hex)
        if hex in self.state.sieges:
            raise Impossible("site-besieged", hex=hex)
        if order["what"] == "SHIP":
            return self._ships(hex, count)
        if hex in self.worked or count > 1:
            raise Impossible("one-work", hex=hex)
        return self._settlement(hex, "city" if order["what"] == "CITY" else "fortress")

    def _ships(self, hex: Hex, count: int) -> Deed:
        realm, cost = self.realm, count * SHIP_CROWNS
        if not is_port(self.state, hex):
            raise Impossible("no-shipyard", hex=hex)
        yield from self._spend(cost, timber=count)
        fleet = next((fleet.id for fleet in realm.fleets.values() if fleet.hex == hex), realm.next_id("V"))
        yield ShipsChanged(audience=(realm.id,), realm=realm.id, fleet=fleet, hex=hex, change=count, cause="built")
        return "ships-built", {"fleet": fleet, "count": count, "hex": hex, "cost": cost}

    def _settlement(self, hex: Hex, settlement: Settlement) -> Deed:
        cost = WORKS.get((self.state.lands[hex].settlement, settlement))
        if cost is None:
            raise Impossible(f"no-{settlement}-site", hex=hex)
        yield from self._spend(cost, timber=int(settlement == "fortress"))
        self.worked.add(hex)
        yield SettlementBuilt(audience=(self.realm.id,), hex=hex, settlement=settlement)
        return f"{settlement}-built", {"hex": hex, "cost": cost}

    def _spend(self, cost: int, timber: int) -> Iterator[Event]:
        if timber > self.timber:
            raise Impossible("no-timber", count=self.timber)
        yield from pay(self.realm, cost, "building")
        self.timber -= timber
