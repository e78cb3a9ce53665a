"""Settling who holds a hex: who fights whom, and in what order."""

from collections.abc import Generator, Iterator, Sequence
from itertools import combinations

from rules.boards.hexes import Hex
from rules.empires.events.base import about
from rules.empires.lands import INDEPENDENT
from rules.empires.pieces import Force
from rules.empires.state import State
from rules.empires.war import sieges
from rules.empires.war.battles import fight
from rules.empires.war.events import WallsManned
from rules.empires.war.parties import (
    has_levy,
    inside,
    is_foe,
    levy_of,
    muster_levy,
    outside,
    party_of,
    points_of,
    rally,
)
from rules.empires.war.prisoners import conquer
from rules.empires.war.resolver import Fatigue
from rules.empires.war.state import Battle
from rules.kernel.dice import Dice
from rules.kernel.events import Event
from rules.kernel.seats import SeatId


def unsettled(state: State) -> list[Hex]:
    """Every hex where something may be at stake, by the initiative of whoever came last."""
    rank = {realm: n for n, realm in enumerate(state.initiative)}
    latest = dict.fromkeys(state.sieges, -1)
    for hex in state.occupants:
        forces = state.forces_at(hex) if hex in state.lands else []
        if any(force.inside or force.realm != state.lands[hex].owner for force in forces):
            latest[hex] = rank.get(forces[-1].realm, 0)
    return sorted(latest, key=lambda hex: (latest[hex], hex))


def clear_fields(state: State, dice: Dice) -> Iterator[Event]:
    """Leaves no hostile forces together but in a siege. Whatever must be fought is automatic."""
    for hex in unsettled(state):
        yield from fight_out(state, hex, dice, {})


def fight_out(state: State, hex: Hex, dice: Dice, fatigue: Fatigue) -> Iterator[Event]:
    while battle := (yield from next_battle(state, hex, dice)):
        yield from fight(state, battle, dice, fatigue)


def next_battle(
    state: State, hex: Hex, dice: Dice, storming: Sequence[Force] = ()
) -> Generator[Event, None, Battle | None]:
    """Plays out all that needs no battle (walls manned, sieges laid, land taken), and returns the first that is due."""
    while True:
        yield from sieges.review(state, hex)
        forces = outside(state, hex)
        realms = list(dict.fromkeys(force.realm for force in forces))
        invader = next((realm for realm in realms if is_foe(state, realm, hex)), None)
        is_besieged = hex in state.sieges

        if invader and has_levy(state, hex) and not is_besieged:
            yield from muster_levy(state, hex, dice)
            levy = levy_of(state, hex)
            attackers = party_of(rally(state, forces, invader, INDEPENDENT, levy.points), invader)
            if state.lands[hex].settlement == "village" or levy.points >= attackers.points:
                return Battle(hex=hex, kind="field", sides=(attackers, levy))
            yield from sieges.invest(state, hex, invader, dice, storming)
        elif pair := next((pair for pair in combinations(realms, 2) if state.treaties.stance(*pair) == "war"), None):
            battle = _meeting(state, hex, *pair)
            threat = next((party for party in battle.sides if party.owner == invader), None)
            if is_besieged or not threat or not (yield from sieges.man_the_walls(state, hex, threat)):
                return battle
        elif is_besieged:
            return None
        elif invader and inside(state, hex):
            yield from sieges.invest(state, hex, invader, dice, storming)
        elif inside(state, hex):
            for force in inside(state, hex):
                yield WallsManned(**about(force), inside=False)
        elif invader:
            yield from conquer(state, hex, invader, dice)
        else:
            return None


def _meeting(state: State, hex: Hex, holder: SeatId, comer: SeatId) -> Battle:
    """The first occupant defends. A garrison comes out to join those who relieve it."""
    forces = outside(state, hex)

    def points(realm: SeatId) -> int:
        return points_of([force for force in forces if force.realm == realm])

    attackers = rally(state, forces, comer, holder, points(holder))
    if hex in state.sieges and state.treaties.stance(comer, state.lands[hex].owner) == "alliance":
        attackers += [force for force in inside(state, hex) if state.treaties.stance(force.realm, holder) == "war"]
    defenders = rally(state, [force for force in forces if force not in attackers], holder, comer, points(comer))
    return Battle(hex=hex, kind="field", sides=(party_of(attackers, comer), party_of(defenders, holder)))
