"""Provisions change hands, between forces, stocks and the reserve."""

from collections.abc import Iterator

from rules.boards.hexes import Hex
from rules.empires.economy.events import ReserveProvisioned, StockShared
from rules.empires.economy.sites import owns, require_open
from rules.empires.economy.transfers import Parties
from rules.empires.events.armies import ProvisionsChanged
from rules.empires.events.base import about
from rules.empires.events.lands import StockChanged
from rules.empires.limits import most_provisions
from rules.empires.pieces import MAX_PROVISIONS, Force
from rules.empires.state import State
from rules.kernel.events import Event
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible


def pass_provisions(parties: Parties, order: Order, count: int) -> Iterator[Event]:
    state, realm = parties.state, parties.realm
    giver, receiver = order["from"], parties.receiver(order["from"], order)
    source, target = (None if id in ("STOCK", "NONE") else parties.force(id) for id in (giver, receiver))
    carrier, hex = source or target, ""
    if "STOCK" in (giver, receiver):
        hex = _stock(parties, order, carrier)
    elif carrier and order["hex"] not in ("", carrier.hex, target and target.hex):
        raise Impossible("elsewhere", piece=carrier.id, hex=order["hex"])
    elif target:
        parties.require_reach(source, target, is_food=True)

    if target and hex and not owns(state, realm.id, hex):
        yield from _draw_on_ally(state, target, hex, count)
        return
    if giver == "RESERVE" and count > realm.provisions:
        raise Impossible("reserve-short", count=realm.provisions)
    if giver != "RESERVE" and count > (held := source.provisions if source else state.lands[hex].stock):
        raise Impossible("too-few", piece=source.id if source else hex, count=held)
    if target:
        _require_packs(state, target, count)
    elif receiver == "STOCK" and count > (room := MAX_PROVISIONS - state.lands[hex].stock):
        raise Impossible("no-room", piece=hex, count=room)
    for force, end, change in (source, giver, -count), (target, receiver, count):
        if force:
            yield ProvisionsChanged(**about(force), change=change, cause="transfer")
        elif end == "STOCK":
            yield StockChanged(audience=(realm.id,), hex=hex, change=change, cause="transfer")
        elif end == "RESERVE":
            yield ReserveProvisioned(audience=(realm.id,), realm=realm.id, change=change, cause="transfer")


def _stock(parties: Parties, order: Order, carrier: Force | None) -> Hex:
    """The hex of the stock that the order means, if it can be got at."""
    state, realm = parties.state, parties.realm.id
    if not (hex := order["hex"] or (carrier.hex if carrier else "")):
        raise Impossible("which-stock")
    if parties.is_deploying and (carrier is None or carrier.hex != hex):
        parties.require_reach(carrier, None, is_food=True)
        require_open(state, realm, hex)
        return hex
    if carrier and carrier.hex != hex:
        raise Impossible("elsewhere", piece=carrier.id, hex=hex)
    if carrier and carrier.aboard:
        raise Impossible("ship-and-shore")
    present = [carrier] if carrier else [force for force in state.forces_at(hex) if force.realm == realm]
    if not present:
        raise Impossible("no-force-here", hex=hex)
    land = state.lands[hex]
    may_draw = order["from"] == "STOCK" and carrier and land.owner in state.treaties.allies(realm)
    if not (land.feeds and (land.owner == realm or may_draw)):
        raise Impossible("no-stock-here", hex=hex)
    if hex in state.sieges and not any(force.inside for force in present):
        raise Impossible("walls-between", hex=hex)
    return hex


def _draw_on_ally(state: State, force: Force, hex: Hex, count: int) -> Iterator[Event]:
    """The stock's size is its owner's secret, so the force takes what it finds."""
    land = state.lands[hex]
    _require_packs(state, force, count)
    if not (count := min(count, land.stock)):
        raise Impossible("ally-stock-empty", hex=hex)
    yield StockShared(audience=(land.owner,), hex=hex, ally=force.realm, count=count)
    yield ProvisionsChanged(**about(force), change=count, cause="ally")


def _require_packs(state: State, force: Force, count: int) -> None:
    most = most_provisions(state.scenario, force)
    if count > (room := max(0, most - force.provisions)):
        if most == MAX_PROVISIONS:
            raise Impossible("no-room", piece=force.id, count=room)
        raise Impossible("packs-full", piece=force.id, count=room, most=most)
