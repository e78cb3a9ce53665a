"""Saboteurs, against a settlement and whatever shelters in it."""

from collections.abc import Iterator

from rules.boards.hexes import distance
from rules.empires.armies import lose
from rules.empires.espionage.assassins import hold
from rules.empires.espionage.events import FleetSabotaged
from rules.empires.espionage.operations import STILL, Operation
from rules.empires.espionage.tables import SABOTAGE
from rules.empires.events.armies import FleetMoved, ProvisionsChanged
from rules.empires.events.base import about
from rules.empires.events.lands import StockChanged
from rules.empires.pieces import Fleet
from rules.empires.sea.losses import sink
from rules.empires.sight import glimpse
from rules.empires.state import State
from rules.empires.territory import is_port, raze
from rules.kernel.dice import D6
from rules.kernel.events import Event

SINKS_UP_TO = 3  # on 1D6 for each ship, in an explosion


def sabotage(state: State, operation: Operation) -> Iterator[Event]:
    land, dice = state.lands[operation.hex], operation.dice
    if not land.feeds or land.owner == operation.sender:
        yield from operation.lost()
        return
    result, rolls = dice.consult(SABOTAGE), dice.shown()
    if result == "killed":
        yield operation.felt(state, "saboteur killed")
        yield from operation.lost()
        return
    if result == "explosion" and land.settlement == "capital":
        result = "stores"
    yield from _EFFECTS[result](state, operation)
    yield from operation.struck("sabotage-razed" if result == "explosion" else "sabotage-done", SABOTAGE.rule, rolls)


def _barracks(state: State, operation: Operation) -> Iterator[Event]:
    yield operation.felt(state, "barracks")
    for force in operation.forces(state)[:1]:
        yield from lose(state, force, 30 * operation.dice.roll(D6, SABOTAGE.rule), operation.dice, "sabotage")


def _stores(state: State, operation: Operation) -> Iterator[Event]:
    yield operation.felt(state, "stores")
    land = state.lands[operation.hex]
    if land.stock:
        owners = (land.owner,) if land.owner in state.realms else ()
        yield StockChanged(audience=owners, hex=operation.hex, change=-land.stock, cause="sabotage")
    for force in operation.forces(state):
        if force.provisions:
            yield ProvisionsChanged(**about(force), change=-force.provisions, cause="sabotage")


def _ship_or_delay(state: State, operation: Operation) -> Iterator[Event]:
    if fleet := max(_fleets(state, operation), key=lambda fleet: fleet.ships, default=None):
        yield operation.felt(state, "ship")
        yield FleetSabotaged(audience=(fleet.realm,), fleet=fleet.id, sunk=1)
        yield from sink(state, fleet, 1, "sabotage", operation.dice)
    else:
        yield operation.felt(state, "delay")
        yield from hold(operation.forces(state), 1, STILL)


def _explosion(state: State, operation: Operation) -> Iterator[Event]:
    hex, dice = operation.hex, operation.dice
    yield operation.felt(state, "explosion")
    for fleet in _fleets(state, operation):
        sunk = sum(dice.roll(D6, SABOTAGE.rule) <= SINKS_UP_TO for _ship in range(fleet.ships))
        ports = [port for port in state.holdings()[fleet.realm] if port != hex and is_port(state, port)]
        haven = min(ports, key=lambda port: distance(port, hex), default="") if sunk < fleet.ships else ""
        yield FleetSabotaged(audience=(fleet.realm,), fleet=fleet.id, sunk=sunk, fled_to=haven)
        yield from sink(state, fleet, sunk, "sabotage", dice)
        if haven:
            yield FleetMoved(audience=(fleet.realm,), realm=fleet.realm, fleet=fleet.id, to=haven, cause="sabotage")
    yield from raze(state, hex, "sabotage")  # which puts to sea any ships still there
    yield glimpse(state, operation.sender, [hex])


def _fleets(state: State, operation: Operation) -> list[Fleet]:
    return [fleet for fleet in state.fleets_at(operation.hex) if fleet.realm != operation.sender]


_EFFECTS = {"barracks": _barracks, "stores": _stores, "ship or delay": _ship_or_delay, "explosion": _explosion}
