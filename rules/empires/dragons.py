"""The fury of the dragons."""

from collections.abc import Iterator

from rules.boards.hexes import DIRECTIONS, Hex
from rules.empires.armies import lose
from rules.empires.events.armies import ForceRemoved
from rules.empires.events.base import about
from rules.empires.events.lands import DragonsWoke, ForestBurnt
from rules.empires.sea.losses import sink
from rules.empires.state import State
from rules.empires.tables import DRAGON_DAMAGE
from rules.empires.territory import raze
from rules.kernel.dice import D6, Dice
from rules.kernel.events import EVERYONE, Event

FLIGHT = "empires.event.dragons"


def fury(state: State, lair: Hex, dragons: int, dice: Dice) -> Iterator[Event]:
    """The flight drops one dragon at each step; then each does its worst."""
    flight, here = dice.about("dragons", lair), lair
    landings: list[Hex] = []
    while len(landings) < dragons:
        if step := state.world.board.towards(here, DIRECTIONS[flight.roll(D6, FLIGHT) - 1]):
            landings.append(here := step)
    yield DragonsWoke(audience=EVERYONE, lair=lair, landings=tuple(landings))
    for hex in landings:
        yield from _strike(state, hex, dice.about("dragons", hex))


def _strike(state: State, hex: Hex, dice: Dice) -> Iterator[Event]:
    damage = dice.consult(DRAGON_DAMAGE)
    if damage == "no harm":
        return
    land = state.lands.get(hex)
    is_capital = land is not None and land.settlement == "capital"
    if damage == "burnt":
        if state.world.tiles[hex].forest:
            yield ForestBurnt(audience=EVERYONE, hex=hex)
        for fleet in state.fleets_at(hex):
            if sunk := sum(dice.roll(D6, DRAGON_DAMAGE.rule) >= 4 for _ship in range(fleet.ships)):
                yield from sink(state, fleet, sunk, "dragons", dice)
    for force in filter(state.stands, state.forces_at(hex)):
        if damage == "burnt" and not is_capital:
            yield ForceRemoved(**about(force), hex=hex, cause="dragons")
        else:
            own = dice.about(force.realm, force.id)
            yield from lose(state, force, 30 * own.roll(D6, DRAGON_DAMAGE.rule), own, "dragons", shown=True)
    if land and not is_capital:
        yield from raze(state, hex, "dragons")
