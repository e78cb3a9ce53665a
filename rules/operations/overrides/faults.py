"""What no play could lead to."""

from collections.abc import Iterator

from rules.operations.overrides.places import called
from rules.operations.sight import look
from rules.operations.state import State, Unit
from rules.operations.texts import _
from rules.operations.words import region_name, side_name


def faults(state: State) -> Iterator[str]:
    rules = state.world.defaults
    for side in state.sides.values():
        if any(points < 0 for points in side.replacements.values()):
            yield _("The replacement points of {side} are below 0.", side=side_name(state, side.id))
        for unit in side.units.values():
            if not 0 < unit.hp <= state.kind(unit).hp:
                yield _("{unit} has impossible HP.", unit=called(state, unit))
            if not _has_footing(state, unit):
                yield _(
                    "{unit} cannot be at {region}.", unit=called(state, unit), region=region_name(state, unit.region)
                )
        for region in dict.fromkeys(unit.region for unit in side.units.values() if unit.region in state.owners):
            aircraft = len(state.units_in(side.id, region, "air"))
            is_crowded = state.room(side.id, region) < 0 or aircraft > rules.airfield_capacity
            if is_crowded or state.stacking(state.sheltered(region)) > rules.fortress_capacity:
                names = {"side": side_name(state, side.id), "region": region_name(state, region)}
                yield _("{side} has too many units at {region}.", **names)
    if not state.outcome and any(look(state)):
        yield _("What a side knows is not what it can see.")


def _has_footing(state: State, unit: Unit) -> bool:
    kind, region = state.kind(unit), unit.region
    if kind.domain == "air":
        return state.has(unit.side, "airfield", region)
    if kind.domain == "sea":
        return state.world.is_sea(region) or state.has(unit.side, "port", region)
    if unit.is_inside:
        return state.is_besieged(region) and state.holder(region) == unit.side
    return region in state.owners and region not in state.held_by(state.enemy_of(unit.side))
