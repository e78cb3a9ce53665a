"""Leaving a field that is lost."""

from collections.abc import Iterator

from rules.boards.hexes import Hex, distance
from rules.empires.events.armies import ForceMoved, ForceRemoved
from rules.empires.events.base import about
from rules.empires.passes import look_for_a_way, needs_test, perilous_route
from rules.empires.pieces import Force
from rules.empires.policies import policy
from rules.empires.sea.transport import reembark
from rules.empires.state import State
from rules.kernel.dice import Dice
from rules.kernel.events import Event


def fall_back(
    state: State,
    force: Force,
    dice: Dice,
    *,
    goes_back: bool,
    routed: bool = False,
    host: str = "",
    cause: str = "retreat",
) -> Iterator[Event]:
    """With `goes_back`, to where it came from if that is still open. An ally may retreat into its `host`'s land."""
    origin = force.came_from if goes_back and force.came_from and distance(force.came_from, force.hex) == 1 else None
    if origin and state.world.tiles[origin].terrain == "sea":
        if (yield from reembark(state, force)):
            return
    elif origin and _is_open(state, force, origin):
        yield ForceMoved(**about(force), to=origin, cause=cause)
        return

    hex = way_out(state, force, force.realm) or way_out(state, force, host or force.realm)
    if hex and needs_test(state, hex, force):
        way = "no route" if routed else look_for_a_way(state, force, dice)
        if way == "no route":
            hex = None
        elif way == "perilous":
            here = force.hex
            yield from perilous_route(state, force, dice)
            if not state.stands(force) or force.hex != here:
                return
    if hex:
        yield ForceMoved(**about(force), rolls=dice.shown(), to=hex, cause=cause)
    else:
        yield ForceRemoved(**about(force), rolls=dice.shown(), hex=force.hex, cause="cornered")


def way_out(state: State, force: Force, owner: str) -> Hex | None:
    """The RETREAT direction, else a hex that needs no test, else the nearest to the capital."""
    board, capital = state.world.board, state.banners[force.realm].capital
    wanted = board.towards(force.hex, str(policy(state.realms[force.realm], force, "RETREAT")))
    hexes = [
        hex
        for hex in board.neighbours(force.hex)
        if hex in state.lands and state.lands[hex].owner == owner and not state.enemies_at(hex, force.realm)
    ]
    return min(
        hexes, key=lambda hex: (hex != wanted, needs_test(state, hex, force), distance(hex, capital)), default=None
    )


def _is_open(state: State, force: Force, hex: Hex) -> bool:
    may_pass = not state.lands[hex].owner or state.welcomes(hex, force.realm)
    return may_pass and not state.enemies_at(hex, force.realm)
