"""Hexes changing hands."""

from collections.abc import Iterator

from rules.boards.hexes import Hex
from rules.empires.events.armies import FleetMoved, ShipsChanged
from rules.empires.events.lands import HarbourCounted, HexRazed, HexTaken, StockChanged
from rules.empires.lands import INDEPENDENT
from rules.empires.sight import glimpse
from rules.empires.state import State
from rules.empires.tables import SHIPS
from rules.kernel.dice import Dice
from rules.kernel.events import Event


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


def annex(state: State, hex: Hex, realm: str, dice: Dice, cause: str = "conquest") -> Iterator[Event]:
    """The hex passes to a realm or to INDEPENDENT, with its stock. A capital is a city to any but its own realm."""
    land = state.lands[hex]
    former, settlement = land.owner, land.settlement or "barren"
    if realm in state.banners and hex == state.banners[realm].capital:
        settlement = "capital"
    elif settlement == "capital":
        settlement = "city"
    told = tuple(owner for owner in (realm, former) if owner in state.realms)
    yield HexTaken(audience=told, hex=hex, owner=realm, former=former, settlement=settlement, cause=cause)
    yield from put_to_sea(state, hex)
    for owner in told:
        yield glimpse(state, owner, [hex])
    yield from count_ships(state, hex, dice)


def raze(state: State, hex: Hex, cause: str) -> Iterator[Event]:
    land = state.lands[hex]
    owners = (land.owner,) if land.owner in state.realms else ()
    if land.stock:
        yield StockChanged(audience=owners, hex=hex, change=-land.stock, cause=cause)
    yield HexRazed(audience=owners, hex=hex, cause=cause)
    yield from put_to_sea(state, hex)
    for owner in owners:
        yield glimpse(state, owner, [hex])


def put_to_sea(state: State, port: Hex) -> Iterator[Event]:
    for fleet in state.fleets_at(port):
        if state.treaties.stance(fleet.realm, state.lands[port].owner) in ("war", "peace"):
            waters = [hex for hex in state.world.board.neighbours(port) if state.world.tiles[hex].terrain == "sea"]
            sea = min(waters, key=lambda hex: any(other.realm != fleet.realm for other in state.fleets_at(hex)))
            yield FleetMoved(audience=(fleet.realm,), realm=fleet.realm, fleet=fleet.id, to=sea, cause="port lost")


def empire_at(state: State, hex: Hex) -> list[Hex]:
    """The independent hexes joined to this one."""
    empire = state.lands[hex].empire

    def belongs(other: Hex) -> bool:
        land = state.lands.get(other)
        return land is not None and land.owner == INDEPENDENT and land.empire == empire

    return [other for other, _steps in state.world.board.spread([hex], belongs)]
