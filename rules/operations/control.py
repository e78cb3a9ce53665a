"""Losses, and what follows when ground changes hands."""

from collections.abc import Iterator
from typing import Literal

from rules.kernel.events import EVERYONE, Event
from rules.kernel.seats import SeatId
from rules.operations.events import (
    CoverSet,
    FortressChanged,
    Harm,
    Loss,
    OwnerChanged,
    PointsScored,
    UnitHurt,
    UnitLost,
    UnitMoved,
    UnitSheltered,
    about,
)
from rules.operations.routes import coasts, in_range
from rules.operations.state import NEUTRAL, State, Unit
from rules.operations.world import RegionId, rank


def is_alive(state: State, unit: Unit) -> bool:
    return unit.id in state.sides[unit.side].units


def hurt(state: State, unit: Unit, by: int, cause: Harm) -> Iterator[Event]:
    if by >= unit.hp:
        yield from lose(state, unit, cause)
    elif by > 0:
        yield UnitHurt(**about(unit), region=unit.region, hp=unit.hp - by, cause=cause)


def lose(state: State, unit: Unit, cause: Loss) -> Iterator[Event]:
    yield UnitLost(**about(unit), region=unit.region, cause=cause)
    if state.kind(unit).kind == "combat" and cause not in ("spent", "referee"):
        yield PointsScored(audience=EVERYONE, side=state.enemy_of(unit.side), kills=1)


def fortress_room(state: State, seat: SeatId, region: RegionId) -> int:
    """In stacking points; below nothing if the side holds no fortress there."""
    if region not in state.fortresses or state.holder(region) != seat:
        return -1
    return state.world.defaults.fortress_capacity - state.stacking(state.sheltered(region))


def take_shelter(state: State, seat: SeatId, region: RegionId) -> Iterator[Event]:
    """Attacked units go into their fortress, if they all fit and have not been told to stay out."""
    units = state.units_in(seat, region)
    if region not in state.sides[seat].stays_out and state.stacking(units) <= fortress_room(state, seat, region):
        for unit in units:
            yield UnitSheltered(**about(unit), region=region, is_inside=True)


def occupy(state: State, seat: SeatId, region: RegionId) -> Iterator[Event]:
    """The side's combat units are alone in the region, if only in passing."""
    enemy = state.enemy_of(seat)
    yield from take_shelter(state, enemy, region)
    for unit in state.units_in(enemy, region):
        yield from lose(state, unit, "overrun")
    if state.owners[region] == seat:
        return
    yield OwnerChanged(audience=EVERYONE, region=region, owner=seat, before=state.owners[region])
    if region not in state.fortresses:
        yield from evacuate(state, enemy, region)
    elif state.holder(region) == NEUTRAL:
        yield _garrisoned(state, region, seat, "empty")
    elif state.holder(region) == seat:
        yield _garrisoned(state, region, seat, "relieved")
        for unit in state.sheltered(region):
            yield UnitSheltered(**about(unit), region=region, is_inside=False)


def lift_sieges(state: State) -> Iterator[Event]:
    """A garrison with no enemy at its gates is alone in its region."""
    for region, fortress in state.fortresses.items():
        if state.is_besieged(region) and region not in state.held_by(state.enemy_of(fortress.holder)):
            yield from occupy(state, fortress.holder, region)


def capitulate(state: State, region: RegionId, cause: Literal["surrendered", "stormed"]) -> Iterator[Event]:
    loser = state.holder(region)
    for unit in state.sheltered(region):
        yield from lose(state, unit, "surrender")
    yield _garrisoned(state, region, state.enemy_of(loser), cause)
    yield from evacuate(state, loser, region)


def _garrisoned(
    state: State, region: RegionId, holder: SeatId, cause: Literal["relieved", "surrendered", "stormed", "empty"]
) -> Event:
    hp = state.world.defaults.garrison_hp
    return FortressChanged(audience=EVERYONE, region=region, holder=holder, cause=cause, garrison=hp)


def has_hangar(state: State, seat: SeatId, region: RegionId) -> bool:
    based = len(state.units_in(seat, region, "air"))
    return state.has(seat, "airfield", region) and based < state.world.defaults.airfield_capacity


def evacuate(state: State, seat: SeatId, region: RegionId) -> Iterator[Event]:
    """Aircraft and ships leave a base that has fallen."""
    for unit in state.units_in(seat, region, "air"):
        fields = [(far, rank(id)) for id, far in in_range(state, unit).items() if has_hangar(state, seat, id)]
        yield from _flee(state, unit, min(fields)[1][1] if fields else "")
    patrolled = state.patrolled_by(state.enemy_of(seat))
    for unit in state.units_in(seat, region, "sea"):
        seas = [id for id in coasts(state, region) if state.world.is_sea(id)]
        yield from _flee(state, unit, min(seas, key=lambda id: (id in patrolled, rank(id)), default=""))


def _flee(state: State, unit: Unit, refuge: RegionId) -> Iterator[Event]:
    yield from hurt(state, unit, state.world.defaults.flight_loss if refuge else unit.hp, "flee")
    if is_alive(state, unit):
        yield UnitMoved(**about(unit), route=(unit.region, refuge), cause="flee")
        if unit.cover and unit.cover not in in_range(state, unit):
            yield CoverSet(**about(unit), region="")
