"""Losses, fallen sides and the end of the game."""

from collections.abc import Iterator

from rules.boards.squares import Cell
from rules.kernel.events import EVERYONE, Event
from rules.kernel.seats import SeatId
from rules.tactics.events.game import GameEnded, OwnerChanged, SideEliminated, TerrainChanged
from rules.tactics.events.units import Loss, UnitLost, about
from rules.tactics.sight import look
from rules.tactics.state import NEUTRAL, Downfall, Ending, Outcome, Side, State, Unit
from rules.tactics.tables import BUILDING_POINTS, BUILDING_WORTH


def lose(state: State, unit: Unit, cause: Loss) -> Iterator[Event]:
    """The unit goes with its cargo, and its side with it if it was the last."""
    side = state.sides[unit.side]
    for carried in reversed(side.cargo(unit)):
        yield UnitLost(**about(carried), type=carried.type, cell=carried.cell, cause="cargo")
    yield UnitLost(**about(unit), type=unit.type, cell=unit.cell, cause=cause)
    yield from look(state, destroyed=(unit.cell,))
    if not side.units:
        yield from eliminate(state, side, "rout")


def hand_over(state: State, cell: Cell, owner: SeatId) -> Iterator[Event]:
    building, occupant = state.buildings[cell], state.occupants().get(cell)
    if state.ground[cell].name == "hq":
        yield TerrainChanged(audience=EVERYONE, cell=cell, terrain="city")
    goes_on = occupant and occupant.side != owner
    yield OwnerChanged(cell=cell, owner=owner, points=building.points if goes_on else BUILDING_POINTS)


def eliminate(state: State, side: Side, cause: Downfall, heir: SeatId = NEUTRAL) -> Iterator[Event]:
    """If it was that side's turn, the step then awaits nobody, and passes the turn on as it resolves."""
    yield SideEliminated(audience=EVERYONE, side=side.id, cause=cause)
    for cell in state.owned(side.id):
        yield from hand_over(state, cell, heir)
    yield from look(state)
    if len(state.playing()) == 1:
        yield by_scores(state, cause)


def resign(state: State, seat: SeatId) -> Iterator[Event]:
    if not state.sides[seat].is_out and not state.outcome:
        yield from eliminate(state, state.sides[seat], "resigned")


def score(state: State, side: Side) -> int:
    """In tenths of a point."""
    army = sum(unit.kind.cost * unit.hp for unit in side.units.values())
    return army + 10 * BUILDING_WORTH * len(state.owned(side.id))


def by_scores(state: State, ending: Ending) -> GameEnded:
    scores = {side.id: score(state, side) for side in state.playing()}
    leaders = tuple(id for id, points in scores.items() if points == max(scores.values()))
    outcome = Outcome(ending=ending, winners=leaders if len(leaders) == 1 else (), scores=scores)
    return GameEnded(audience=EVERYONE, outcome=outcome)


def end(state: State) -> Iterator[Event]:
    yield by_scores(state, "referee")
