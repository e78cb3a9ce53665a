"""What can befall a force in any phase: losses, food gained, leaders found, mergers."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.boards.hexes import Hex, distance
from rules.empires.events.armies import (
    BeltsTightened,
    ForceMoved,
    ForceRaised,
    ForceRemoved,
    ProvisionsChanged,
    TroopsLost,
    UnitsJoined,
    UnitsTransferred,
)
from rules.empires.events.base import about
from rules.empires.events.lands import StockChanged
from rules.empires.limits import most_provisions
from rules.empires.pieces import MAX_PROVISIONS, Force, Unit
from rules.empires.state import State
from rules.empires.tables import FOOD_SHORTAGE
from rules.kernel.dice import D6, Dice
from rules.kernel.events import Event
from rules.kernel.seats import SeatId

LOSSES = "empires.army.losses"


def casualties(force: Force, owed: int, dice: Dice) -> dict[str, tuple[int, int]]:
    """Models and points lost by each unit, one model at a time. War machines go last, and characters never."""
    left = {unit.id: (unit.models, unit.points) for unit in force.troops}
    while owed > 0:
        soldiers = [id for id in left if not force.units[id].is_engine]
        liable = [id for id in soldiers or left if left[id][1] // left[id][0] <= 2 * owed]
        if not liable:
            break
        id = dice.draw(liable, LOSSES, weights=[max(1, left[id][1]) for id in liable])
        models, points = left[id]
        owed -= points // models
        left[id] = models - 1, points - points // models
        if models == 1:
            del left[id]
    remains = {unit: left.get(unit.id, (0, 0)) for unit in force.troops}
    return {
        unit.id: (unit.models - models, unit.points - points)
        for unit, (models, points) in remains.items()
        if models < unit.models
    }


def lose(state: State, force: Force, points: int, dice: Dice, cause: str, shown: bool = False) -> Iterator[Event]:
    """With `shown`, the event carries the dice: there is no order whose verdict would."""
    losses = casualties(force, points, dice)
    yield TroopsLost(**about(force), losses=losses, cause=cause, rolls=dice.shown() if shown else ())
    yield from regroup(state, force)


def go_short(state: State, force: Force, dice: Dice, shown: bool = False) -> Iterator[Event]:
    if per_pip := dice.consult(FOOD_SHORTAGE):
        yield from lose(state, force, per_pip * dice.roll(D6, FOOD_SHORTAGE.rule), dice, "hunger", shown)
    else:
        yield BeltsTightened(**about(force), rolls=dice.shown() if shown else ())


def regroup(state: State, force: Force) -> Iterator[Event]:
    """Troops need a leader, and characters need troops."""
    realm = state.realms[force.realm]
    if force.troops:
        if not force.general:
            captain = Unit(id=realm.next_id("U"), category="character", points=0)
            yield UnitsJoined(**about(force), units=(captain,), cause="promotion")
        return
    if not any(character.points or character.level for character in force.characters):
        yield ForceRemoved(**about(force), hex=force.hex, cause="no troops")
    elif others := [other for other in realm.forces.values() if other is not force and not other.aboard]:
        nearest = min(others, key=lambda other: (not other.troops, other.inside, distance(other.hex, force.hex)))
        yield from merge(state, force, nearest, "no troops")
    elif (home := refuge(state, realm.id, state.banners[realm.id].capital)) not in (None, force.hex):
        yield ForceMoved(**about(force), to=home or force.hex, cause="no troops")
    elif home is None and (force.aboard or force.inside):
        yield ForceRemoved(**about(force), hex=force.hex, cause="no troops")


def refuge(state: State, realm: SeatId, start: Hex) -> Hex | None:
    """The realm's nearest hex that is free of enemies, `start` included."""
    for hex, _steps in state.world.board.spread([start]):
        if hex in state.lands and state.lands[hex].owner == realm and not state.enemies_at(hex, realm):
            return hex
    return None


def welcome(state: State, seat: SeatId, units: Sequence[Unit], near: Hex, cause: str) -> Iterator[Event]:
    """Units come back to a realm, under new ids: to a force in its nearest free hex, or to a new one there."""
    realm = state.realms[seat]
    if (hex := refuge(state, seat, near)) is None:
        return
    units = [replace(unit, id=realm.next_id("U", skip=n)) for n, unit in enumerate(units)]
    room = state.scenario.force_max - sum(unit.points for unit in units)
    force = next((force for force in state.forces_at(hex) if force.realm == seat and force.points <= room), None)
    if force is None:
        id = realm.next_id("F")
        yield ForceRaised(audience=(seat,), realm=seat, force=id, hex=hex)
        force = realm.forces[id]
    yield UnitsJoined(**about(force), units=tuple(units), cause=cause)
    yield from regroup(state, force)


def merge(state: State, force: Force, into: Force, cause: str) -> Iterator[Event]:
    provisions = force.provisions if force.hex == into.hex else 0
    # A captain promoted for nothing goes back to the ranks.
    units = [unit.id for unit in force.units.values() if unit.points or unit.level or not into.general]
    yield UnitsTransferred(**about(force), units=tuple(units), to=into.id)
    yield ForceRemoved(**about(force), hex=force.hex, cause=cause, into=into.id)
    yield from gain_provisions(state, into, provisions, "merger")


def gain_provisions(state: State, force: Force, count: int, cause: str) -> Iterator[Event]:
    """What the force cannot carry goes to the stock of its own settlement; the rest is lost."""
    if carried := max(0, min(count, most_provisions(state.scenario, force) - force.provisions)):
        yield ProvisionsChanged(**about(force), change=carried, cause=cause)
    land = state.lands.get(force.hex)
    if (
        land
        and land.owner == force.realm
        and land.feeds
        and (stored := min(count - carried, MAX_PROVISIONS - land.stock))
    ):
        yield StockChanged(audience=(force.realm,), hex=force.hex, change=stored, cause=cause)
