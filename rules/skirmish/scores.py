"""The score of a battle as it stands."""

from rules.boards.table import Point, distance
from rules.kernel.seats import SeatId
from rules.skirmish.state import Side, State, Tally
from rules.skirmish.tables import LEADER_SCORE, OBJECTIVE_REACH, OBJECTIVE_SCORE, ROUT


def holders(state: State) -> tuple[SeatId, ...]:
    """Of each objective; empty where both sides have infantry near, or neither."""
    near = ([id for id, side in state.sides.items() if _is_near(side, at)] for at in state.table.objectives)
    return tuple(ids[0] if len(ids) == 1 else "" for ids in near)


def _is_near(side: Side, objective: Point) -> bool:
    figures = (figure for unit in side.afoot() if not unit.kind.is_vehicle for figure in unit.figures)
    return any(distance(figure, objective) <= OBJECTIVE_REACH for figure in figures)


def tallies(state: State) -> dict[SeatId, Tally]:
    held = holders(state)
    return {id: _tally(side, state.enemy(id), held.count(id)) for id, side in state.sides.items()}


def _tally(side: Side, enemy: Side, objectives: int) -> Tally:
    return Tally(
        kills=sum(troop.points for troop in enemy.fallen.values()),
        leader=LEADER_SCORE if any(troop.type == "LEADER" for troop in enemy.fallen.values()) else 0,
        objectives=OBJECTIVE_SCORE * objectives,
        fielded=side.fielded,
        lost=sum(troop.points for troop in side.fallen.values()),
        withdrawn=sum(troop.points for troop in side.reserve.values()),
    )


def is_routed(side: Side) -> bool:
    return not side.standing or 100 * side.standing < ROUT * side.fielded
