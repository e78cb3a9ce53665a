"""Hostile fleets in one hex fight it out, once everyone has moved."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from rules.boards.hexes import Hex
from rules.empires.events.armies import FleetMoved
from rules.empires.month.orders import Month
from rules.empires.pieces import Fleet
from rules.empires.sea.events import SeaBattleFought, SeaBattleHeardOf, Squadron
from rules.empires.sea.losses import sink
from rules.empires.sea.tables import BROADSIDE, POINTS_A_SHIP, ROUNDS, hits
from rules.empires.sea.transport import berths
from rules.empires.sea.waters import is_sea
from rules.empires.state import State
from rules.empires.territory import is_port
from rules.kernel.dice import Dice, Die
from rules.kernel.events import EVERYONE, Event
from rules.kernel.seats import SeatId


def foes_at(state: State, hex: Hex, realm: SeatId) -> list[Fleet]:
    return [fleet for fleet in state.fleets_at(hex) if state.treaties.stance(realm, fleet.realm) == "war"]


def is_open_to(state: State, hex: Hex, realm: SeatId) -> bool:
    """The sea, or a friendly port with no enemy at its gates."""
    if hex not in state.lands:
        return is_sea(state.world, hex)
    is_free = hex not in state.sieges and not state.enemies_at(hex, realm)
    return is_port(state, hex) and state.welcomes(hex, realm) and is_free


def sea_battles(month: Month) -> Iterator[Event]:
    state = month.state
    for hex in sorted({fleet.hex for realm in state.realms.values() for fleet in realm.fleets.values()}):
        while pair := _next_fight(state, hex):
            yield from _fight(state, hex, *pair, month.dice)


def _next_fight(state: State, hex: Hex) -> tuple[SeatId, SeatId] | None:
    """The defender, who came first, and the attacker."""
    realms = dict.fromkeys(fleet.realm for fleet in state.fleets_at(hex))
    return next((pair for pair in combinations(realms, 2) if state.treaties.stance(*pair) == "war"), None)


def _fleets(state: State, hex: Hex, realm: SeatId) -> list[Fleet]:
    return [fleet for fleet in state.fleets_at(hex) if fleet.realm == realm]


def _fight(state: State, hex: Hex, defender: SeatId, attacker: SeatId, dice: Dice) -> Iterator[Event]:
    sides = attacker, defender
    ships = {realm: sum(fleet.ships for fleet in _fleets(state, hex, realm)) for realm in sides}
    afloat = dict(ships)
    throws: dict[SeatId, list[tuple[int, ...]]] = {realm: [] for realm in sides}
    for _round in range(ROUNDS):
        if all(afloat.values()):
            for realm in sides:
                throws[realm].append(dice.about(realm, hex).throw(Die(6, afloat[realm]), BROADSIDE.rule))
            for realm, foe in sides, sides[::-1]:
                afloat[foe] = max(0, afloat[foe] - hits(throws[realm][-1]))
    lost = {realm: ships[realm] - afloat[realm] for realm in sides}
    loser = max(sides, key=lambda realm: (not afloat[realm], lost[realm]))
    winner = next((realm for realm in sides if realm != loser and afloat[realm]), "")
    haven = _way_out(state, hex, loser) if afloat[loser] else None
    first, second = (Squadron(realm, ships[realm], lost[realm], tuple(throws[realm])) for realm in sides)
    is_trapped = bool(afloat[loser]) and not haven
    yield SeaBattleFought(
        audience=sides, hex=hex, attacker=first, defender=second, winner=winner, is_trapped=is_trapped
    )
    yield SeaBattleHeardOf(audience=EVERYONE, hex=hex, attacker=attacker, defender=defender, winner=winner)
    for realm in sides:
        yield from _sink_emptiest(
            state, hex, realm, ships[realm] if realm == loser and is_trapped else lost[realm], dice
        )
    for fleet in _fleets(state, hex, loser) if haven else ():
        yield FleetMoved(audience=(loser,), realm=loser, fleet=fleet.id, to=haven or hex, cause="beaten")


def _sink_emptiest(state: State, hex: Hex, realm: SeatId, ships: int, dice: Dice) -> Iterator[Event]:
    """The empty ships screen the transports."""
    fleets = {fleet.id: fleet for fleet in _fleets(state, hex, realm)}
    # Each ship, by the room that its fleet has when its turn comes to sink.
    hulls = sorted(
        (n * POINTS_A_SHIP - berths(state.realms[realm], fleet), id)
        for id, fleet in fleets.items()
        for n in range(fleet.ships)
    )
    for id, count in Counter(id for _load, id in hulls[:ships]).items():
        yield from sink(state, fleets[id], count, "sea battle", dice)


def _way_out(state: State, hex: Hex, realm: SeatId) -> Hex | None:
    """A hex nearer to the realm's nearest port, and free of enemies. With no port to make for, any free hex does."""
    board = state.world.board

    def is_open(near: Hex) -> bool:
        return is_open_to(state, near, realm)

    ports = [port for port in state.holdings()[realm] if is_open(port)]
    steps = dict(board.spread(ports, is_open))
    free = [near for near in board.neighbours(hex) if is_open(near) and not foes_at(state, near, realm)]
    return next((near for near in free if not steps.get(hex) or steps[near] < steps[hex]), None)
