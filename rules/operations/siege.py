"""Fortresses: who storms them, and when they give up."""

from collections.abc import Iterator
from typing import Literal

from rules.kernel.events import Event
from rules.operations.control import capitulate
from rules.operations.events import SiegeRolled, UnitSheltered, about, to
from rules.operations.fight import d10s
from rules.operations.modifiers import side_modifier
from rules.operations.state import State, Unit
from rules.operations.supply import network
from rules.operations.tables import BESIEGERS
from rules.operations.turn import Entry, Group, Turn, grouped
from rules.operations.world import RegionId

Pressure = dict[Literal["fatigue", "artillery", "effect", "leader", "sea"], int]


def _assaults(turn: Turn) -> list[Group]:
    def is_land(unit: Unit) -> bool:
        return turn.state.kind(unit).domain == "land"

    assigned = turn.assigned(["ASSAULT"], lambda order, unit: is_land(unit))
    for order, unit in assigned:
        if not is_land(unit):
            turn.note(order, "cannot_assault", unit)
    return grouped([(order, unit) for order, unit in assigned if is_land(unit)])


def sally(turn: Turn) -> Iterator[Event]:
    """Sheltered units come out against their besiegers, to fight beside any relief force."""
    for group in _assaults(turn):
        inside, region = [unit for unit in group.units if unit.is_inside], group.units[0].region
        if not any(turn.state.kind(unit).holds_ground for unit in inside) and region not in turn.attacks:
            turn.note_group(group, "no_stormers", inside)
            continue
        for unit in inside:
            turn.sallied.add(unit.id)
            turn.note_group(group, "sallied", [unit], region=region)
            turn.attacks.setdefault(region, {})[unit.id] = Entry(region)
            yield UnitSheltered(**about(unit), region=region, is_inside=False)


def storming_parties(turn: Turn) -> Iterator[list[Unit]]:
    """Once the field is decided."""
    state = turn.state
    for group in _assaults(turn):
        region = group.units[0].region
        party = [unit for unit in group.units if unit.id not in turn.sallied and not unit.is_inside]
        if region not in state.fortresses or state.holder(region) != turn.enemy:
            turn.note_group(group, "no_fortress", party, region=region)
        elif not any(state.kind(unit).holds_ground for unit in party):
            turn.note_group(group, "no_stormers", party)
        else:
            turn.note_group(group, "assaulted", party, region=region)
            yield party


def pressure(state: State, region: RegionId) -> Pressure:
    """The modifiers to the surrender roll that the besieger knows of."""
    besieger, defaults = state.owners[region], state.world.defaults
    has_guns = any("artillery" in state.kind(unit).traits for unit in state.units_in(besieger, region))
    return {
        "fatigue": defaults.siege_fatigue * min(state.fortresses[region].rolls, defaults.siege_fatigue_rolls),
        "artillery": defaults.siege_artillery * has_guns,
        "effect": side_modifier(state, besieger, "siege", region),
    }


def _resolve(state: State, region: RegionId) -> Pressure:
    defaults = state.world.defaults
    return {
        "leader": defaults.siege_leader * any(state.kind(unit).kind == "leader" for unit in state.sheltered(region)),
        "sea": defaults.siege_sea_supply * (region in network(state, state.holder(region))),
    }


def summon(turn: Turn) -> Iterator[Event]:
    state = turn.state
    for region, fortress in state.fortresses.items():
        outside = [unit for unit in state.units_in(turn.seat, region) if state.kind(unit).holds_ground]
        if fortress.holder != turn.enemy or len(outside) < BESIEGERS or region in turn.assaulted:
            continue
        known, nth = pressure(state, region), fortress.rolls + 1
        every = known | _resolve(state, region)
        (die,) = d10s(turn.dice.about(region), 1, "operations.siege.surrender")
        surrenders = die + sum(every.values()) <= (state.world.regions[region].fortress or 0)
        for seat, modifiers in (turn.seat, known), (turn.enemy, every):
            yield SiegeRolled(
                **to(seat),
                region=region,
                besieger=turn.seat,
                nth=nth,
                die=die,
                modifiers={cause: n for cause, n in modifiers.items() if n},
                surrenders=surrenders,
            )
        if surrenders:
            yield from capitulate(state, region, "surrendered")
