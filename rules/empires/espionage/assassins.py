"""Assassins, against a force's leaders or the ruler of an undefended capital."""

from collections.abc import Iterable, Iterator

from rules.empires.armies import lose, regroup
from rules.empires.espionage.events import CharacterMurdered, PlotSuffered
from rules.empires.espionage.operations import STILL, Operation
from rules.empires.espionage.tables import ASSASSIN_CAPITAL, ASSASSIN_FORCE
from rules.empires.events.armies import ForceHeld, ForceRemoved, TroopsLost
from rules.empires.events.base import about
from rules.empires.lands import INDEPENDENT
from rules.empires.pieces import Force, Realm, Unit
from rules.empires.state import State
from rules.empires.territory import annex
from rules.kernel.dice import D3, TWO_D6, Dice
from rules.kernel.events import Event
from rules.kernel.seats import SeatId

GUARDSMEN = 10
WAVERING = 4  # on 1D6, to march


def assassinate(state: State, operation: Operation, struck: set[tuple[SeatId, SeatId]]) -> Iterator[Event]:
    """`struck` holds each sender and victim so far: a sender may have aimed twice at one realm without knowing it."""
    land, forces = state.lands[operation.hex], operation.forces(state)
    victim = forces[0].realm if forces else land.owner if land.settlement == "capital" else ""
    if victim not in operation.victims(state) or (operation.sender, victim) in struck:
        yield from operation.lost()
        return
    struck.add((operation.sender, victim))
    if forces:
        yield from _in_camp(state, operation, forces[0])
    else:
        yield from _in_palace(state, operation, state.realms[victim])


def _in_camp(state: State, operation: Operation, force: Force) -> Iterator[Event]:
    dice = operation.dice
    result, rolls = dice.consult(ASSASSIN_FORCE), dice.shown()
    is_killed = result in ("killed", "killed, with troops")
    yield PlotSuffered(audience=(force.realm,), hex=operation.hex, what="assassin killed" if is_killed else "murder")
    if result in ("general", "general and troops", "general and another") and force.general:
        yield CharacterMurdered(**about(force), unit=force.general)
    if result in ("cheapest character", "general and another") and force.characters:
        yield CharacterMurdered(**about(force), unit=min(force.characters, key=lambda unit: (unit.points, unit.level)))
    if result in ("killed, with troops", "general and troops"):
        yield from lose(state, force, 10 * dice.roll(TWO_D6, ASSASSIN_FORCE.rule), dice, "assassin")
    elif not is_killed:
        yield from regroup(state, force)
    yield from operation.lost() if is_killed else operation.struck("assassin-struck", ASSASSIN_FORCE.rule, rolls)


def _in_palace(state: State, operation: Operation, realm: Realm) -> Iterator[Event]:
    dice = operation.dice
    result, rolls = dice.consult(ASSASSIN_CAPITAL), dice.shown()
    rebels = _rebels(state, realm, dice) if result == "ruler slain" else []
    what = "assassin killed" if result == "killed" else result
    yield PlotSuffered(audience=(realm.id,), hex=operation.hex, what=what, hexes=tuple(rebels))
    if result in ("killed", "guard doubled"):
        yield from _double_the_guard(state, realm) if result == "guard doubled" else ()
        yield from operation.lost()
        return
    for hex in rebels:
        for force in state.forces_at(hex):
            if force.realm == realm.id:
                yield ForceRemoved(**about(force), hex=hex, cause="regicide")
        yield from annex(state, hex, INDEPENDENT, dice, cause="regicide")
    yield from hold(realm.forces.values(), 1, WAVERING if result == "ruler grazed" else STILL)
    if result == "ruler slain":
        yield from hold(realm.forces.values(), 2, WAVERING)
    yield from operation.struck(result.replace(" ", "-"), ASSASSIN_CAPITAL.rule, rolls)


def _rebels(state: State, realm: Realm, dice: Dice) -> list[str]:
    fortresses = [hex for hex in state.holdings()[realm.id] if state.lands[hex].settlement == "fortress"]
    rebels = []
    for _fortress in range(min(dice.roll(D3, ASSASSIN_CAPITAL.rule), len(fortresses))):
        rebels.append(dice.draw(fortresses, ASSASSIN_CAPITAL.rule))
        fortresses.remove(rebels[-1])
    return rebels


def _double_the_guard(state: State, realm: Realm) -> Iterator[Event]:
    def price(choice: tuple[Force, Unit]) -> float:
        return choice[1].points / choice[1].models

    core = [(force, unit) for force in realm.forces.values() for unit in force.troops if unit.category == "core"]
    if core:
        force, unit = min(core, key=price)
        models = min(GUARDSMEN, unit.models)
        yield TroopsLost(**about(force), losses={unit.id: (models, unit.cost_of(models))}, cause="palace guard")
        yield from regroup(state, force)


def hold(forces: Iterable[Force], month: int, needs: int) -> Iterator[Event]:
    for force in forces:
        yield ForceHeld(**about(force), month=month, needs=needs)
