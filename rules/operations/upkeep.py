"""Policies, reinforcements, supply checks, replacements and digging in."""

from collections.abc import Iterator

from rules.kernel.events import Event
from rules.kernel.verbs import Order
from rules.operations.control import has_hangar, hurt, occupy
from rules.operations.events import (
    FallbackSet,
    FortressWorn,
    ReactionSet,
    ReplacementsChanged,
    RetreatSet,
    ShelterSet,
    SupplyChanged,
    UnitArrived,
    UnitEntrenched,
    UnitRestored,
    about,
    to,
)
from rules.operations.routes import land_neighbours
from rules.operations.state import State, Unit
from rules.operations.supply import network
from rules.operations.turn import Turn
from rules.operations.world import RegionId


def set_policies(turn: Turn) -> Iterator[Event]:
    for order in turn.orders("RETREAT", "FALLBACK", "SHELTER", "REACT"):
        if event := _policy(turn, order):
            is_off = order.verb != "SHELTER" and "OFF" in (order["losses"], order["refuge"], order["region"])
            turn.note(order, "policy_ended" if is_off else "policy_set")
            yield event


def _policy(turn: Turn, order: Order) -> Event | None:
    state, region, refuge = turn.state, order["region"], order["refuge"]
    if order.verb == "RETREAT":
        return RetreatSet(**to(turn.seat), region=region, losses=order.number("losses"))
    if order.verb == "FALLBACK":
        if refuge == "OFF" or refuge in land_neighbours(state, region):
            return FallbackSet(**to(turn.seat), region=region, refuge="" if refuge == "OFF" else refuge)
        turn.note(order, "not_a_refuge", region=region, goal=refuge)
    elif order.verb == "SHELTER":
        if region in state.fortresses:
            return ShelterSet(**to(turn.seat), region=region, is_on=order["answer"] == "ON")
        turn.note(order, "not_a_fortress", region=region)
    elif (card := turn.side.hand.get(order["card"])) is None:
        turn.note(order, "card_gone")
    elif state.world.cards[card].phase == "battle":
        return ReactionSet(**to(turn.seat), id=order["card"], region="" if region == "OFF" else region)
    else:
        turn.note(order, "not_a_battle_card", card=card)
    return None


def can_enter(state: State, unit: Unit, region: RegionId) -> bool:
    kind = state.kind(unit)
    if kind.domain == "sea" and state.world.is_sea(region):
        return region not in state.patrolled_by(state.enemy_of(unit.side))
    if state.owners.get(region) != unit.side:
        return False
    if kind.domain == "land":
        return kind.stacking <= state.room(unit.side, region)
    return has_hangar(state, unit.side, region) if kind.domain == "air" else state.has(unit.side, "port", region)


def reinforce(turn: Turn) -> Iterator[Event]:
    """Those with a PLACE order have the first pick of the room."""
    state, waiting = turn.state, turn.side.waiting
    for order in turn.orders("PLACE"):
        unit, region = waiting.get(order["unit"]), order["region"]
        if unit is None or unit.due > state.turn:
            turn.note(order, "not_due", unit=order["unit"])
        elif region not in unit.entries:
            turn.note(order, "not_an_entry", unit, region=region, route=" ".join(unit.entries))
        elif not can_enter(state, unit, region):
            turn.note(order, "entry_closed", unit, region=region)
        else:
            turn.note(order, "placed", unit, region=region)
            yield from _arrive(turn, unit, region)
    for unit in [unit for unit in waiting.values() if unit.due <= state.turn]:
        if region := next((region for region in unit.entries if can_enter(state, unit, region)), ""):
            yield from _arrive(turn, unit, region)


def _arrive(turn: Turn, unit: Unit, region: RegionId) -> Iterator[Event]:
    turn.busy.add(unit.id)
    turn.starts[unit.id] = region
    yield UnitArrived(**about(unit), region=region)
    if turn.state.kind(unit).holds_ground:
        yield from occupy(turn.state, turn.seat, region)


def check_supply(turn: Turn) -> Iterator[Event]:
    state, supplied, stocked = turn.state, network(turn.state, turn.seat), set()
    for region, fortress in state.fortresses.items():
        if fortress.holder == turn.seat and state.is_besieged(region):
            shortages = 0 if region in supplied else fortress.shortages + 1
            if shortages != fortress.shortages:
                yield FortressWorn(**to(turn.seat), region=region, garrison=fortress.garrison, shortages=shortages)
            if 0 < shortages <= turn.defaults.fortress_stores:
                stocked.add(region)
    for unit in list(turn.side.units.values()):
        if state.kind(unit).domain == "sea" or unit.region in stocked:
            continue
        failures = 0 if unit.region in supplied else unit.unsupplied + 1
        if failures != unit.unsupplied:
            yield SupplyChanged(**about(unit), region=unit.region, unsupplied=failures)
        if failures > 1:
            yield from hurt(state, unit, turn.defaults.attrition, "attrition")


def replace_losses(turn: Turn) -> Iterator[Event]:
    state, points = turn.state, turn.side.replacements
    if income := state.world.camps[turn.seat].replacements:
        yield ReplacementsChanged(**to(turn.seat), by=income, cause="income")
    for order, unit in turn.assigned(["REPLACE"], lambda order, unit: unit.hp < state.kind(unit).hp):
        # A nation's own points go first, since no other can spend them.
        purse = next((nation for nation in (unit.nation, "") if points.get(nation, 0) > 0), None)
        if unit.unsupplied or (state.is_besieged(unit.region) and state.holder(unit.region) == turn.seat):
            turn.note(order, "cut_off", unit)
        elif unit.hp >= state.kind(unit).hp:
            turn.note(order, "unhurt", unit)
        elif purse is None:
            turn.note(order, "no_points", unit)
        else:
            turn.note(order, "restored", unit)
            yield ReplacementsChanged(**to(turn.seat), by=-1, nation=purse, cause="spent")
            yield UnitRestored(**about(unit), hp=state.kind(unit).hp)


def entrench(turn: Turn) -> Iterator[Event]:
    for unit in turn.side.units.values():
        is_idle = unit.id not in turn.busy and unit.id not in turn.moved
        if is_idle and turn.state.kind(unit).holds_ground and not unit.unsupplied and not unit.is_entrenched:
            yield UnitEntrenched(**about(unit))
