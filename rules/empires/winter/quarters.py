"""Fleets go to port and forces to their quarters, whatever lies in the way."""

from collections.abc import Iterator, Mapping

from rules.boards.hexes import Hex
from rules.empires.armies import lose, merge
from rules.empires.events.armies import FleetMoved, ForceMoved, ForceRemoved, ProvisionsChanged, RouteSet
from rules.empires.events.base import about
from rules.empires.events.lands import StockChanged
from rules.empires.orders import skipped, verdict
from rules.empires.passes import perilous_route
from rules.empires.pieces import Force, Realm
from rules.empires.sea.losses import sink
from rules.empires.state import State
from rules.empires.winter.billets import Billet, billets, port_for, weigh
from rules.empires.winter.country import Country, country
from rules.empires.winter.events import FleetLaidUp, RetreatBegun, RetreatRolled
from rules.empires.winter.tables import HARD_GOING, HOSTILE_LAND
from rules.kernel.dice import D6, Dice
from rules.kernel.events import Event
from rules.kernel.verbs import Order

QUARTERS = "empires.winter.quarters"


def winter_quarters(
    state: State, realm: Realm, orders: Mapping[str, Order], besiegers: set[str], dice: Dice
) -> Iterator[Event]:
    """`orders` are the DEPLOY lines, by force or fleet. The `besiegers` and the besieged stay where they are."""
    lands = country(state, realm.id)
    wishes = weigh(lands, orders.values())
    for id, why in wishes.refused.items():
        yield skipped(realm.id, orders[id], why, QUARTERS)
    yield from _to_port(state, lands, wishes.granted, dice)
    # A DEPLOY may have become sound since the camps were counted, by the lifting of another siege.
    camped = (besiegers - wishes.granted.keys()) | {force.id for force in realm.forces.values() if force.inside}
    yield from house(state, realm, wishes.granted, camped, dice)
    for id, hex in wishes.granted.items():
        if id in realm.forces or id in realm.fleets:
            yield verdict(realm.id, orders[id].line, "done", "quartered", QUARTERS, hex=hex)
        else:
            yield verdict(realm.id, orders[id].line, "failed", "lost-on-the-way", HOSTILE_LAND.rule, hex=hex)
    yield from _eat_everything(state, realm)
    yield from (RouteSet(**about(force)) for force in realm.forces.values() if force.halted)


def _to_port(state: State, lands: Country, wishes: Mapping[str, Hex], dice: Dice) -> Iterator[Event]:
    realm = lands.realm
    for fleet in list(realm.fleets.values()):
        if not (port := port_for(lands, fleet, wishes.get(fleet.id))):
            yield FleetLaidUp(audience=(realm.id,), fleet=fleet.id, hex=fleet.hex, is_lost=True)
            yield from sink(state, fleet, fleet.ships, "winter", dice)
            continue
        if port != fleet.hex:
            yield FleetMoved(audience=(realm.id,), realm=realm.id, fleet=fleet.id, to=port, cause="winter")
            yield FleetLaidUp(audience=(realm.id,), fleet=fleet.id, hex=port)
        for force in state.aboard(fleet):
            yield ForceMoved(**about(force), to=port, cause="winter landing")


def house(state: State, realm: Realm, wishes: Mapping[str, Hex], settled: set[str], dice: Dice) -> Iterator[Event]:
    """One force at a time, since one that is lost on the way leaves its room to another."""
    lands, settled = country(state, realm.id), set(settled)
    while plan := billets(lands, wishes, settled):
        billet = next(iter(plan.values()))
        settled.add(billet.force.id)
        yield from _withdraw(state, lands, billet, dice.about(realm.id, billet.force.id))


def _withdraw(state: State, lands: Country, billet: Billet, dice: Dice) -> Iterator[Event]:
    force = billet.force
    if billet.hex is None:
        yield ForceRemoved(**about(force), hex=force.hex, cause="cold")
        return
    hostile, difficult = tuple(filter(lands.is_hostile, billet.way)), tuple(filter(lands.is_hard_going, billet.way))
    if hostile or difficult:
        yield RetreatBegun(**about(force), hostile=hostile, difficult=difficult)
        for hex in billet.way:
            if hex in hostile and state.stands(force):
                yield from _cross_hostile_land(state, force, hex, dice)
            if hex in difficult and state.stands(force) and dice.consult(HARD_GOING) == "perilous":
                yield from perilous_route(state, force, dice)
        yield RetreatRolled(**about(force), rolls=dice.shown())
    if state.stands(force) and force.hex != billet.hex:
        yield ForceMoved(**about(force), to=billet.hex, cause="quarters")
    if state.stands(force) and billet.host:
        yield from merge(state, force, billet.host, "no quarters")


def _cross_hostile_land(state: State, force: Force, hex: Hex, dice: Dice) -> Iterator[Event]:
    per_pip = dice.consult(HOSTILE_LAND)
    if isinstance(per_pip, int):
        yield from lose(state, force, per_pip * dice.roll(D6, HOSTILE_LAND.rule), dice, "winter retreat")
    else:
        yield ForceRemoved(**about(force), hex=hex, cause="winter retreat")


def _eat_everything(state: State, realm: Realm) -> Iterator[Event]:
    for force in realm.forces.values():
        if force.provisions:
            yield ProvisionsChanged(**about(force), change=-force.provisions, cause="winter")
    for hex in state.holdings()[realm.id]:
        if stock := state.lands[hex].stock:
            yield StockChanged(audience=(realm.id,), hex=hex, change=-stock, cause="winter")
