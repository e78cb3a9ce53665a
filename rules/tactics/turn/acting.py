"""What a unit may do after its move, short of firing."""

from collections.abc import Iterator

from rules.kernel.events import Event
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible
from rules.tactics.events.sightings import CaptureSeen
from rules.tactics.events.units import CaptureAdvanced, DepthChanged, about
from rules.tactics.state import Unit
from rules.tactics.turn.progress import Progress
from rules.tactics.victory import eliminate, hand_over


def capture(turn: Progress, order: Order) -> Iterator[Event]:
    unit = turn.unit(order["unit"])
    if unit.kind.class_ != "infantry":
        raise Impossible("cannot_capture")
    turn.must_be_free(unit)
    building, terrain = turn.state.buildings.get(unit.cell), turn.state.ground[unit.cell].name
    if building is None or building.owner == unit.side:
        raise Impossible("own_building" if building else "no_building", unit=unit.id, cell=unit.cell)
    points = max(0, building.points - unit.hp)
    yield from advance_capture(turn, unit)
    reason = "capturing" if points else "captured"
    yield turn.verdict(order, reason, unit=unit.id, cell=unit.cell, terrain=terrain, points=points)


def advance_capture(turn: Progress, unit: Unit) -> Iterator[Event]:
    state, cell = turn.state, unit.cell
    owner, points = state.buildings[cell].owner, max(0, state.buildings[cell].points - unit.hp)
    if owner == unit.side or state.outcome:
        return  # an HQ has just fallen, and this building with it
    turn.done[unit.id] = "has_acted"
    yield CaptureAdvanced(**about(unit), cell=cell, points=points)
    if points:
        for id in state.sides:
            if id != unit.side and (id == owner or not state.rules.fog):
                yield CaptureSeen(audience=(id,), viewer=id, cell=cell, side=unit.side, points=points)
        return
    if state.ground[cell].name == "hq":
        yield from eliminate(state, state.sides[owner], "hq", heir=unit.side)
    else:
        yield from hand_over(state, cell, unit.side)


def change_depth(turn: Progress, order: Order) -> Iterator[Event]:
    unit, dives = turn.unit(order["unit"]), order.verb == "DIVE"
    if unit.kind.class_ != "submarine":
        raise Impossible("not_a_sub", unit=unit.id)
    turn.must_be_free(unit)
    if unit.is_dived == dives:
        raise Impossible("already_dived" if dives else "already_surfaced", unit=unit.id)
    if dives and turn.state.rules.fuel and not unit.fuel:
        raise Impossible("no_fuel", unit=unit.id)
    turn.done[unit.id] = "has_acted"
    yield DepthChanged(**about(unit), is_dived=dives)
    yield turn.verdict(order, "dived" if dives else "surfaced", unit=unit.id)
