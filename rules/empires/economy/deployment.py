"""Winter's last deadline: the army is rearranged and placed for the year."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.boards.hexes import Hex
from rules.empires.economy.orders import Deed, obey
from rules.empires.economy.reserve import deal_provisions, post_recruits
from rules.empires.economy.sites import in_siege, mainland, require_berth, require_open
from rules.empires.events.armies import FleetMoved, ForceMoved
from rules.empires.events.base import about
from rules.empires.month.reorganisation import close_ranks, transfer
from rules.empires.pieces import Realm
from rules.empires.state import State
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.ruleset import Sheets
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

DEPLOYMENT = "empires.winter.deployment"


def deployment(state: State, sheets: Sheets, dice: Dice) -> Iterator[Event]:
    for realm in state.realms_in_order():
        yield from deploy(state, realm, sheets.get(realm.id, ()))


def deploy(state: State, realm: Realm, sheet: Sequence[Order]) -> Iterator[Event]:
    """Fleets come first, since forces bound overseas need them."""
    marshal = Marshal(state, realm)
    deploys = [order for order in sheet if order.verb == "DEPLOY"]
    transfers = [order for order in sheet if order.verb == "TRANSFER"]
    yield from obey(realm, [order for order in deploys if order["force"][0] == "V"], marshal.fleet, DEPLOYMENT)
    yield from transfer(state, realm, [order for order in transfers if order["what"] == "SHIPS"])
    yield from obey(realm, [order for order in deploys if order["force"][0] == "F"], marshal.force, DEPLOYMENT)
    yield from transfer(state, realm, [order for order in transfers if order["what"] != "SHIPS"])
    yield from post_recruits(state, realm)
    yield from close_ranks(state, realm)
    yield from deal_provisions(state, realm)


class Marshal:
    def __init__(self, state: State, realm: Realm) -> None:
        self.state, self.realm = state, realm
        self.ferried = Counter[str]()  # forces, by fleet

    def fleet(self, order: Order) -> Deed:
        realm, hex = self.realm.id, order["hex"]
        if (fleet := self.realm.fleets.get(order["force"])) is None:
            raise Impossible("gone", piece=order["force"])
        if hex != fleet.hex:
            require_berth(self.state, realm, hex)
            yield FleetMoved(audience=(realm,), realm=realm, fleet=fleet.id, to=hex, cause="spring")
        return "noted", {}

    def force(self, order: Order) -> Deed:
        hex = order["hex"]
        if (force := self.realm.forces.get(order["force"])) is None:
            raise Impossible("gone", piece=order["force"])
        if hex != force.hex or force.aboard:
            if in_siege(self.state, force):
                raise Impossible("in-siege", piece=force.id)
            require_open(self.state, self.realm.id, hex)
            if hex not in mainland(self.state, self.realm.id):
                self._ferry(hex)
            yield ForceMoved(**about(force), to=hex, cause="spring")
        return "noted", {}

    def _ferry(self, hex: Hex) -> None:
        waters = {hex, *self.state.world.board.neighbours(hex)}
        fleets = self.realm.fleets.values()
        fleet = next((fleet for fleet in fleets if fleet.hex in waters and fleet.ships > self.ferried[fleet.id]), None)
        if fleet is None:
            raise Impossible("no-ferry", hex=hex)
        self.ferried[fleet.id] += 1
