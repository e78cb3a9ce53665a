"""Opening a game, and each of its battles."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.kernel.dice import D6, Dice
from rules.kernel.events import EVERYONE, Event
from rules.kernel.seats import Seat
from rules.skirmish import tables
from rules.skirmish.cohesion import regroup
from rules.skirmish.events import (
    BattleOpened,
    ForceFielded,
    FundsGranted,
    GameOpened,
    StartDecided,
    TroopMustered,
    TurnOpened,
    UnitPlaced,
)
from rules.skirmish.scenario import Scenario
from rules.skirmish.state import Side, State
from rules.skirmish.troops import Troop, number
from rules.skirmish.weather import Sky, sky_in


def setup(scenario: Scenario, seats: Sequence[Seat], dice: Dice) -> Iterator[Event]:
    yield GameOpened(audience=EVERYONE, rules=scenario.rules(), tables=scenario.layouts(), seats=tuple(seats))
    yield BattleOpened(audience=EVERYONE, battle=1, table=0, sky=sky_in(scenario.weather, scenario.light, 1))
    for n, seat in enumerate(seats):
        if scenario.has_setup:
            yield FundsGranted(audience=(seat.id,), side=seat.id, points=scenario.budget)
        else:
            for unit in scenario.listed()[n]:
                yield UnitPlaced(audience=(seat.id,), side=seat.id, unit=unit, origin="listed")


def begin(state: State, dice: Dice) -> Iterator[Event]:
    if any(side.units for side in state.sides.values()):
        yield from start_battle(state, dice)


def start_battle(state: State, dice: Dice) -> Iterator[Event]:
    for side in state.sides.values():
        yield ForceFielded(audience=(side.id,), side=side.id, points=side.standing)
    if state.results and state.results[-1].winner:
        yield StartDecided(audience=EVERYONE, first=state.enemy(state.results[-1].winner).id)
    elif not state.results and state.rules.order == "seats":
        yield StartDecided(audience=EVERYONE, first=next(iter(state.sides)))
    else:
        faces = dice.roll_off(list(state.sides), D6, "skirmish.setup.forces")
        yield StartDecided(audience=EVERYONE, first=next(iter(faces)), faces=faces)
    yield from open_turn(state, 1, state.sides[state.first])


def open_turn(state: State, round: int, side: Side) -> Iterator[Event]:
    yield TurnOpened(audience=EVERYONE, round=round, side=side.id, sky=_sky(state, round))
    yield from regroup(state, side)


def _sky(state: State, round: int) -> Sky:
    return sky_in(state.rules.weather, state.rules.light, sum(result.rounds for result in state.results) + round)


def next_battle(state: State, dice: Dice) -> Iterator[Event]:
    winner = state.results[-1].winner
    musters = [event for side in state.sides.values() for event in _muster(side, side.id == winner, dice)]
    yield BattleOpened(
        audience=EVERYONE, battle=state.battle + 1, table=state.battle % len(state.tables), sky=_sky(state, 1)
    )
    yield from musters
    for id in state.sides:
        points = tables.LOSER_REINFORCEMENTS if winner and id != winner else tables.REINFORCEMENTS
        yield FundsGranted(audience=(id,), side=id, points=points)


def _muster(side: Side, has_won: bool, dice: Dice) -> Iterator[Event]:
    """Each company whole again under its first id, with those of its dead who were only wounded."""
    living = [*(unit.troop(unit.strength) for unit in side.units.values()), *side.reserve.values()]
    companies: dict[str, Troop] = {troop.id: troop for troop in (*living, *side.fallen.values())}
    for id in sorted(companies, key=number):
        troop, own = companies[id], dice.about(side.id, id)
        dead, need = side.fallen[id].strength if id in side.fallen else 0, 0
        if troop.type == "LEADER":
            returned = dead
        elif troop.kind.is_vehicle or troop.type == "GUN" or not dead:
            returned = 0
        else:
            need = tables.WINNER_RETURN_NEED if has_won else tables.RETURN_NEED
            returned = sum(own.roll(D6, "skirmish.campaign.survivors") >= need for _figure in range(dead))
        # A referee may have given back figures that are also counted among the dead.
        strength = min(troop.kind.figures, returned + sum(each.strength for each in living if each.id == id))
        yield TroopMustered(
            audience=(side.id,),
            rolls=own.shown(),
            side=side.id,
            troop=replace(troop, strength=strength),
            dead=dead,
            returned=returned,
            need=need,
        )
