"""The second set-up deadline: an army is rearranged in its capital, then takes up its posts."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.boards.hexes import Hex
from rules.empires.armies import merge
from rules.empires.economy.orders import Deed, obey
from rules.empires.economy.sites import held_by, owns
from rules.empires.events.armies import FleetMoved, ForceMoved, ProvisionsChanged
from rules.empires.events.base import about
from rules.empires.events.lands import StockChanged
from rules.empires.founding.realms import posts
from rules.empires.month.reorganisation import STOCKS, TRANSFER, Transfers, close_ranks
from rules.empires.pieces import Force, Realm
from rules.empires.scenario import LORDS_FORCE
from rules.empires.state import State
from rules.empires.territory import is_port
from rules.kernel.events import Event
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

RULE = "empires.setup.capital"


def deploy_realm(state: State, realm: Realm, sheet: Sequence[Order]) -> Iterator[Event]:
    """No die is rolled and nothing hidden is read, so a receipt can run this as it is."""
    transfers = Transfers(state, realm)
    for order in (order for order in sheet if order.verb == "TRANSFER"):
        rule = STOCKS if order["what"] == "PROVISIONS" else TRANSFER
        yield from obey(realm, [order], partial(_transfer, transfers, realm), rule)
    for force in [force for force in realm.forces.values() if not force.troops]:
        # All stand in one hex, so the usual nearest force would be the first, however full.
        if hosts := [other for other in realm.forces.values() if other.troops]:
            yield from merge(state, force, min(hosts, key=lambda host: host.points), "no troops")
    yield from close_ranks(state, realm)
    for force in realm.forces.values():
        yield from _feed(state, realm, force)
    placed: dict[str, Hex] = {}
    deploys = [order for order in sheet if order.verb == "DEPLOY"]
    yield from obey(realm, deploys, partial(_place, state, realm, placed), RULE)
    idle = [id for id in realm.forces if id not in placed]
    placed.update(zip(idle, posts(state, realm, len(idle), list(placed.values())), strict=True))
    for force in realm.forces.values():
        if placed[force.id] != force.hex:
            yield ForceMoved(**about(force), to=placed[force.id], cause="posted")


def _transfer(transfers: Transfers, realm: Realm, order: Order) -> Deed:
    if "RESERVE" in (order["from"], order["to"]):
        raise Impossible("post-no-reserve")
    # A force formed elsewhere would escape the merger of those that are too small.
    if order["to"] == "NEW" and order["hex"] and order["what"] != "SHIPS":
        raise Impossible("post-later")
    for force in realm.forces.values():
        if any(unit.lord for unit in force.units.values()) and _resizes(realm, force, order):
            raise Impossible("lords-force", piece=force.id, points=LORDS_FORCE)
    yield from transfers.carry_out(order)
    return "noted", {}


def _resizes(realm: Realm, force: Force, order: Order) -> bool:
    moved = order["from"] if order["what"] == "MODELS" else order["what"]
    holder = realm.force_with(moved)
    if moved not in ("ALL", "POINTS") and (holder is None or holder.units[moved].category == "gear"):
        return False
    return any(end == force.id or end in force.units for end in (order["from"], order["to"]))


def _feed(state: State, realm: Realm, force: Force) -> Iterator[Event]:
    """Every force sets out with a provision: from a stock or the best-supplied force, if any can spare one."""
    if force.provisions:
        return
    richest = max(realm.forces.values(), key=lambda other: other.provisions)
    if barn := next((hex for hex in (force.hex, *held_by(state, realm.id)) if state.lands[hex].stock), None):
        yield StockChanged(audience=(realm.id,), hex=barn, change=-1, cause="set-up")
    elif richest.provisions > 1:
        yield ProvisionsChanged(**about(richest), change=-1, cause="set-up")
    yield ProvisionsChanged(**about(force), change=1, cause="set-up")


def _place(state: State, realm: Realm, placed: dict[str, Hex], order: Order) -> Deed:
    id, hex = order["force"], order["hex"]
    if id not in realm.forces and id not in realm.fleets:
        raise Impossible("post-no-force", piece=id)
    if not owns(state, realm.id, hex):
        raise Impossible("post-not-yours", hex=hex)
    if id in realm.forces:
        placed[id] = hex
    elif is_port(state, hex):
        yield FleetMoved(audience=(realm.id,), realm=realm.id, fleet=id, to=hex, cause="posted")
    else:
        raise Impossible("post-no-port", hex=hex)
    return "noted", {}
