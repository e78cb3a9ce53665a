"""Hexes changing hands."""

from collections.abc import Iterator

from rules.boards.hexes import Hex
from rules.empires.events.armies import FleetMoved, ShipsChanged
from rules.empires.events.lands import HarbourCounted, HexRazed, HexTaken, StockChanged
from rules.empires.sight import glimpse
from rules.empires.state import State
from rules.empires.tables import SHIPS
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


def is_port(state: State, hex: Hex) -> bool:
    land = state.lands[hex]
    return land.settlement in ("city", "capital") and not land.razed and state.world.touches_sea(hex)


def count_ships(state: State, hex: Hex, dice: Dice) -> Iterator[Event]:
    land = state.lands[hex]
    if not is_port(state, hex) or land.ships_rolled or land.owner not in state.realms:
        return
    dice, realm = dice.about(hex), state.realms[land.owner]
    ships = dice.consult(SHIPS)
    yield HarbourCounted(hex=hex)
    if ships:
        fleet = realm.next_id("V")
        yield ShipsChanged(
            audience=(realm.id,), rolls=dice.shown(), realm=realm.id, fleet=fleet, hex=hex, change=ships, cause="port"
        )


def annex(state: State, hex: Hex, realm: SeatId, dice: Dice) -> Iterator[Event]:
    """Its stock goes with it. A capital is only a city to anyone but its own realm."""
    land = state.lands[hex]
    former, settlement = land.owner, land.settlement or "barren"
    if hex == state.banners[realm].capital:
        settlement = "capital"
    elif settlement == "capital":
        settlement = "city"
    losers = (former,) if former in state.realms else ()
    yield HexTaken(audience=(realm, *losers), hex=hex, owner=realm, former=former, settlement=settlement)
    yield from _put_to_sea(state, hex)
    for loser in losers:
        yield glimpse(state, loser, [hex])
    yield from count_ships(state, hex, dice)


def raze(state: State, hex: Hex, cause: str) -> Iterator[Event]:
    land = state.lands[hex]
    owners = (land.owner,) if land.owner in state.realms else ()
    if land.stock:
        yield StockChanged(audience=owners, hex=hex, change=-land.stock, cause=cause)
    yield HexRazed(audience=owners, hex=hex, cause=cause)
    yield from _put_to_sea(state, hex)
    for owner in owners:
        yield glimpse(state, owner, [hex])


def _put_to_sea(state: State, port: Hex) -> Iterator[Event]:
    for fleet in state.fleets_at(port):
        if fleet.realm != state.lands[port].owner:
            waters = [hex for hex in state.world.board.neighbours(port) if state.world.tiles[hex].terrain == "sea"]
            sea = min(waters, key=lambda hex: any(other.realm != fleet.realm for other in state.fleets_at(hex)))
            yield FleetMoved(audience=(fleet.realm,), realm=fleet.realm, fleet=fleet.id, to=sea, cause="port lost")
