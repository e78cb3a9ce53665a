"""Where a beaten army goes, and how the routed and the wounded come back."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal

from rules.boards.hexes import Hex, distance
from rules.kernel.dice import Dice, Die
from rules.kernel.events import Event
from rules.warmachine.game.contact import Clash
from rules.warmachine.game.events.armies import Rallied, WoundedReturned, about
from rules.warmachine.game.events.battles import Retreated, Routed
from rules.warmachine.game.state import Army, State
from rules.warmachine.game.tables import TURNS_A_MONTH

RULE = "warmachine.game.retreat"
LEAST_ROUT = Die(8)  # months, where the row of the results table gives none


def retreat(state: State, clash: Clash, army: Army, hexes: int, dice: Dice) -> Iterator[Event]:
    if clash.kind == "sally" and army.seat == clash.a:
        yield Retreated(**about(army), day=clash.day, start=army.hex)
        return
    # The hex that an enemy has just come from lies behind its lines.
    barred = {start for (seat, _id), start in clash.came_from.items() if seat != army.seat}
    barred |= {army.hex, *(other.hex for other in state.armies() if other.seat != army.seat)}
    havens = [town.hex for town in state.towns.values() if town.owner == army.seat and town.hex not in barred]
    here, trail, path = army.hex, list(army.trail), list[Hex]()
    while len(path) < hexes and here not in havens:
        if trail and trail[-1] not in barred:
            to: Hex | None = trail.pop()
        else:
            trail.clear()
            to = _escape(state, army, here, havens, barred, dice.about(army.seat + army.id))
        if to is None:
            yield rout(state, army, clash.day, LEAST_ROUT, "blocked", dice)
            return
        path.append(here := to)
        barred.add(here)
    yield Retreated(**about(army), day=clash.day, start=army.hex, path=tuple(path), trail=tuple(trail))


def _escape(state: State, army: Army, here: Hex, havens: list[Hex], barred: Collection[Hex], dice: Dice) -> Hex | None:
    """A step towards its nearest town or, if it can reach none, away from the battle."""
    country = state.country
    if ways := [way for haven in havens if (way := country.way(here, haven, barred))]:
        return _least(
            {way[0]: cost for cost, way in sorted(((country.cost(here, w), w) for w in ways), reverse=True)}, dice
        )
    return _least({near: -distance(near, army.hex) for near in country.exits[here] if near not in barred}, dice)


def _least(scores: Mapping[Hex, int], dice: Dice) -> Hex | None:
    """Equals are drawn by lot: taking the first would favour one end of the map."""
    best = sorted(hex for hex, score in scores.items() if score == min(scores.values()))
    return dice.draw(best, RULE) if best else None


def rout(
    state: State, army: Army, day: int, die: Die, cause: Literal["battle", "blocked", "stormed"], dice: Dice
) -> Routed:
    dice = dice.about(army.seat + army.id)
    back = state.turn + TURNS_A_MONTH * dice.roll(die, "warmachine.results.location")
    return Routed(**about(army), rolls=dice.shown(), day=day, hex=army.hex, back=back, cause=cause)


def returns(state: State, dice: Dice) -> Iterator[Event]:
    """At the end of the turn. A routed army waits for as long as its side has no town free of enemies."""
    for seat, side in state.sides.items():
        towns = [town.hex for town in state.towns.values() if town.owner == seat and town.siege is None]
        for army in [army for army in side.routed.values() if army.back <= state.turn]:
            if hex := _least({hex: distance(hex, army.hex) for hex in towns}, dice.about(seat + army.id)):
                yield Rallied(**about(army), hex=hex)
        for army in [*side.armies.values(), *side.routed.values()]:
            if heads := sum(wounded.heads for wounded in army.wounded if wounded.back <= state.turn):
                yield WoundedReturned(**about(army), heads=heads)
