"""Owners, settlements, garrisons and terrain. Most of it is told to nobody: each realm sees what it can for itself."""

from random import Random
from typing import cast

from rules.boards.hexes import Hex
from rules.empires.events.armies import FleetMoved, RouteSet
from rules.empires.events.base import about
from rules.empires.events.calendar import CapitalChosen
from rules.empires.events.lands import GarrisonMustered, HarbourCounted, HexRazed, HexTaken, StockChanged
from rules.empires.generator import name_places
from rules.empires.lands import INDEPENDENT, Settlement
from rules.empires.overrides.deeds import first, land_at, realm_in, told_to
from rules.empires.overrides.events import CAUSE, SettlementSet, TerrainChanged
from rules.empires.pieces import Route
from rules.empires.sea.events import CourseSet
from rules.empires.state import State
from rules.empires.territory import is_port, put_to_sea
from rules.empires.texts import _
from rules.empires.war.parties import has_levy
from rules.empires.war.sieges import SHELTER
from rules.empires.winter.events import CapitalMoved
from rules.empires.world import Terrain, Tile
from rules.kernel.events import EVERYONE
from rules.kernel.overrides import Caution, Deed, Refusal
from rules.kernel.verbs import Order

_OWNERS = {"INDEPENDENT": INDEPENDENT, "NOBODY": ""}


def _check_no_siege(state: State, hex: Hex) -> None:
    if hex in state.sieges:
        raise Refusal(_("{hex} is under siege.", hex=hex), first(state, f"LIFT {hex}"))


def _count_harbour(state: State, hex: Hex) -> Deed:
    """Or a port that a realm got by decree would keep its ships for a conqueror."""
    land = state.lands[hex]
    if is_port(state, hex) and land.owner in state.realms and not land.ships_rolled:
        yield HarbourCounted(hex=hex)


def owner(state: State, order: Order) -> Deed:
    hex, land = order["hex"], land_at(state, order["hex"])
    new = _OWNERS[order["owner"]] if order["owner"] in _OWNERS else realm_in(state, order["owner"]).id
    if new == land.owner:
        return
    _check_no_siege(state, hex)
    if land.razed:
        cause = _("{hex} lies in ruins, which nobody can own.", hex=hex)
        raise Refusal(cause, first(state, f"SETTLEMENT {hex} BARREN"))
    kind: Settlement = land.settlement or "barren"
    if kind == "capital":
        cause = _("{realm} loses its capital, and must find another in winter.", realm=state.banners[land.owner].seat)
        yield Caution(cause, _("With no other settlement, it will be out of the campaign."))
        kind = "city"
    if new in state.banners and state.banners[new].capital == hex:
        kind = "capital"
    yield HexTaken(hex=hex, owner=new, former=land.owner, settlement=kind, cause=CAUSE)
    yield from _count_harbour(state, hex)
    yield from put_to_sea(state, hex)


def settlement(state: State, order: Order) -> Deed:
    hex, land = order["hex"], land_at(state, order["hex"])
    kind = order["kind"].lower() or ("ruins" if land.razed else land.settlement)
    name = order["name"] or land.name
    if land.settlement == "capital" and kind != "capital":
        cause = _("{hex} is the capital of {realm}.", hex=hex, realm=state.banners[land.owner].seat)
        raise Refusal(cause, _("Make another of its hexes the capital first."))
    if order["name"] and kind in (None, "barren", "ruins"):
        raise Refusal(_("Only a village, a fortress, a city or a capital has a name."))
    if kind not in SHELTER:
        _check_no_siege(state, hex)
    if kind in ("ruins", "barren") and land.stock:
        yield StockChanged(audience=told_to(state, land.owner), hex=hex, change=-land.stock, cause=CAUSE)
    if kind == "ruins":
        yield from () if land.razed else (HexRazed(hex=hex, cause=CAUSE),)
    elif (kind, name) != (land.settlement, land.name) or land.razed:
        yield SettlementSet(hex=hex, settlement=cast(Settlement | None, kind), name=name)
        yield from _crown(state, hex) if kind == "capital" else ()
        yield from _count_harbour(state, hex)
    waters = [near for near in state.world.board.neighbours(hex) if state.world.tiles[near].terrain == "sea"]
    for fleet in () if is_port(state, hex) else state.fleets_at(hex):
        sea = min(waters, key=lambda near: any(other.realm != fleet.realm for other in state.fleets_at(near)))
        yield FleetMoved(audience=(fleet.realm,), realm=fleet.realm, fleet=fleet.id, to=sea, cause=CAUSE)


def _crown(state: State, hex: Hex) -> Deed:
    land = state.lands[hex]
    if land.owner not in state.realms:
        raise Refusal(_("Only a realm has a capital, and no realm owns {hex}.", hex=hex), _("Set its owner first."))
    old = state.banners[land.owner].capital
    if old != hex and state.lands[old].settlement == "capital" and state.lands[old].owner == land.owner:
        yield SettlementSet(hex=old, settlement="city", name=state.lands[old].name)
    yield CapitalChosen(audience=EVERYONE, realm=land.owner, hex=hex)
    yield CapitalMoved(audience=EVERYONE, realm=land.owner, hex=hex, name=land.name)


def garrison(state: State, order: Order) -> Deed:
    hex, land = order["hex"], land_at(state, order["hex"])
    if not has_levy(state, hex):
        cause = _("{hex} is not an independent village, fortress or city.", hex=hex)
        raise Refusal(cause, _("A realm's garrison is a force: create or move one."))
    if land.garrison != int(order["points"]):
        yield GarrisonMustered(hex=hex, points=int(order["points"]))


def terrain(state: State, order: Order) -> Deed:
    hex, old, kind = order["hex"], state.world.tiles[order["hex"]], cast(Terrain, order["terrain"].lower())
    tile = Tile(
        kind, bool(order["forest"]), bool(order["deep"]), old.flows_to if kind in ("river", old.terrain) else None
    )
    if tile.deep and kind != "river":
        raise Refusal(_("Only a river can be deep."))
    if tile.forest and not tile.is_land:
        raise Refusal(_("A forest needs land."))
    if tile == old:
        return
    moves_the_shore = tile.is_land != old.is_land or (kind == "sea") != (old.terrain == "sea")
    if moves_the_shore and state.now.stage in ("muster", "deployment"):
        raise Refusal(_("Sea and swamp cannot change until the armies are deployed."))
    if old.is_land and not tile.is_land:
        yield from _flood(state, hex)
    yield TerrainChanged(audience=EVERYONE, hex=hex, tile=tile)
    if tile.is_land and not old.is_land:
        yield SettlementSet(hex=hex, settlement=None, name=name_places(Random(hex), [hex])[hex])
    yield from _cut_routes(state, hex) if moves_the_shore else ()


def _flood(state: State, hex: Hex) -> Deed:
    if any(hex in (banner.capital, banner.first_capital) for banner in state.banners.values()):
        raise Refusal(_("{hex} is or was a realm's capital, so it must stay land.", hex=hex))
    _check_no_siege(state, hex)
    if state.lands[hex].feeds:
        yield Caution(_("{name} is lost for good, with its stock.", name=state.lands[hex].name))


def _cut_routes(state: State, hex: Hex) -> Deed:
    def crosses(route: Route | None) -> bool:
        return route is not None and hex in (*route.hexes, route.otherwise)

    for realm in state.realms.values():
        for force in realm.forces.values():
            if crosses(force.route):
                yield RouteSet(**about(force))
        for fleet in realm.fleets.values():
            if crosses(fleet.route):
                yield CourseSet(audience=(realm.id,), realm=realm.id, fleet=fleet.id)
