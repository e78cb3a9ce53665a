"""A realm's first lands, forces and provisions, once it has a capital."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from rules.boards.hexes import Hex
from rules.empires.armies import regroup
from rules.empires.economy.sites import is_open
from rules.empires.events.armies import ForceRaised, ProvisionsChanged, ShipsChanged, UnitsJoined
from rules.empires.events.base import about
from rules.empires.events.lands import HarbourCounted, HexSettled, StockChanged
from rules.empires.founding.army import Roster, siege_gear
from rules.empires.founding.independents import found_independents
from rules.empires.generator import person_name
from rules.empires.limits import most_provisions
from rules.empires.pieces import MAX_PROVISIONS, Realm
from rules.empires.state import State
from rules.empires.tables import REALM
from rules.empires.territory import count_ships, is_port
from rules.kernel.dice import TWO_D6, Dice
from rules.kernel.events import Event

GRUSH_PROVISIONS = 4


def settle_all(state: State, dice: Dice) -> Iterator[Event]:
    for realm in state.realms.values():
        yield from settle(state, realm, dice)
    if state.scenario.variant == "grush":
        yield from found_independents(state, dice)


def settle(state: State, realm: Realm, dice: Dice) -> Iterator[Event]:
    capital = state.banners[realm.id].capital
    around = _border(state, realm)
    for hex in around:
        own = dice.about(hex)
        settlement = state.lands[hex].settlement or own.consult(REALM[state.world.tiles[hex].terrain])
        yield HexSettled(audience=(realm.id,), rolls=own.shown(), hex=hex, owner=realm.id, settlement=settlement)
    if state.scenario.variant == "grush" and is_port(state, capital):
        yield HarbourCounted(hex=capital)
        fleet = realm.next_id("V")
        yield ShipsChanged(audience=(realm.id,), realm=realm.id, fleet=fleet, hex=capital, change=1, cause="port")
    for hex in capital, *around:
        yield from count_ships(state, hex, dice)


def posts(state: State, realm: Realm, count: int, taken: Sequence[Hex] = ()) -> list[Hex]:
    """Where forces start unless told otherwise: the capital, then the border wherever it can feed them."""
    capital = state.banners[realm.id].capital
    border = [hex for hex in _border(state, realm) if is_open(state, realm.id, hex)]
    free = [hex for hex in (capital, *border[::2], *border[1::2]) if hex not in taken]
    return [*free, *[capital] * count][:count]


def raise_army(
    state: State, realm: Realm, forces: Sequence[Roster], hexes: Sequence[Hex], dice: Dice
) -> Iterator[Event]:
    rng = dice.generator(f"generals of {realm.id}")
    for roster, gear, hex in zip(forces, siege_gear(state.scenario, len(forces)), hexes, strict=True):
        id = realm.next_id("F")
        yield ForceRaised(audience=(realm.id,), realm=realm.id, force=id, hex=hex)
        yield UnitsJoined(**about(realm.forces[id]), units=tuple(_enrolled(realm, roster + gear, rng)), cause="set-up")
        yield from regroup(state, realm.forces[id])


def provision(state: State, realm: Realm, dice: Dice) -> Iterator[Event]:
    forces = list(realm.forces.values())
    if state.scenario.variant == "grush":
        barns = (hex for hex in _border(state, realm) if state.lands[hex].settlement in ("village", "fortress"))
        total = GRUSH_PROVISIONS + len(list(barns))
    else:
        total = dice.roll(TWO_D6, "empires.setup.provisions")
    total = max(total, len(forces))
    # One each in turn. The capital feeds the first force, so it is served last.
    turns = (f.id for n in range(MAX_PROVISIONS) for f in reversed(forces) if n < most_provisions(state.scenario, f))
    carried = Counter(list(turns)[:total])
    for force in forces:
        yield ProvisionsChanged(**about(force), rolls=dice.shown(), change=carried[force.id], cause="set-up")
    if spare := min(total - carried.total(), MAX_PROVISIONS):
        yield StockChanged(audience=(realm.id,), hex=state.banners[realm.id].capital, change=spare, cause="set-up")


def _border(state: State, realm: Realm) -> list[Hex]:
    return [hex for hex in state.world.board.neighbours(state.banners[realm.id].capital) if state.world.is_land(hex)]


def _enrolled(realm: Realm, roster: Roster, rng: Random) -> Roster:
    return [
        replace(unit, id=realm.next_id("U", skip=n), name=unit.name or (person_name(rng) if unit.is_character else ""))
        for n, unit in enumerate(roster)
    ]
