"""What no play could lead to."""

from collections.abc import Iterator
from itertools import combinations

from rules.boards.table import distance, written
from rules.skirmish.formation import routes_for
from rules.skirmish.layouts import table_faults
from rules.skirmish.overrides.deeds import called
from rules.skirmish.sight import look
from rules.skirmish.state import Side, State
from rules.skirmish.texts import _
from rules.skirmish.troops import Unit
from rules.skirmish.turn import seats_taken


def faults(state: State) -> Iterator[str]:
    yield from (cause for _line, cause in table_faults(state.table, [0, 0], dict.fromkeys(state.table.objectives, 0)))
    for side in state.sides.values():
        if side.funds < 0:
            yield _("{side} has spent more points than it had.", side=side.name)
        for unit in side.units.values():
            if not 0 < unit.strength <= unit.kind.figures:
                yield _("{unit} has an impossible number of figures.", unit=called(side, unit))
            if not _has_footing(state, side, unit):
                yield _("{unit} cannot be where it is, at {point}.", unit=called(side, unit), point=written(unit.at))
    bases = [(at, unit.kind.radius) for side in state.sides.values() for unit in side.afoot() for at in unit.figures]
    for (a, radius_a), (b, radius_b) in combinations(bases, 2):
        if distance(a, b) < radius_a + radius_b:
            yield _("Two bases overlap at {point}.", point=written(a))
    if any(look(state)):
        yield _("What a side knows is not what it can see.")


def _has_footing(state: State, side: Side, unit: Unit) -> bool:
    if not unit.aboard:
        return all(map(routes_for(state.table, unit.kind).allows, unit.figures))
    transport = side.units.get(unit.aboard)
    return (
        transport is not None
        and set(unit.figures) == {transport.at}
        and unit.kind.gear == "foot"
        and 0 < transport.kind.seats >= seats_taken(side.passengers(transport))
    )
