"""Getting an army over mountains and deep rivers."""

from collections.abc import Iterator

from rules.boards.hexes import Hex
from rules.empires.armies import lose
from rules.empires.events.armies import ProvisionsChanged
from rules.empires.events.base import about
from rules.empires.pieces import Force
from rules.empires.state import State
from rules.empires.tables import DIFFICULT_TERRAIN, PERILOUS_ROUTE
from rules.kernel.dice import D6, Dice
from rules.kernel.events import Event


def needs_test(state: State, hex: Hex, force: Force) -> bool:
    """A friendly settlement has its bridge or pass, unless it is under siege."""
    has_pass = state.welcomes(hex, force.realm) and state.lands[hex].feeds and hex not in state.sieges
    return state.world.tiles[hex].is_difficult and not has_pass


def look_for_a_way(state: State, force: Force, dice: Dice) -> str:
    return dice.consult(DIFFICULT_TERRAIN, modifier=state.realms[force.realm].fair_skies)


def perilous_route(state: State, force: Force, dice: Dice) -> Iterator[Event]:
    toll = dice.consult(PERILOUS_ROUTE)
    if toll in ("provision", "provision or losses") and force.provisions:
        yield ProvisionsChanged(**about(force), change=-1, cause="peril")
    elif per_pip := {"heavy losses": 50, "light losses": 20, "provision or losses": 50}.get(toll):
        yield from lose(state, force, per_pip * dice.roll(D6, PERILOUS_ROUTE.rule), dice, "peril")
