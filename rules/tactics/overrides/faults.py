"""What no play could lead to."""

from collections import Counter
from collections.abc import Iterator

from rules.tactics.overrides.deeds import called
from rules.tactics.sight import look
from rules.tactics.state import Side, State, Unit
from rules.tactics.tables import BUILDING_POINTS, FULL_FUEL, FULL_HP
from rules.tactics.texts import _


def faults(state: State) -> Iterator[str]:
    for cell, count in Counter(unit.cell for unit in state.on_map()).items():
        if count > 1:
            yield _("{cell} holds more than one unit.", cell=cell)
    for side in state.sides.values():
        if side.funds < 0 or side.meter < 0:
            yield _("The funds or the meter of {side} are below 0.", side=side.name)
        if side.is_out and (side.units or state.owned(side.id)):
            yield _("{side} is out, but has units or buildings.", side=side.name)
        for unit in side.units.values():
            if not (0 < unit.hp <= FULL_HP and 0 <= unit.ammo <= unit.kind.ammo and 0 <= unit.fuel <= FULL_FUEL):
                yield _("{unit} has impossible HP, ammunition or fuel.", unit=called(state, unit))
            if not _has_footing(state, side, unit):
                yield _("{unit} cannot be where it is, at {cell}.", unit=called(state, unit), cell=unit.cell)
    occupants = state.occupants()
    for cell, building in state.buildings.items():
        there = occupants.get(cell)
        has_captor = there and there.kind.class_ == "infantry" and there.side != building.owner
        if building.points < BUILDING_POINTS and not has_captor:
            yield _("{cell} is half captured, with nobody to capture it.", cell=cell)
    if any(look(state)):
        yield _("What a side knows is not what it can see.")


def _has_footing(state: State, side: Side, unit: Unit) -> bool:
    if not unit.aboard:
        return unit.kind.gear in state.ground[unit.cell].costs
    transport = side.units.get(unit.aboard)
    return (
        transport is not None
        and transport.cell == unit.cell
        and unit.kind.class_ in transport.kind.carries
        and len(side.passengers(transport)) <= transport.kind.seats
    )
